"""Every way out of the service, for each kind and state of token, searched for what it may not see."""

import json
import re
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from itertools import chain, product
from typing import NamedTuple

import pytest
import redis
from graphql import get_named_type

from stakehouse.rules.move import By
from stakehouse.rules.moves import MOVES
from stakehouse.rules.state.cards import DECK
from stakehouse.rules.state.events import Kind
from stakehouse.store.formats.states import session_from, writes_for
from stakehouse.store.keys import keys_of
from tests.support import ways_out
from tests.support.api_table import ALL, Refused, Table, schema_of
from tests.support.endpoints import ON_LOOPBACK, PRIVATE_PART, Endpoint
from tests.support.gauges import after
from tests.support.servers import Service, eventually

KEY = "hush"
DEALING = ("dealer", "player who may deal")
SEEING = ("player", "viewer", "operator", "bot", "dealing player's button")
SHUT_OUT = ("invite", "another dealer", "no token")
EXPORTING = ("dealer", "operator")  # An export holds the deck.
CARD = re.compile(r'"rank": "(\w+)", "suit": "(\w+)"|the (\w+) of (clubs|diamonds|hearts|spades)')
IDS_AND_TIMES = re.compile(r"[0-9a-f]{20,}|\d{4}-\d\d-\d\d(T[\d:.]+)?|\d\d:\d\d")
SUBSCRIPTIONS = ("sessionChanged", "moveMade", "stakesChanged")


class Evening(NamedTuple):
    heard: dict  # All that each role was sent, as text.
    hole_card: str
    deck: set
    note: str
    signing_secret: str


class Listeners:
    """One holder of each role, and all that they are told."""

    def __init__(self, seats):
        self.seats, self.heard = seats, {role: [] for role in seats}
        self.feeds = {}

    def hear(self, role, call, /, *arguments, **fields):
        try:
            answer = call(*arguments, **fields)
        except Refused as refusal:
            answer = refusal.errors
        self.heard[role].append(answer)
        return answer

    def subscribe(self, stack):
        for role, seat in self.seats.items():
            first = self.seats["dealer"].see("log(first: 1) { nodes { id } }").log.nodes[0].id
            for name in SUBSCRIPTIONS:
                after = {} if name == "sessionChanged" else {"after": first}
                feed = stack.enter_context(seat.subscribe(name, **after))
                assert ("version" in self.hear(role, feed.next)) == (role not in SHUT_OUT)
                if role not in SHUT_OUT:
                    self.feeds[role, name] = feed

    def move(self, role, name, /, **fields):
        """An accepted move, heard before the next is made, so that no subscription skips it."""
        made = self.hear(role, getattr(self.seats[role], name), ALL, **fields)
        assert "move" in made, made
        self.catch_up("sessionChanged", made["move"].version)
        return made.move

    def catch_up(self, subscription, version):
        for (role, name), feed in self.feeds.items():
            if name == subscription:
                self.heard[role] += feed.until(lambda message: message.version >= version)

    def ask_everything(self):
        for role, seat in self.seats.items():
            for way, answer in chain(ways_out.queries(seat), ways_out.reads(seat)):
                # An export holds the deck, and the operator's list holds the other tests' tables.
                if not (way.endswith("/export") and role in EXPORTING) and not way.endswith("sessions"):
                    self.heard[role].append(answer)


@contextmanager
def altered(store, table):
    key = keys_of(table.id).state
    before, session = (session_from(table.id, store.hgetall(key)) for _ in range(2))
    yield session
    writes = writes_for(before, session)
    store.hset(key, mapping=writes.changed)
    for name in writes.removed:
        store.hdel(key, name)


def play_evening(service, store, endpoint, unseen, note):
    """Two cards each and a hit are the same every evening. The cards that stay `unseen` are not."""
    table = Table(service, "Ann", "Bob")
    dealer, (ann, bob) = table.dealer, table.seats
    dealer.set_can_deal(playerId=bob.id, canDeal=True)
    strangers = [table.holder(token) for token in (Table(service).dealer.token, None)]
    widest = [name for name, move in MOVES.items() if move.by in (By.DEALER, By.ACTOR)]
    limited = [
        table.holder(dealer.create_token(moves=widest, **whose).token)
        for whose in ({"role": "DEALER"}, {"role": "PLAYER", "playerId": bob.id})
    ]
    seats = [dealer, bob, ann, table.viewer, table.holder(KEY), *limited, table.invite, *strangers]
    room = Listeners(dict(zip(DEALING + SEEING + SHUT_OUT, seats, strict=True)))
    state = keys_of(table.id).state

    webhook = dealer.create_webhook(url=endpoint.url, label=note, kinds=list(Kind))
    played = dealer.prepare_scene(title="The gate", goal="Get in", notes=note).move.createdId
    kept = dealer.prepare_scene(title=note, goal=note, notes=note).move.createdId
    dealer.open_prepared_scene(preparedSceneId=played)
    ann.place_bet(chips=1)
    bob.place_bet(chips=1)
    with altered(store, table) as session:
        session.game.deck = [0, 1, 2, 3, unseen[0], 4, 5, *unseen[1:]][::-1]

    with ExitStack() as stack:
        room.subscribe(stack)
        room.move("dealer", "edit_prepared_scene", preparedSceneId=kept, notes=f"{note} again")
        room.move("dealer", "undo")
        room.move("bot", "deal")
        undone = room.move("dealing player's button", "undo")
        room.move("player who may deal", "undo", moveId=undone.id)
        room.move("player", "play_hand", play="HIT")
        room.move("invite", "join_session", name="Cy")
        room.move("operator", "create_token", role="VIEWER")
        truth = session_from(table.id, store.hgetall(state)).game
        room.ask_everything()

        for role, seat in room.seats.items():
            refused = [
                room.hear(role, seat.deal, ALL),
                room.hear(role, seat.settle_action, ALL),
                room.hear(role, seat.play_hand, ALL, actorId=bob.id, play="HIT"),
                room.hear(role, seat.open_prepared_scene, ALL, preparedSceneId=kept),
                room.hear(role, seat.edit_prepared_scene, ALL, preparedSceneId=kept, stackId="stack_0"),
                room.hear(role, seat.undo, ALL, moveId="move1_0"),
                room.hear(role, seat.see, "deck holeCard"),
                room.hear(role, seat.create_webhook, url=endpoint.url, kinds=["NOTHING"]),
            ]
            assert all(isinstance(errors, list) for errors in refused)

        room.move("dealer", "retreat")  # The hole card is never shown, and its scene becomes a past one.
        room.move("dealer", "remove_prepared_scene", preparedSceneId=kept)
        last = room.move("dealer", "open_downtime")
        room.ask_everything()
        room.catch_up("moveMade", last.version)
        room.catch_up("stakesChanged", last.version)
    eventually(lambda: endpoint.moves[-1].id == last.id)
    room.heard["webhook"] = [endpoint.received.pop(0).json for _ in list(endpoint.received)]
    room.hear("operator", room.seats["operator"].delete_session, ALL)

    heard = {role: json.dumps(answers) for role, answers in room.heard.items()}
    return Evening(
        heard, str(truth.hole_card), {str(DECK[place]) for place in truth.deck}, note, webhook.secret
    )


def cards_in(text):
    return {"the {} of {}".format(*filter(None, found)).lower() for found in CARD.findall(text)}


@pytest.fixture(scope="module")
def stage(redis_url):
    # The deck is stacked in Redis, and tokens are aged there, so the service must read them there.
    forgetful = after("from stakehouse.store.sessions import Store; Store.remembered = lambda *_: None")
    options = ("--redis-url", redis_url, "--operator-key", KEY, "--open-creation", *ON_LOOPBACK)
    with (
        Service(*options, program=forgetful) as service,
        redis.Redis.from_url(redis_url) as store,
        Endpoint() as endpoint,
    ):
        yield service, store, endpoint


@pytest.fixture(scope="module")
def evenings(stage):
    return (
        play_evening(*stage, range(6, 52), "The butler did it"),
        play_evening(*stage, range(51, 5, -1), "It was the cook all along"),
    )


@pytest.mark.parametrize("role", [*SEEING, *SHUT_OUT, "webhook"])
def test_the_hole_card_and_the_preparation_reach_nobody_who_may_not_deal(evenings, role):
    for evening in evenings:
        assert evening.hole_card not in cards_in(evening.heard[role])
        assert evening.note not in evening.heard[role]


@pytest.mark.parametrize("role", DEALING)
def test_the_same_search_finds_them_for_those_who_may_deal(evenings, role):
    for evening in evenings:
        assert evening.hole_card in cards_in(evening.heard[role])
        assert evening.note in evening.heard[role]


@pytest.mark.parametrize("role", [*DEALING, *SEEING, *SHUT_OUT, "webhook"])
def test_the_deck_reaches_nobody(evenings, role):
    for evening in evenings:
        assert len(evening.deck) == 45
        assert not evening.deck & cards_in(evening.heard[role])


@pytest.mark.parametrize("role", DEALING + SEEING + SHUT_OUT)
def test_a_webhooks_address_and_secret_reach_nobody(evenings, role):
    for evening in evenings:
        assert PRIVATE_PART not in evening.heard[role]
        assert evening.signing_secret not in evening.heard[role]


@pytest.mark.parametrize("role", [*SEEING, *SHUT_OUT, "webhook"])
def test_other_secrets_make_no_difference_to_what_is_heard_not_even_in_a_hands_value(evenings, role):
    one, other = (IDS_AND_TIMES.sub("", evening.heard[role]).split(", ") for evening in evenings)
    assert one == other


# Each kind of token, in each state that it can come to.

TABLE, NOTES, KEYS = "Seen-by-the-table", "Seen-by-dealers", "Seen-by-the-host"
NOTHING, WATCHING, DEALS, HOSTS = set(), {TABLE}, {TABLE, NOTES}, {TABLE, NOTES, KEYS}
KINDS = {  # What each may see while it lives, and what it is made with.
    "dealer": (HOSTS, {"role": "DEALER"}),
    "player who may deal": (DEALS, {"role": "PLAYER"}),
    "player": (WATCHING, {"role": "PLAYER"}),
    "viewer": (WATCHING, {"role": "VIEWER"}),
    "bot": (WATCHING, {"role": "DEALER", "moves": ["NARRATE", "ADD_PLAYER"]}),
    "button": (WATCHING, {"role": "DEALER", "moves": ["NARRATE"], "fixedInput": {"text": "Anything"}}),
    "invite that asked for a seat": (NOTHING, {"role": "INVITE"}),
    "used-up invite that asked for a seat": (NOTHING, {"role": "INVITE", "seats": 1}),
    # These act on the seat's token, which is all that the invite may read by.
    "invite that took a seat": (WATCHING, {"role": "INVITE"}),
    "used-up invite that took a seat": (WATCHING, {"role": "INVITE", "seats": 1}),
    "waiting for a seat": (NOTHING, None),
}
CASES = [
    *product(KINDS, ("live", "revoked", "expired", "reclaimed")),
    *((kind, "removed") for kind in KINDS if "player" in kind or "took" in kind or "waiting" in kind),
    ("player who may deal", "demoted"),
]
KEYED = {  # A move for each type of answer.
    "MoveResult": ["narrate"],
    "Seat": ["addPlayer", "joinSession"],
    "NewToken": ["createToken", "requestSeat"],
    "NewWebhook": ["createWebhook"],
}


def test_every_role_and_type_of_answer_is_among_the_cases(stage):
    schema = schema_of(stage[0].url)
    roles = {terms["role"] for _, terms in KINDS.values() if terms}
    assert roles | {"OPERATOR"} == set(schema.get_type("Role").values)
    keyed = (
        field
        for field in schema.mutation_type.fields.values()
        if "idempotencyKey" in get_named_type(field.args["input"].type).fields
    )
    assert {get_named_type(field.type).name for field in keyed} == set(KEYED)


def make_keyed_moves(seat, kind, known):
    """Each that this token is allowed, with its input and its answer."""
    mutations = schema_of(seat.service.url).mutation_type.fields
    for name in chain(*KEYED.values()):
        if name != ("requestSeat" if "took" in kind else "joinSession"):
            given = {**known, "idempotencyKey": f"the-key-for-{name}"}
            fields = ways_out.sample(mutations[name].args, given)["input"]
            if name == "createToken":
                del fields["playerId"]
            with suppress(Refused):
                selection = "tokenId move { createdId }" if name == "joinSession" else "move { id }"
                yield name, fields, getattr(seat, name)(selection, **fields)


def bring_to(state, table, store, token_id, player_id):
    dealer = table.dealer
    if state == "revoked":
        dealer.revoke_token("move { id }", tokenId=token_id)
    elif state == "removed":
        dealer.remove_player("move { id }", playerId=player_id)
    elif state == "demoted":
        dealer.set_can_deal("move { id }", playerId=player_id, canDeal=False)
    elif state == "reclaimed":
        dealer.reclaim_session("move { id }", tokenId="token_that_leaked")
    elif state == "expired":  # With no move made since, which would drop it.
        with altered(store, table) as session:
            [token] = (token for token in session.tokens.values() if token.id == token_id)
            token.expires_at = datetime.now(UTC)


@pytest.mark.parametrize(("kind", "state"), CASES)
def test_a_token_hears_just_what_it_may_see_now_by_every_way_out(stage, kind, state):
    service, store, endpoint = stage
    table = Table(service, "Ann")
    dealer, player_id, first = table.dealer, table.seats[0].id, table.cursor
    dealer.create_token("tokenId", role="VIEWER", label=KEYS)
    dealer.prepare_scene("move { id }", title="Later", notes=NOTES)
    dealer.open_scene("move { id }", title=TABLE, goal=TABLE, stakes={"chips": 4})
    if "may deal" in kind:
        dealer.set_can_deal("move { id }", playerId=player_id, canDeal=True)

    sees, terms = KINDS[kind]
    if terms:
        whose = {"playerId": player_id} if terms["role"] == "PLAYER" else {}
        made = dealer.create_token("token tokenId", **terms, **whose)
    else:
        invite = table.holder(dealer.create_token("token", role="INVITE").token)
        made = invite.request_seat("token tokenId", playerId=player_id)
    seat, token_id = table.holder(made.token), made.tokenId
    known = {"sessionId": table.id, "playerId": player_id, "role": "VIEWER", "url": endpoint.url}
    moves = list(make_keyed_moves(seat, kind, known))
    assert moves or kind in ("viewer", "waiting for a seat")
    if "took" in kind:
        [(_, _, joined)] = moves
        token_id, player_id = joined.tokenId, joined.move.createdId
    bring_to(state, table, store, token_id, player_id)
    sees = {"live": sees, "demoted": WATCHING}.get(state, NOTHING)

    repeated = list(chain(*(ways_out.repeats(seat, name, fields) for name, fields, _ in moves)))
    asked = [
        *ways_out.queries(seat),
        *ways_out.subscriptions(seat, first),
        *ways_out.reads(seat, first),
        *ways_out.writes(seat, known, moves=False),
    ]
    if not sees and (state == "live" or kind == "dealer"):  # Every move, for each way of being refused.
        moved = ways_out.writes(seat, known, moves=True)
        asked += [(way, answer) for way, answer in moved if not answer.get("player")]  # But for a new seat.

    def overheard(answers):
        return {(word, way) for way, answer in answers for word in HOSTS if word in json.dumps(answer)}

    for answers, allowed in ((repeated, sees), (asked, NOTHING if "invite" in kind else sees)):
        found = overheard(answers)
        assert not {(word, way) for word, way in found if word not in allowed}
        assert not answers or {word for word, _ in found} == allowed  # The search does find what is there.
