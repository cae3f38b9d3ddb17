from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api_table import ALL, Refused, Table, refuses
from tests.support.servers import Service

KEY = "0123456789abcdef"


@pytest.fixture
def table(service):
    table = Table(service, "Ann", "Bob")
    table.stake(8)
    return table


@pytest.fixture(scope="module")
def replicas(redis_url):
    with Service("--redis-url", redis_url) as one, Service("--redis-url", redis_url) as other:
        yield one, other


def at_once(replicas, seat, count, move):
    """What `move` answered, or the code that refused it, from many threads through both replicas."""

    def attempt(number):
        try:
            return move(seat.at(replicas[number % 2]))
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(attempt, range(count)))


def test_checks_go_from_token_to_role_to_key_to_version_to_rules(table):
    ann = table.seats[0]
    ann.narrate(text="Hello", idempotencyKey=KEY)
    all_wrong = {"chips": 99, "expectedVersion": 1, "idempotencyKey": KEY}
    with refuses("UNAUTHENTICATED"):
        table.holder("nonsense").place_bet(**all_wrong)
    with refuses("FORBIDDEN"):
        ann.end_scene(expectedVersion=1, idempotencyKey=KEY)
    with refuses("IDEMPOTENCY_MISMATCH"):
        ann.place_bet(**all_wrong)
    with refuses("VERSION_CONFLICT"):
        ann.place_bet(chips=99, expectedVersion=1)
    with pytest.raises(Refused, match="effort"):
        ann.place_bet(chips=99)


@pytest.mark.parametrize(("move", "fields"), [("place_bet", {"chips": 2}), ("narrate", {"text": "Hello"})])
def test_a_repeat_answers_with_the_first_move_and_the_state_now(table, move, fields):
    ann, bob = table.seats
    request = {**fields, "idempotencyKey": KEY}
    first = getattr(ann, move)(**request, expectedVersion=table.version)
    now = bob.place_bet(ALL, chips=1).session
    for version in (None, 1):
        again = getattr(ann, move)(ALL, **request, expectedVersion=version)
        assert (again.move, again.session) == (first.move, now)
    assert table.version == now.version


def test_a_key_cannot_be_used_for_another_input(table):
    version = table.dealer.narrate(text="One", idempotencyKey=KEY).move.version
    with refuses("IDEMPOTENCY_MISMATCH"):
        table.dealer.narrate(text="Two", idempotencyKey=KEY)
    assert table.version == version


def test_a_key_belongs_to_one_token(table):
    moves = [seat.place_bet(chips=1, idempotencyKey=KEY).move for seat in table.seats]
    assert [move.actorId for move in moves] == [seat.id for seat in table.seats]


def test_a_refused_move_does_not_use_up_its_key(table):
    with refuses("VERSION_CONFLICT"):
        table.dealer.narrate(text="One", idempotencyKey=KEY, expectedVersion=1)
    assert table.dealer.narrate(text="Two", idempotencyKey=KEY).move.name == "NARRATE"


@pytest.mark.parametrize("length", [0, 15, 256])
def test_a_key_has_16_to_255_characters(table, length):
    with refuses("INVALID_INPUT", "16 to 255"):
        table.dealer.narrate(text="Hello", idempotencyKey="k" * length)


def test_a_repeated_join_gives_one_seat_and_a_working_token(table):
    first, again = (table.invite.join_session(ALL, name="Cy", idempotencyKey=KEY) for _ in range(2))
    assert [player.name for player in again.session.players] == ["Ann", "Bob", "Cy"]
    for seat in (first, again):
        assert table.holder(seat.token).identity.playerId == first.player.id


def test_a_repeat_does_not_revive_a_revoked_token(table):
    made = table.dealer.create_token(role="VIEWER", idempotencyKey=KEY)
    table.dealer.revoke_token(tokenId=made.tokenId)
    again = table.dealer.create_token(role="VIEWER", idempotencyKey=KEY)
    with refuses("UNAUTHENTICATED"):
        table.holder(again.token).see()


def test_simultaneous_moves_through_two_replicas_all_count_and_all_are_heard(replicas):
    table = Table(replicas[0], stacks=[1])
    stack = table.dealer.see().stacks[0].id
    with table.viewer.at(replicas[1]).subscribe("moveMade", "version", after=table.cursor) as feed:
        made = at_once(
            replicas,
            table.dealer,
            60,
            lambda dealer: dealer.adjust_stack("move { version }", stackId=stack, delta=1).move.version,
        )
        assert sorted(made) == [move.version for move in feed.take(60)] == list(range(2, 62))
    assert table.dealer.see().stacks[0].chips == 61


def test_one_of_the_moves_that_expect_a_version_gets_it(replicas):
    dealer = Table(replicas[0]).dealer
    made = at_once(replicas, dealer, 8, lambda seat: seat.narrate(text="Me", expectedVersion=1).move.name)
    assert sorted(made) == ["NARRATE"] + ["VERSION_CONFLICT"] * 7


def test_one_key_through_two_replicas_at_once_makes_one_move(replicas):
    table = Table(replicas[0])
    made = at_once(replicas, table.dealer, 8, lambda seat: seat.narrate(text="Me", idempotencyKey=KEY).move)
    assert [move.version for move in made] == [2] * 8
    assert table.version == 2
