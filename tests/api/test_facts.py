"""What a program needs is in fields, so that none has to read a summary."""

from collections import Counter

from graphql import build_schema

from stakehouse.api.graphql.schema import sdl
from stakehouse.rules.base.refusals import Code
from stakehouse.rules.state.events import Kind
from tests.support.api_table import Table
from tests.tables.exports.campaigns import download, imported


def in_force(log):
    """As the docs give it."""
    moves, wanted = [], log[-1].version
    for move in reversed(log):
        if move.version == wanted:
            moves.append(move)
            wanted = move.restoredVersion or move.version - 1
    return moves


def log_of(seat):
    return seat.see(
        "log { nodes { version scene { title } playSession restoredVersion events { outcome } } }"
    ).log.nodes


def test_a_tally_of_outcomes_leaves_out_what_was_undone_here_and_after_an_import(service):
    table = Table(service, "Ann")
    [ann] = table.seats
    table.stake(50)
    table.wager(ann, 1, "CRITICAL")
    lost = table.wager(ann, 1, "LOSS").move
    undone = table.dealer.undo().move
    table.dealer.settle_action(outcomes=[{"outcome": "PUSH"}])
    table.dealer.undo(moveId=undone.id)
    table.wager(ann, 1, "WIN")
    table.dealer.undo(step="BACK")

    assert undone.restoredVersion == lost.version - 1
    for seat in (table.viewer, imported(service, download(table.dealer).content)):
        outcomes = Counter(event.outcome for move in in_force(log_of(seat)) for event in move.events)
        assert outcomes.keys() - {None} == {"CRITICAL", "LOSS"}


def test_a_move_names_its_scene_and_evening(service):
    table = Table(service)
    table.stake()
    table.dealer.begin_play_session()
    table.dealer.end_scene()
    table.dealer.open_downtime()
    table.dealer.undo()
    assert [(move.scene and move.scene.title, move.playSession) for move in log_of(table.viewer)] == [
        (None, 1),
        ("The gate", 1),
        ("The gate", 2),
        ("The gate", 2),
        (None, 2),  # Its scene has been undone.
        ("The gate", 2),
    ]


def test_an_injury_names_its_limb_and_level_and_a_bet_its_description(service):
    table = Table(service, "Ann")
    table.stake()
    [bet] = table.seats[0].place_bet(chips=1, description="I say “hello”").move.events
    [hurt] = table.dealer.set_injury(
        actorId=bet.actorId, limb="GUTS", level="BROKEN", note="A knife"
    ).move.events
    assert (bet.text, hurt.limb, hurt.level, hurt.text) == ("I say “hello”", "GUTS", "BROKEN", "A knife")


def test_an_undo_is_worded_the_same_whatever_a_player_is_called(service):
    table = Table(service, "Put back: Ann")
    table.stake()
    move = table.seats[0].place_bet(chips=1).move
    for opening in ("Taken back", "Put back", "Taken back"):
        move = table.dealer.undo(moveId=move.id).move
        assert move.events[0].summary == f"{opening}: Put back: Ann bets 1 chip."


def test_the_schema_lists_every_event_kind_and_error_code():
    types = build_schema(sdl()).type_map
    assert (list(types["EventKind"].values), list(types["ErrorCode"].values)) == (list(Kind), list(Code))
