"""Tokens for bots and buttons, which gain nothing by any route."""

from datetime import UTC, datetime, timedelta

import pytest

from stakehouse.rules.move import By
from stakehouse.rules.moves import MOVES
from tests.support.api_table import ALL, Table, http, refuses

OF_ACCESS = [
    name for name, move in MOVES.items() if move.by not in (By.DEALER, By.ACTOR) and name != "ADD_PLAYER"
]


@pytest.fixture
def table(service):
    return Table(service, "Ann")


def limited(table, *moves, role="DEALER", **terms):
    made = table.dealer.create_token(role=role, moves=moves, **terms)
    return table.holder(made.token), made.tokenId


def after(**span):
    return (datetime.now(UTC) + timedelta(**span)).isoformat()


def test_a_bot_bets_for_several_users_and_the_log_names_its_token(table):
    bot, token_id = limited(table, "ADD_PLAYER", "PLACE_BET", label="Dicey")
    table.stake()
    for user in ("discord:1", "discord:2"):
        player = bot.add_player(name=user, externalId=user).player
        assert bot.place_bet(actorId=player.id, chips=3).move.byTokenId == token_id
    with refuses("ALREADY_SEATED", "as discord:1"):
        bot.add_player(name="Again", externalId=" discord:1 ")
    with refuses("FORBIDDEN", "limited to ADD_PLAYER and PLACE_BET"):
        bot.deal()

    assert [(p.externalId, p.effort) for p in table.viewer.see().players][1:] == [
        ("discord:1", 3),
        ("discord:2", 3),
    ]
    last = "log(last: 1) { nodes { byToken { label } } }"
    assert [seat.see(last).log.nodes[0].byToken for seat in (table.dealer, bot)] == [{"label": "Dicey"}, None]
    assert (bot.identity.moves, table.dealer.identity.moves) == (["ADD_PLAYER", "PLACE_BET"], None)


def test_an_external_id_outlasts_an_undo_to_before_the_seating(table):
    opened = table.stake().move.id
    table.dealer.add_player(name="Bob", externalId="7")
    assert table.dealer.undo(ALL, moveId=opened).session.players[1].externalId == "7"


def test_no_move_that_decides_who_may_use_the_table_can_be_listed(table):
    assert {"CREATE_TOKEN", "REVOKE_TOKEN", "SET_CAN_DEAL", "GRANT_SEAT", "DELETE_SESSION"} <= set(OF_ACCESS)
    for name in OF_ACCESS:
        with refuses("INVALID_INPUT", name) as refused:
            limited(table, "DEAL", name)
        assert refused.value.errors[0].extensions.field == "moves[1]"
    with refuses("INVALID_INPUT", "makes moves"):
        limited(table, "DEAL", role="VIEWER")


def test_an_empty_list_allows_no_move(table):
    reader, _ = limited(table)
    assert reader.see() == table.viewer.see()
    with refuses("FORBIDDEN", "only reads"):
        reader.narrate(text="Hello")


def test_a_listed_move_still_needs_the_role(table):
    button, _ = limited(table, "END_SCENE", "NARRATE", role="PLAYER", playerId=table.seats[0].id)
    table.stake()
    assert button.narrate(text="Hello").move.actorId == table.seats[0].id
    with refuses("FORBIDDEN", "dealer's move"):
        button.end_scene()


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/sessions/{}/export", None),
        ("/v1/sessions/{}/pairing-codes", {"role": "DEALER"}),
        ("/v1/sessions/{}/announcements", {"chat": "ours", "announcer": "me"}),
        ("/qr", {"link": "http://example.invalid/"}),
    ],
)
def test_what_a_viewer_may_not_ask_for_is_refused(table, path, body):
    bot, _ = limited(table, "ADD_PLAYER", "DEAL")
    url = table.service.url + path.format(table.id)
    answers = [
        http.request("POST" if body else "GET", url, json=body, headers=seat.headers)
        for seat in (bot, table.dealer)
    ]
    assert [answer.status_code for answer in answers] == [403, 200]


def test_the_token_of_a_player_whom_a_bot_seats_is_as_limited_and_goes_with_the_bots(table):
    ending = after(hours=1)
    bot, token_id = limited(table, "ADD_PLAYER", "PLACE_BET", expiresAt=ending)
    seated = table.holder(bot.add_player(name="Bob").token)
    table.stake()
    seated.place_bet(chips=1)
    assert seated.identity.expiresAt == ending
    with refuses("FORBIDDEN"):
        seated.withdraw_bet()
    table.dealer.revoke_token(tokenId=token_id)
    with refuses("UNAUTHENTICATED"):
        seated.see()
    assert [player.name for player in table.viewer.see().players] == ["Ann", "Bob"]


def test_neither_a_limited_nor_an_expiring_token_counts_as_the_last_dealers(table):
    limited(table, "DEAL")
    guest = table.holder(table.dealer.create_token(role="DEALER", expiresAt=after(hours=1)).token)
    for seat in (table.dealer, guest):
        with refuses("FORBIDDEN", "last dealer's link"):
            seat.revoke_token(tokenId=table.dealer.identity.tokenId)


def test_an_expiring_dealer_makes_no_token_that_outlasts_it_but_an_expiring_invite_gives_lasting_seats(table):
    ending = after(hours=1)
    guest, invite = (
        table.holder(table.dealer.create_token(role=role, expiresAt=ending).token)
        for role in ("DEALER", "INVITE")
    )
    code = http.post(
        f"{table.service.url}/v1/sessions/{table.id}/pairing-codes",
        json={"role": "DEALER"},
        headers=guest.headers,
    )
    made = [
        guest.create_token(role="DEALER").token,
        guest.create_token(role="DEALER", expiresAt=after(days=9)).token,
        http.post(f"{table.service.url}/v1/pair", json={"code": code.json()["code"]}).json()["token"],
        invite.join_session(name="Bob").token,
    ]
    assert [table.holder(token).identity.expiresAt for token in made] == [ending, ending, ending, None]


def test_no_seat_that_an_expiring_dealer_gives_by_any_road_outlasts_it(table):
    ending, ann = after(hours=1), table.seats[0].id
    guest = table.holder(table.dealer.create_token(role="DEALER", expiresAt=ending).token)
    invite = table.holder(guest.create_token(role="INVITE", expiresAt=after(minutes=5)).token)
    bot = table.holder(guest.create_token(role="DEALER", moves=["ADD_PLAYER"]).token)
    made = [guest.add_player(name="Bob"), bot.add_player(name="Cy"), invite.join_session(name="Di")]
    for asking, granting in [(table.invite, guest), (invite, table.dealer)]:
        made.append(asking.request_seat(playerId=ann))
        granting.grant_seat(tokenId=made[-1].tokenId)
    assert [table.holder(seat.token).identity.expiresAt for seat in made] == [ending] * 5


def test_a_request_ends_with_its_invite_but_the_seat_that_it_is_granted_lasts(table):
    ending = after(hours=1)
    invite = table.holder(table.dealer.create_token(role="INVITE", expiresAt=ending).token)
    asked = invite.request_seat(playerId=table.seats[0].id)
    assert table.holder(asked.token).identity.expiresAt == ending
    table.dealer.grant_seat(tokenId=asked.tokenId)
    assert table.holder(asked.token).identity.expiresAt is None


def test_an_expiring_dealer_gives_no_right_to_deal_and_no_code_that_claims_to_outlast_it(table):
    ending, ann = after(minutes=2), table.seats[0].id
    guest = table.holder(table.dealer.create_token(role="DEALER", expiresAt=ending).token)
    with refuses("FORBIDDEN", "would go on dealing"):
        guest.set_can_deal(playerId=ann, canDeal=True)
    table.dealer.set_can_deal(playerId=ann, canDeal=True)
    assert not guest.set_can_deal(ALL, playerId=ann, canDeal=False).session.players[0].canDeal
    url = f"{table.service.url}/v1/sessions/{table.id}/pairing-codes"
    code = http.post(url, json={"role": "VIEWER"}, headers=guest.headers).json()
    assert datetime.fromisoformat(code["expiresAt"]) == datetime.fromisoformat(ending)


def test_a_fixed_input_is_the_only_one_however_either_is_spelt(table):
    table.stake()
    url = f"{table.service.url}/v1/sessions/{table.id}/moves"
    fixed = {"delta": " +1", "reason": "Alarm "}
    terms = {"role": "DEALER", "moves": ["adjust-stakes"], "fixedInput": fixed}
    button = table.holder(
        http.post(f"{url}/create-token", json=terms, headers=table.dealer.headers).json()["token"]
    )
    assert table.dealer.see().tokens[-1].fixedInput == fixed
    button.adjust_stakes(reason="Alarm", delta=1, idempotencyKey="the-first-press-of-it")
    pressed = http.post(
        f"{url}/adjust-stakes", json={"reason": "Alarm", "delta": 1.0}, headers=button.headers
    )
    assert pressed.status_code == 200
    version = table.version
    for other in ({"delta": 2, "reason": "Alarm"}, {"delta": 1}):
        with refuses("FORBIDDEN", "input is fixed"):
            button.adjust_stakes(**other, idempotencyKey="the-first-press-of-it")
    assert table.version == version


def test_an_empty_fixed_input_allows_no_field(table):
    button, _ = limited(table, "SETTLE_ACTION", fixedInput={})
    table.stake()
    table.seats[0].place_bet(chips=1)
    with refuses("FORBIDDEN", "input is fixed"):
        button.settle_action(outcomes=[{"outcome": "WIN"}])
    table.dealer.report_outcomes(outcomes=[{"outcome": "LOSS"}])
    assert "BET_LOST" in [event.kind for event in button.settle_action().move.events]


@pytest.mark.parametrize(
    ("moves", "fixed", "code", "field"),
    [
        (None, {}, "INVALID_INPUT", "fixedInput"),
        (["DEAL", "UNDO"], {}, "INVALID_INPUT", "fixedInput"),
        (["DEAL"], [], "INVALID_INPUT", "fixedInput"),
        (["PLAY_HAND"], {}, "INVALID_INPUT", "fixedInput.play"),
        (["DEAL"], {"sessionId": "1"}, "INVALID_INPUT", "fixedInput.sessionId"),
        (["SET_PORTRAIT"], {"picture": "AAAA"}, "INVALID_INPUT", "fixedInput"),
        (["NARRATE"], {"text": "Hi" + " " * 2000}, "LIMIT_EXCEEDED", "fixedInput"),
    ],
)
def test_a_fixed_input_that_could_never_be_sent_is_refused_at_once(table, moves, fixed, code, field):
    with refuses(code) as refused:
        table.dealer.create_token(role="DEALER", moves=moves, fixedInput=fixed)
    assert refused.value.errors[0].extensions.field == field


def test_at_its_expiry_a_token_is_refused_and_its_streams_end_with_no_move_made(table):
    made = table.dealer.create_token(role="DEALER", expiresAt=after(seconds=3))
    guest = table.holder(made.token)
    url = f"{table.service.url}/v1/sessions/{table.id}/stakes/stream"
    with (
        guest.subscribe("sessionChanged", "version") as feed,
        http.stream("GET", url, headers=guest.headers) as events,
    ):
        feed.next()
        with refuses("UNAUTHENTICATED", "expired"):
            feed.next()
        assert b"UNAUTHENTICATED" in events.read()
    for attempt in (guest.see, lambda: guest.narrate(text="Still here")):
        with refuses("UNAUTHENTICATED"):
            attempt()
    assert made.tokenId not in [token.id for token in table.dealer.narrate(ALL, text="Bye").session.tokens]


@pytest.mark.parametrize("time", ["2020-01-31T19:30:00Z", "2090-01-31T19:30", "tomorrow", 2_000_000_000])
def test_an_expiry_that_has_passed_or_is_no_time_with_a_zone_is_refused(table, time):
    with refuses("INVALID_INPUT") as refused:
        table.dealer.create_token(role="VIEWER", expiresAt=time)
    assert refused.value.errors[0].extensions.field == "expiresAt"


def test_a_limited_token_undoes_play_and_never_the_preparation(table):
    bot, _ = limited(table, "UNDO")
    opened = table.stake().move
    table.dealer.prepare_scene(title="The roof")
    with refuses("FORBIDDEN", "gives `step`"):
        bot.undo(moveId=opened.id)
    bot.undo()
    assert (table.scene, len(table.dealer.see().preparation.scenes)) == (None, 1)


def test_over_rest_a_move_is_listed_however_the_api_spells_it_and_a_slip_gets_a_guess(table):
    url = f"{table.service.url}/v1/sessions/{table.id}/moves/create-token"
    made, slip = (
        http.post(url, json={"role": "DEALER", "moves": moves}, headers=table.dealer.headers).json()
        for moves in (["placeBet", "play-hand", "PLACE_BET"], ["PLACE_BETS"])
    )
    assert table.holder(made["token"]).identity.moves == ["PLACE_BET", "PLAY_HAND"]
    assert slip["hint"].startswith("`moves[0]` must be a MoveName, such as PLACE_BET")
