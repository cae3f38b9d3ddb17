import pytest

from tests.support.api_table import ALL, Table


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob")


def told(table):
    recap = table.viewer.see("recap { playSession scenes { title outcome } }").recap
    return recap.playSession, [(scene.title, scene.outcome) for scene in recap.scenes]


def test_a_new_table_has_nothing_to_tell(table):
    assert told(table) == (1, [])


def test_the_recap_tells_how_each_scene_of_the_last_evening_ended_before_and_after_the_next_begins(table):
    table.stake(0)
    for evening in (2, 3):
        table.dealer.begin_play_session()
        table.stake()
        table.dealer.retreat()
        table.dealer.open_downtime()
        table.dealer.finish_downtime()
        assert told(table) == (evening, [("The gate", "RETREATED"), ("Downtime", "RESTED")])
    table.dealer.begin_play_session()
    assert told(table) == (3, [("The gate", "RETREATED"), ("Downtime", "RESTED")])


def test_a_scene_that_spans_two_evenings_is_in_the_recap_of_both(table):
    table.stake(0)
    table.dealer.open_scene(title="The long night")
    table.dealer.begin_play_session()
    assert told(table) == (1, [("The gate", "WON"), ("The long night", None)])
    table.dealer.end_scene()
    table.dealer.begin_play_session()
    assert told(table) == (2, [("The long night", "CLOSED")])


def test_the_recap_holds_stacks_injuries_unspent_epiphanies_and_open_cliffhangers(table):
    dealer, (ann, bob) = table.dealer, table.seats
    storm = dealer.add_obstacle(name="The storm").move.createdId
    dealer.give_epiphany(actorId=storm, sides=8)
    spent = dealer.give_epiphany(ALL, actorId=ann.id, sides=4).session.players[0].epiphanies[0]
    dealer.set_injury(actorId=bob.id, limb="LEFT_LEG", level="BROKEN")
    table.stake()
    ann.spend_epiphany(epiphanyId=spent.id)
    ann.surrender()
    bob.surrender()
    bob.narrate_cliffhanger(text="The rope frays.")
    dealer.begin_play_session()
    selection = """recap {
      stacks { chips } injuredPlayers { name injuries { limb level } }
      epiphanies { actor { name } epiphany { sides } } openCliffhangers { text scene { title } }
    }"""
    assert ann.see(selection).recap == {
        "stacks": [{"chips": 9}],
        "injuredPlayers": [{"name": "Bob", "injuries": [{"limb": "LEFT_LEG", "level": "BROKEN"}]}],
        "epiphanies": [{"actor": {"name": "The storm"}, "epiphany": {"sides": 8}}],
        "openCliffhangers": [{"text": "The rope frays.", "scene": {"title": "The gate"}}],
    }


def test_any_evening_can_be_asked_for(table):
    for titles in (["A", "B"], [], ["C"], ["D", "E", "F"]):
        for title in titles:
            table.dealer.open_downtime("move { id }", title=title)
            table.dealer.end_scene("move { id }")
        table.dealer.begin_play_session("move { id }")
    recaps = [
        table.viewer.see(f"recap(playSession: {n}) {{ scenes {{ title }} }}").recap for n in range(1, 6)
    ]
    assert ["".join(scene.title for scene in recap.scenes) for recap in recaps] == ["AB", "", "C", "DEF", ""]
    with table.refuses("INVALID_INPUT", "1 to 5"):
        table.viewer.see("recap(playSession: 6) { playSession }")
