"""Invites for so many, and asking for a seat back."""

from datetime import UTC, datetime

import pytest

from tests.support.api_table import ALL, Table, refuses

KEY = "a-key-for-one-join"


@pytest.fixture
def table(service):
    return Table(service, "Ann")


def test_an_invite_for_one_seats_one_can_repeat_that_and_is_then_unlisted(table):
    made = table.dealer.create_token(role="INVITE", seats=1)
    invite = table.holder(made.token)
    seat = invite.join_session(name="Bob", idempotencyKey=KEY)
    assert invite.join_session(name="Bob", idempotencyKey=KEY).token == seat.token
    with refuses("FORBIDDEN", "has been used"):
        invite.join_session(name="Cy")
    assert made.tokenId not in [token.id for token in table.dealer.see().tokens]
    assert invite.identity.seats is None


def test_someone_who_asks_for_a_seat_can_do_nothing_until_the_dealer_grants_it(table):
    [ann] = table.invite.identity.seats
    table.dealer.set_can_deal(playerId=ann.id, canDeal=True)
    asked = table.invite.request_seat(playerId=ann.id)
    waiting = table.holder(asked.token)
    assert waiting.identity.wantsPlayerId == ann.id
    for attempt in (
        waiting.see,
        waiting.open_downtime,
        lambda: waiting.join_session(name="Bob"),
        lambda: waiting.request_seat(playerId=ann.id),
        lambda: waiting.grant_seat(tokenId=asked.tokenId),
        lambda: table.seats[0].grant_seat(tokenId=asked.tokenId),
    ):
        with refuses("FORBIDDEN"):
            attempt()
    table.dealer.grant_seat(tokenId=asked.tokenId)
    assert waiting.narrate(text="I am back.").move.actorId == ann.id


def test_an_invite_learns_nothing_of_the_table_from_the_answer_to_its_request(table):
    table.stake()
    linked = "move { sceneId playSession scene { title } }"
    asked = table.invite.request_seat(linked, playerId=table.seats[0].id)
    assert asked.move == {"sceneId": None, "playSession": None, "scene": None}


def test_only_a_request_can_be_granted_and_it_goes_with_its_player(table):
    with refuses("WRONG_PHASE"):
        table.dealer.grant_seat(tokenId=table.viewer.identity.tokenId)
    waiting = table.holder(table.invite.request_seat(playerId=table.seats[0].id).token)
    table.dealer.remove_player(playerId=table.seats[0].id)
    with refuses("UNAUTHENTICATED"):
        waiting.see()


def test_a_token_says_when_it_was_made(table):
    before = datetime.now(UTC)
    table.dealer.create_token(role="VIEWER")
    assert before <= datetime.fromisoformat(table.dealer.see().tokens[-1].createdAt) <= datetime.now(UTC)


def test_a_newcomer_at_a_kept_door_is_known_to_the_dealer_alone_until_they_are_let_in(table):
    dealer, [ann] = table.dealer, table.seats
    dealer.set_can_deal(playerId=ann.id, canDeal=True)
    wren = dealer.prepare_character(name="Wren", summary="A mudlark", items=["Rope"]).move.createdId
    invite = table.holder(dealer.create_token(role="INVITE", needsApproval=True).token)
    with refuses("FORBIDDEN", "requestSeat"):
        invite.join_session(name="Zed")
    first, second = (invite.request_seat(name=name, characterId=wren) for name in ("Zed", "Zoe"))
    assert [token.wantsName for token in dealer.see().tokens[-2:]] == ["Zed", "Zoe"]
    log = "log { nodes { events { summary text } } }"
    assert "Zed" not in str([ann.see(), ann.see(log), invite.identity, table.holder(second.token).identity])

    granted = [dealer.grant_seat(ALL, tokenId=asked.tokenId) for asked in (second, first)]
    assert granted[0].move.inStory
    seated = granted[1].session.players
    assert [(each.name, each.character, len(each["items"])) for each in seated[1:]] == [
        ("Zoe", "Wren", 1),
        ("Zed", None, 0),
    ]
    assert table.holder(first.token).narrate(text="Hello").move.actorId == seated[2].id


def test_the_door_is_kept_and_opened_again_with_the_same_invite(table):
    token_id = table.invite.identity.tokenId
    table.dealer.set_needs_approval(tokenId=token_id, needsApproval=True)
    assert table.invite.identity.needsApproval
    with refuses("FORBIDDEN"):
        table.join("Bob")
    with refuses("INVALID_INPUT"):
        table.invite.request_seat(name="Bob", playerId=table.seats[0].id)
    table.dealer.set_needs_approval(tokenId=token_id, needsApproval=False)
    table.join("Bob")
