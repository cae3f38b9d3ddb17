"""What 1.0 and 1.1 played gets the true story, as far as their logs allow."""

import pytest

from tests.compatibility.test_side_by_side import new, old  # noqa: F401
from tests.support.api_table import ALL, Table
from tests.support.conflicts import open_conflict
from tests.support.rules_table import ranks
from tests.tables.exports.campaigns import download, imported


def undone(seat):
    return [move.version for move in seat.see("log { nodes { version undone } }").log.nodes if move.undone]


def test_what_they_undid_is_marked_and_leaves_the_transcript(old, new):  # noqa: F811
    table = Table(old, "Ann")
    dealer, ann = table.dealer, table.seats[0]
    wrong = [dealer.open_downtime(title="A mistake").move.version]
    dealer.narrate(text="It rains.")
    dealer.undo()
    table.stake(9)
    table.wager(ann, 1, "PUSH")
    bet = ann.place_bet(chips=1).move  # Its words are the same as the first one's.
    wrong += [
        bet.version,
        dealer.settle_action(outcomes=[{"actorId": ann.id, "outcome": "WIN"}]).move.version,
    ]
    dealer.undo(moveId=dealer.undo(moveId=bet.id).move.id)
    dealer.undo()
    dealer.undo()
    dealer.prepare_scene(title="The roof")
    wrong.append(dealer.undo().move.version - 1)

    for seat in (dealer.at(new), imported(new, download(dealer).content)):
        assert undone(seat) == wrong
        assert seat.see("log(last: 1) { nodes { inStory } }").log.nodes == [{"inStory": False}]
        told = download(seat, "transcript").text
        assert (told.count("Ann bets"), "It rains" in told) == (1, True)
        assert not any(words in told for words in ("A mistake", "wins", "Taken back", "prepares"))


def test_an_undo_whose_words_they_cut_through_a_letter_is_matched_to_its_move(old, new):  # noqa: F811
    table = Table(old, "Ann")
    table.stake(9)
    bet = table.seats[0].place_bet(chips=1, description="👩🏽‍🚀" * 60).move
    told = table.dealer.undo().move.events[0].summary
    assert "…" in told.replace("🚀…", "")
    assert undone(table.dealer.at(new)) == [bet.version]


def test_a_scene_that_they_carried_over_is_unfinished_in_its_first_evening(old, new):  # noqa: F811
    table = Table(old, "Ann")
    table.stake(3)
    table.dealer.begin_play_session()
    table.wager(table.seats[0], 3, "WIN")
    [scene] = download(table.dealer.at(new), "recap?playSession=1").json()["scenes"]
    assert (scene["status"], scene["outcome"], scene["stakes"]) == ("ACTIVE", None, 3)


@pytest.mark.parametrize("old", ["1.1"], indirect=True)
def test_an_evening_of_1_1_is_counted_again_with_its_saves_conflicts_and_removed_players(old, new):  # noqa: F811
    table = Table(old, "Ann", "Bob")
    dealer, (ann, bob) = table.dealer, table.seats
    bob.set_ratings(ratings=ranks(FIGHT=1))
    table.stake(9)
    ann.place_bet(chips=2, rating="FIGHT")
    dealer.report_outcomes(outcomes=[{"outcome": "LOSS"}])
    bob.make_save(chips=1, forActorId=ann.id)
    dealer.settle_action()
    dealer.end_scene()
    open_conflict(dealer, [ann], [bob])
    ann.surrender()
    dealer.remove_player(playerId=ann.id)
    counts = "name seatNumber chipsLost chipsPaidForSaves conflictsWon conflictsLost"
    asked = f"statistics(playSession: 1) {{ players {{ {counts} }} }}"
    for move in (None, "begin_play_session"):
        if move:
            getattr(dealer.at(new), move)()
        players = dealer.at(new).see(asked).statistics.players
        assert [tuple(each.values()) for each in players] == [("Bob", 1, 0, 1, 1, 0), ("Ann", 2, 2, 0, 0, 1)]


@pytest.mark.parametrize("old", ["1.1"], indirect=True)
def test_a_sheet_edit_that_1_1_counted_as_play_can_still_be_stepped_over(old, new):  # noqa: F811
    table = Table(old, "Ann")
    for name in ("Voss", "Pike"):
        table.seats[0].update_sheet(character=name)
    table.dealer.undo(step="BACK")
    dealer = table.dealer.at(new)
    seen = [dealer.undo(ALL, step=way).session.players[0].character for way in ("FORWARD", "BACK", "BACK")]
    assert (seen, undone(dealer)) == (["Pike", "Voss", None], [3, 4])
