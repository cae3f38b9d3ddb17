"""Every way out of the service, for every role, searched for the dealer's cards, notes and webhooks."""

import json
import re
from contextlib import ExitStack
from typing import NamedTuple

import pytest
import redis

from stakehouse.rules.move import By
from stakehouse.rules.moves import MOVES
from stakehouse.rules.state.cards import DECK
from stakehouse.rules.state.events import Kind
from stakehouse.store.formats.states import session_from
from stakehouse.store.keys import keys_of
from tests.support.api_table import Refused, Table, everything, http, schema_of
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
        made = self.hear(role, getattr(self.seats[role], name), **fields)
        assert "move" in made, made
        self.catch_up("sessionChanged", made["move"].version)
        return made.move

    def catch_up(self, subscription, version):
        for (role, name), feed in self.feeds.items():
            if name == subscription:
                self.heard[role] += feed.until(lambda message: message.version >= version)

    def ask_everything(self):
        schema = schema_of(self.seats["dealer"].service.url)
        scene, move = everything(schema.get_type("Scene")), everything(schema.get_type("Move"))
        log = f"log {{ nodes {{ {move} created {{ __typename ... on Scene {{ {scene} }} }} }} }}"
        for role, seat in self.seats.items():
            for selection in (
                None,
                log,
                f"scenes {{ nodes {{ {scene} }} }}",
                f"recap {{ scenes {{ {scene} }} }}",
            ):
                answer = self.hear(role, seat.see, selection)
                assert isinstance(answer, list) == (role in SHUT_OUT), answer
            self.hear(role, lambda seat=seat: seat.identity)
            for part in (
                "",
                "/log",
                "/scenes",
                "/recap",
                "/odds",
                "/timeline",
                "/transcript",
                "/export",
                "/webhooks",
            ):
                if part != "/export" or role not in EXPORTING:
                    answer = http.get(
                        f"{seat.service.url}/v1/sessions/{seat.session_id}{part}", headers=seat.headers
                    )
                    self.heard[role].append(
                        answer.text if answer.is_success and part == "/transcript" else answer.json()
                    )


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
    store.hset(state, "game.deck", str([0, 1, 2, 3, unseen[0], 4, 5, *unseen[1:]][::-1]))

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
                room.hear(role, seat.deal),
                room.hear(role, seat.settle_action),
                room.hear(role, seat.play_hand, actorId=bob.id, play="HIT"),
                room.hear(role, seat.open_prepared_scene, preparedSceneId=kept),
                room.hear(role, seat.edit_prepared_scene, preparedSceneId=kept, stackId="stack_0"),
                room.hear(role, seat.undo, moveId="move1_0"),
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
    room.hear("operator", room.seats["operator"].delete_session)

    heard = {role: json.dumps(answers) for role, answers in room.heard.items()}
    return Evening(
        heard, str(truth.hole_card), {str(DECK[place]) for place in truth.deck}, note, webhook.secret
    )


def cards_in(text):
    return {"the {} of {}".format(*filter(None, found)).lower() for found in CARD.findall(text)}


@pytest.fixture(scope="module")
def evenings(redis_url):
    # The deck is stacked in Redis, so the service must read it there.
    forgetful = after("from stakehouse.store.sessions import Store; Store.remembered = lambda *_: None")
    with (
        Service(
            "--redis-url",
            redis_url,
            "--operator-key",
            KEY,
            "--open-creation",
            *ON_LOOPBACK,
            program=forgetful,
        ) as service,
        redis.Redis.from_url(redis_url) as store,
        Endpoint() as endpoint,
    ):
        return (
            play_evening(service, store, endpoint, range(6, 52), "The butler did it"),
            play_evening(service, store, endpoint, range(51, 5, -1), "It was the cook all along"),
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
