import json

import pytest

from stakehouse.tables.access.credentials import digest
from tests.support.api_table import ALL, Seat, Table, http, refuses
from tests.support.servers import Service
from tests.tables.exports.campaigns import ID, download, ids_counted, imported, upload


def test_a_copy_is_the_same_session_under_new_ids(service, campaign, good_file):
    def seen(dealer):
        view = dealer.see() | dict.fromkeys(["id", "tokens", "undoable", "stepBack", "undoBarrier"])
        view["dealerMoves"] = [move for move in view["dealerMoves"] if move != "UNDO"]
        return ids_counted(
            json.dumps([view, download(dealer, "log").json(), download(dealer, "scenes").json()])
        )

    dealer = imported(service, good_file)

    again = download(dealer).text
    assert seen(dealer) == seen(campaign.dealer)
    assert ids_counted(again) == ids_counted(good_file.decode())
    assert set(ID.findall(again)).isdisjoint(ID.findall(good_file.decode()))


def test_an_import_answers_as_creation_does(service, good_file):
    response = upload(service, good_file)

    made = response.json()
    headers = Seat(service, made["viewerToken"]).headers
    there = http.get(response.url.join(response.headers["location"]), headers=headers)
    assert (there.json()["id"], there.headers["etag"]) == (made["session"]["id"], response.headers["etag"])
    for role in ("dealer", "invite", "viewer"):
        assert Seat(service, made[f"{role}Token"]).identity.role == role.upper()


def test_players_keep_their_seats_and_play_on_with_new_tokens(service, good_file):
    dealer = imported(service, good_file)
    token = dealer.create_token(role="PLAYER", playerId=dealer.see().players[1].id).token

    assert Seat(service, token, dealer.session_id).withdraw_bet(ALL).session.players[1].effort == 6


def test_undo_works_after_an_import_but_does_not_cross_it(service, good_file):
    dealer = imported(service, good_file)
    last_imported = dealer.see().cursor
    dealer.end_scene()

    assert dealer.undo(ALL).session.scene.status == "ACTIVE"
    with refuses("NOTHING_TO_UNDO"):
        dealer.undo(moveId=last_imported)


def test_a_subscriber_can_resume_from_the_imported_log(service, campaign, good_file):
    def replayed(dealer):
        first = download(dealer, "log").json()["nodes"][0]["id"]
        with dealer.subscribe("stakesChanged", after=first) as feed:
            return ids_counted(json.dumps(feed.take(5)))

    assert replayed(imported(service, good_file)) == replayed(campaign.dealer)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_that_windows_saved_imports_the_same(service, good_file, encoding):
    text = json.dumps(json.loads(good_file), indent="\t", sort_keys=True, ensure_ascii=False)

    dealer = imported(service, f"{text}\n".replace("\n", "\r\n").encode(encoding))

    assert ids_counted(download(dealer).text) == ids_counted(good_file.decode())


def test_control_characters_are_dropped_as_they_are_from_a_move(service, good_file):
    dealer = imported(service, good_file.replace(b'"Ann"', rb'"A\u001b\u0000n\u202en"'))

    assert dealer.see().players[0].name == "Ann"


def test_an_export_holds_no_token(campaign, good_file):
    assert b"stk_" not in good_file
    assert digest(campaign.dealer.token).encode() not in good_file
    assert b'"tokens"' not in good_file


def test_no_role_at_the_table_but_the_dealer_can_export(service):
    table = Table(service, "Ann")
    table.dealer.set_can_deal(playerId=table.seats[0].id, canDeal=True)

    others = [table.seats[0], table.viewer, table.invite, table.holder(None)]
    assert [download(seat).status_code for seat in others] == [403, 403, 403, 401]


def test_with_an_operator_key_the_operator_can_export_and_nobody_else_can_import(good_file):
    key = "the-operator-key-of-this-test"
    with Service(env={"STAKEHOUSE_OPERATOR_KEY": key}) as service:
        assert upload(service, b"not even read").status_code == 401
        id = upload(service, good_file, key).json()["session"]["id"]
        assert download(Seat(service, key, id)).status_code == 200


@pytest.mark.parametrize(("name", "file"), [('../Café "Noir"; x', "cafe-noir-x"), ("賭場", "session")])
def test_a_download_has_a_plain_file_name(service, name, file):
    dealer = Table(service).dealer
    dealer.rename_session(name=name)

    assert download(dealer).headers["content-disposition"] == f'attachment; filename="{file}-v2.json"'


def test_a_name_with_nothing_to_see_that_was_stored_by_an_earlier_release_still_imports(service):
    file = download(Table(service, "Ann").dealer).content.replace(b"Ann", "\u3164".encode())
    assert imported(service, file).see().players[0].name == "\u3164"


def test_traits_that_the_first_release_let_differ_only_in_spaces_import_and_both_roll_in(service):
    table = Table(service, "Ann", "Bob", exchangeRule="TABLE_DECIDES")
    table.seats[0].update_sheet(
        traits=[{"name": name, "kind": "IDEAL", "dice": "d6"} for name in ("a b", "c")]
    )
    sides = [{"name": "Side", "stakes": "All", "members": [{"actorId": seat.id}]} for seat in table.seats]
    table.dealer.open_conflict(title="The well", sides=sides)

    dealer = imported(service, download(table.dealer).content.replace(b'"name": "c"', b'"name": "a  b"'))
    assert [dealer.roll_in(trait="a b").move.events[0].text for _ in range(2)] == ["a b", "a  b"]
