"""Shutting out the thief of a dealer's token."""

import pytest

from tests.support.api_table import ALL, Refused, Table, http, refuses


@pytest.fixture
def table(sending_service):
    return Table(sending_service, "Ann", "Bob")


def works(table, token):
    try:
        return bool(table.holder(token).identity)
    except Refused:
        return False


def webhook_ids(seat):
    answer = seat.ask("query($id: ID!) { webhooks(sessionId: $id) { nodes { id } } }", id=seat.session_id)
    return [webhook.id for webhook in answer.webhooks.nodes]


def test_one_move_ends_all_that_a_thief_made_by_any_road_and_spares_the_first_invites_players(
    table, endpoint
):
    thief, leaked, ann = table.dealer, table.dealer.identity.tokenId, table.seats[0].id
    go_between = thief.create_token(role="DEALER")
    invite = table.holder(go_between.token).create_token(role="INVITE").token
    thief.revoke_token(tokenId=go_between.tokenId)
    bot = thief.create_token(role="DEALER", moves=["ADD_PLAYER"]).token
    granted = table.invite.request_seat(playerId=ann)
    thief.grant_seat(tokenId=granted.tokenId)
    stolen = [thief.token, invite, bot, granted.token]
    stolen += [thief.create_token(role=role).token for role in ("DEALER", "VIEWER")]
    stolen += [
        made.token
        for made in (
            thief.create_token(role="PLAYER", playerId=ann),
            thief.add_player(name="Eve"),
            table.holder(bot).add_player(name="Fay"),
            table.holder(invite).join_session(name="Gus"),
            table.holder(invite).request_seat(playerId=ann),
        )
    ]
    thief.set_can_deal(playerId=ann, canDeal=True)
    thief.create_webhook(url=endpoint.url)
    url = f"{table.service.url}/v1/sessions/{table.id}/pairing-codes"
    code = http.post(url, json={"role": "DEALER"}, headers=thief.headers).json()["code"]

    dealer = table.holder(thief.create_token(role="DEALER").token)
    version = table.version
    after = dealer.reclaim_session(ALL, tokenId=leaked).session

    assert after.version == version + 1
    assert not [token for token in stolen if works(table, token)]
    assert all(works(table, seat.token) for seat in (dealer, table.invite, table.viewer, *table.seats))
    assert [player.canDeal for player in after.players] == [False] * 5
    assert webhook_ids(dealer) == []
    assert http.post(f"{table.service.url}/v1/pair", json={"code": code}).status_code == 404


def test_what_is_named_is_kept_and_a_bot_keeps_its_seats(table, endpoint):
    old, (ann, bob) = table.dealer, table.seats
    bot = old.create_token(role="DEALER", moves=["ADD_PLAYER"])
    seated = table.holder(bot.token).add_player(name="Cy")
    honest, _ = (old.create_webhook(url=endpoint.url).webhookId for _ in range(2))
    for seat in (ann, bob):
        old.set_can_deal(playerId=seat.id, canDeal=True)
    dealer = table.holder(old.create_token(role="DEALER").token)
    kept = {"keepTokenIds": [bot.tokenId], "keepWebhookIds": [honest], "keepCanDealIds": [bob.id]}
    after = dealer.reclaim_session(ALL, tokenId=old.identity.tokenId, **kept).session
    assert [works(table, token) for token in (old.token, bot.token, seated.token)] == [False, True, True]
    assert [player.canDeal for player in after.players] == [False, True, False]
    assert webhook_ids(dealer) == [honest]


def test_it_never_keeps_the_leaked_token_or_leaves_the_table_without_a_lasting_dealer(table):
    leaked = table.dealer.identity.tokenId
    other, guest = (
        table.holder(table.dealer.create_token(role="DEALER", expiresAt=ending).token)
        for ending in (None, "2999-01-01T00:00:00Z")
    )
    for seat, kept in [(table.dealer, []), (other, [leaked])]:
        with refuses("INVALID_INPUT", "would keep the link that leaked"):
            seat.reclaim_session(tokenId=leaked, keepTokenIds=kept)
    with refuses("FORBIDDEN", "last dealer's link"):
        guest.reclaim_session(tokenId=leaked)
