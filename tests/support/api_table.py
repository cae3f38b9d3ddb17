"""A table on a running service, through its public GraphQL API alone.

table = Table(service, "Ann", "Bob", startingEffort=4)
ann, bob = table.seats
with table.viewer.subscribe("stakesChanged") as feed:
    assert feed.next().stakes is None
    table.stake(8)
    assert feed.next().stakes == 8
assert ann.place_bet(ALL, chips=2).session.scene.action.bets[0].chips == 2
assert bob.see("scene { stakes }").scene.stakes == 8
with refuses("ALREADY_BET"):
    ann.place_bet(chips=1)

Every call takes a selection as its first argument, and without one asks for everything. A move leaves its
session out unless it is given `ALL`, since checking so long a query takes twenty times as long as the move.
"""

import atexit
import json
import re
from contextlib import contextmanager
from functools import cache, partial

import httpx
import pytest
from graphql import build_client_schema, get_introspection_query, get_named_type, is_leaf_type
from websockets.sync.client import connect

PATIENCE = 20  # Seconds.
ALL = "everything, with the session"

# Plain HTTP: verify=False only saves loading the certificates. It drops idle lines first.
http = httpx.Client(trust_env=False, verify=False, timeout=PATIENCE, limits=httpx.Limits(keepalive_expiry=2))
atexit.register(http.close)

_schemas = {}  # By where the service's code lies. To read one takes longer than to start a service.


class Data(dict):
    """A JSON object whose keys are attributes too."""

    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class Refused(Exception):
    def __init__(self, errors):
        self.errors = errors
        self.code = errors[0].extensions.code
        super().__init__(f"{self.code}: {errors[0].message} {errors[0].extensions.get('hint', '')}".strip())


@contextmanager
def refuses(code, saying=""):
    """Expect a refusal with this code, and these words in its message or hint."""
    with pytest.raises(Refused) as refused:
        yield refused
    assert refused.value.code == code, refused.value
    assert saying in str(refused.value)


def in_utc(answer):
    """REST ends a time with Z, and GraphQL with +00:00."""
    return json.loads(json.dumps(answer).replace('+00:00"', 'Z"'))


def _data(result):
    if "errors" in result:
        raise Refused(result.errors)
    return result.data


@cache
def schema_of(url):
    response = http.post(f"{url}/graphql", json={"query": get_introspection_query()})
    return build_client_schema(response.json()["data"])


@cache
def everything(kind, but=None):
    """A selection of every field but those that read the log or come in pages, and the objects beside ids."""
    selections = []
    for name, field in kind.fields.items():
        inner = get_named_type(field.type)
        if is_leaf_type(inner):
            selections.append(name)
        elif "first" not in field.args and name not in ("timeline", but) and f"{name}Id" not in kind.fields:
            selections.append(f"{name} {{ {everything(inner)} }}")
    return " ".join(selections)


def _document(operation, root, name, selection):
    """An operation on one field, with a variable for each of its arguments."""
    field = root.fields[name]
    declared = ", ".join(f"${argument}: {about.type}" for argument, about in field.args.items())
    passed = ", ".join(f"{argument}: ${argument}" for argument in field.args)
    if selection in (None, ALL):
        selection = everything(get_named_type(field.type), None if selection else "session")
    return f"{operation}({declared}) {{ {name}({passed}) {{ {selection} }} }}"


class Socket:
    """An acknowledged graphql-transport-ws connection."""

    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, seconds=PATIENCE):
        return json.loads(self.connection.recv(seconds), object_hook=Data)

    def start(self, query, variables=None, id="1"):
        self.send(id=id, type="subscribe", payload={"query": query, "variables": variables})

    def next(self, seconds=PATIENCE):
        """The one field of the next result. Raises `Refused` if the operation has failed."""
        message = self.receive(seconds)
        if message.type == "error":
            raise Refused(message.payload)
        [value] = _data(message.payload).values()
        return value

    def take(self, count):
        return [self.next() for _ in range(count)]

    def until(self, condition):
        """The next results, up to and including the first that meets the condition."""
        results = [self.next()]
        while not condition(results[-1]):
            results.append(self.next())
        return results


class Seat:
    """Whoever holds a token, or none. Each mutation is a method, with fields spelled as in the API."""

    def __init__(self, service, token=None, session_id=None, id=None):
        self.service, self.token, self.session_id = service, token, session_id
        self.id = id  # The player's.
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def __getattr__(self, name):
        mutation = re.sub("_(.)", lambda match: match[1].upper(), name)
        if name.startswith("_") or mutation not in self._schema.mutation_type.fields:
            raise AttributeError(name)
        return partial(self._make, mutation)

    @property
    def _schema(self):
        release = getattr(self.service, "env", {}).get("PYTHONPATH")
        if release not in _schemas:
            _schemas[release] = schema_of(self.service.url)
        return _schemas[release]

    def _make(self, mutation, selection=None, /, **fields):
        root = self._schema.mutation_type
        if "sessionId" in get_named_type(root.fields[mutation].args["input"].type).fields:
            fields.setdefault("sessionId", self.session_id)
        return self.ask(_document("mutation", root, mutation, selection), input=fields)[mutation]

    def at(self, service):
        """The same token, through another service on the same Redis."""
        return Seat(service, self.token, self.session_id, self.id)

    def ask(self, query, /, **variables):
        request = {"query": query, "variables": variables}
        response = http.post(f"{self.service.url}/graphql", json=request, headers=self.headers)
        return _data(response.json(object_hook=Data))

    def see(self, selection=None):
        """The session, as this token sees it."""
        query = _document("query", self._schema.query_type, "session", selection)
        return self.ask(query, id=self.session_id).session

    @property
    def identity(self):
        return self.ask(f"{{ viewer {{ {everything(self._schema.get_type('Viewer'))} }} }}").viewer

    @property
    def player(self):
        return next(player for player in self.see().players if player.id == self.id)

    @contextmanager
    def socket(self, origin=None):
        options = {"origin": origin, "proxy": None, "max_queue": None}
        with connect(self.service.socket_url, subprotocols=["graphql-transport-ws"], **options) as connection:
            socket = Socket(connection)
            socket.send(type="connection_init", payload=self.headers)
            assert socket.receive().type == "connection_ack"
            yield socket

    @contextmanager
    def subscribe(self, name, selection=None, /, **arguments):
        """A socket with one subscription. It has surely begun only once a first message has come."""
        query = _document("subscription", self._schema.subscription_type, name, selection)
        with self.socket() as socket:
            socket.start(query, {"sessionId": self.session_id, **arguments})
            yield socket


class Table:
    refuses = staticmethod(refuses)

    def __init__(self, service, *players, stacks=(8,), operator_key=None, **house_rules):
        piles = [{"name": f"Stack {n}", "chips": chips} for n, chips in enumerate(stacks, 1)]
        founding = {"name": "Friday", "stacks": piles, "houseRules": house_rules}
        wanted = "session { id } dealerToken inviteToken viewerToken"
        made = Seat(service, operator_key).create_session(wanted, **founding)
        self.service, self.id = service, made.session.id
        self.dealer = self.holder(made.dealerToken)
        self.invite = self.holder(made.inviteToken)
        self.viewer = self.holder(made.viewerToken)
        self.seats = []
        for name in players:
            self.join(name)

    def holder(self, token, player_id=None):
        """Someone who comes to this table with any token, or none."""
        return Seat(self.service, token, self.id, player_id)

    @property
    def version(self):
        return self.dealer.see("version").version

    @property
    def cursor(self):
        return self.dealer.see("cursor").cursor

    @property
    def scene(self):
        return self.dealer.see().scene

    def join(self, name):
        seat = self.invite.join_session("token player { id }", name=name)
        self.seats.append(self.holder(seat.token, seat.player.id))
        return self.seats[-1]

    def stake(self, chips=None, selection=None, **stakes):
        """Open a scene with stakes: a share of the only stack, unless told otherwise."""
        return self.dealer.open_scene(
            selection, title="The gate", goal="Get in", stakes={"chips": chips, **stakes}
        )

    def wager(self, seat, chips, outcome, selection=None):
        seat.place_bet(chips=chips)
        return self.dealer.settle_action(selection, outcomes=[{"actorId": seat.id, "outcome": outcome}])
