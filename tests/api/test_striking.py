import json

import pytest

from tests.support.api_table import ALL, Table, refuses
from tests.support.conflicts import open_conflict, traits
from tests.tables.exports.campaigns import download, imported

LONG = "Awful “and” " + "awful " * 60 + "end"


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Troll")


def all_that_can_be_read(table):
    dealer, first = table.dealer, table.dealer.see("log(first: 1) { nodes { id } }").log.nodes[0].id
    read = [download(dealer, part).text for part in ("export", "transcript", "log", "scenes", "timeline")]
    read += [download(dealer, "recap?playSession=1").text, json.dumps(dealer.see())]
    with table.viewer.subscribe("moveMade", after=first) as feed:
        version = table.version
        read.append(json.dumps(feed.until(lambda move: move.version == version)))
    return " ".join(read).lower()


def say_everything(table):
    """Gives the moves in which the troll speaks."""
    dealer, (ann, troll) = table.dealer, table.seats
    said = [troll.narrate(text="Awful 1"), troll.add_item(name="Awful item")]
    dealer.open_scene(title="The gate", goal="Get in")
    said.append(troll.ask_question(text="Awful question", proposedAnswer="Awful answer"))
    dealer.answer_question()
    dealer.set_stakes(stakes={})
    said.append(troll.place_bet(chips=6, description=LONG))
    dealer.undo()
    dealer.undo(step=None, moveId=table.cursor)
    dealer.settle_action(outcomes=[{"outcome": "LOSS"}])
    said.append(troll.buy_in(injuries=[{"limb": "LEFT_ARM", "note": "Awful wound"}] * 3))
    dealer.end_scene()
    ann.update_sheet(traits=traits(Grit="2d6"))
    troll.update_sheet(traits=traits(Awful="2d6", Awfuller="d6"))
    open_conflict(dealer, [troll], [ann])
    die = troll.roll_in(trait="Awful")
    said += [die, troll.make_challenge(dieIds=[die.move.events[0].dice[0].dieId], narration="Awful jab")]
    ann.take_stand(dieIds=[])
    hand = ann.roll_in(trait="Grit").move.events[0].dice
    ann.make_challenge(dieIds=[hand[0].dieId], narration="A fair blow")
    said.append(troll.roll_in(trait="Awfuller"))
    said.append(troll.take_stand(dieIds=[said[-1].move.events[0].dice[0].dieId], narration="Awful parry"))
    said.append(troll.surrender(narration="Awful exit"))
    said.append(troll.narrate_cliffhanger(text="Awful cliff", twist="Awful twist"))
    dealer.begin_play_session()
    dealer.open_scene(title="Next", followsCliffhangerId=dealer.see().openCliffhangers[0].id)
    return [each.move for each in said]


def test_struck_words_are_gone_and_no_undo_brings_them_back(table):
    with table.viewer.subscribe("sessionChanged", "version") as watcher:  # So that recent moves are cached.
        watcher.next()
        moves = say_everything(table)
        assert all(move.hasWords for move in moves)
        for move in moves:
            table.dealer.strike_move("move { id }", moveId=move.id)
        assert "awful" not in all_that_can_be_read(table)
    log = table.viewer.see("log(last: 200) { nodes { id struck hasWords } }").log.nodes
    assert {move.id for move in moves} <= {move.id for move in log if move.struck and not move.hasWords}
    imported(table.service, download(table.dealer).content)

    while table.dealer.see("stepBack { id }").stepBack:
        undone = table.dealer.undo(ALL, step="BACK")
        assert "awful" not in json.dumps(undone).lower()
    assert "awful" not in all_that_can_be_read(table)


def test_all_that_a_player_said_is_struck_and_no_undo_brings_it_back(table):
    say_everything(table)
    table.dealer.strike_player(playerId=table.seats[1].id)
    heard = all_that_can_be_read(table)
    assert ("awful" in heard, "a fair blow" in heard, "the gate" in heard) == (False, True, True)
    imported(table.service, download(table.dealer).content)
    with refuses("INVALID_INPUT", "no words"):
        table.dealer.strike_player(playerId=table.seats[1].id)

    while table.dealer.see("stepBack { id }").stepBack:
        assert "awful" not in json.dumps(table.dealer.undo(ALL, step="BACK")).lower()
    assert "awful" not in all_that_can_be_read(table)


@pytest.mark.parametrize("move", ["open_downtime", "begin_play_session"])
def test_a_redo_brings_back_no_scene_or_evening_with_words_struck_meanwhile(table, move):
    table.stake()
    said = table.seats[1].place_bet(chips=1, description="Awful").move
    table.dealer.end_scene()
    getattr(table.dealer, move)()
    table.dealer.undo(step="BACK")
    table.dealer.strike_move(moveId=said.id)
    table.dealer.undo(step="FORWARD")
    assert "awful" not in all_that_can_be_read(table)


def test_a_struck_item_is_not_named_where_it_was_spent(table):
    troll = table.seats[1]
    added = troll.add_item(name="Awful").move
    table.stake()
    table.dealer.set_position(position="UNSAFE")
    troll.spend_item(itemId=added.createdId, use="MAKE_SAFE", narration="It holds")
    table.dealer.strike_move(moveId=added.id)
    heard = all_that_can_be_read(table)
    assert ("awful" in heard, "it holds" in heard) == (False, True)


def test_the_play_stands_and_so_do_the_same_words_from_others(table):
    ann, troll = table.seats
    table.stake()
    moves = [troll.narrate(text="Get in").move, troll.place_bet(chips=2, description="I climb").move]
    ann.place_bet(chips=1, description="I climb")
    for move in moves:
        scene = table.dealer.strike_move(ALL, moveId=move.id).session.scene
    assert [(bet.chips, bet.description) for bet in scene.action.bets] == [(2, "[struck]"), (1, "I climb")]
    assert scene.goal == "Get in"
    assert "Ann bets 1 chip: “I climb”" in download(table.dealer, "transcript").text


def test_only_a_dealer_strikes_and_only_words(table):
    ann, troll = table.seats
    said = troll.narrate(text="Awful").move
    with refuses("FORBIDDEN"):
        ann.strike_move(moveId=said.id)
    with refuses("FORBIDDEN"):
        ann.strike_player(playerId=troll.id)
    strike = table.dealer.strike_move(moveId=said.id).move
    for move in (said, strike):
        with refuses("INVALID_INPUT", "no words"):
            table.dealer.strike_move(moveId=move.id)
