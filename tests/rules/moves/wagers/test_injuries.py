import pytest

from tests.support.rules_table import Table, injuries

ARM = injuries("LEFT_ARM") * 3


@pytest.fixture
def broke(table, ann):
    table.set_effort(ann, 0)


def test_a_player_at_zero_may_buy_in_for_six_effort_and_three_injuries(ann, broke):
    ann.buy_in(injuries=[{"limb": "GUTS", "note": "Stabbed"}, *injuries("GUTS", "LEFT_EYE")])
    assert ann.effort == 6
    hurt = [(injury.limb, injury.level, injury.notes) for injury in ann.injuries]
    assert hurt == [("GUTS", "BROKEN", ["Stabbed"]), ("LEFT_EYE", "SCUFFED", [])]


def test_a_player_with_effort_may_not_buy_in(table, ann):
    table.set_effort(ann, 1)
    with table.refuses("EFFORT_REMAINS"):
        ann.buy_in(injuries=ARM)


@pytest.mark.parametrize("number", [0, 2, 4])
def test_a_buy_in_costs_exactly_three_injuries(table, ann, broke, number):
    with table.refuses("INVALID_INPUT", "costs 3 injuries"):
        ann.buy_in(injuries=injuries("GUTS") * number)


def test_a_house_may_set_the_price_of_a_buy_in():
    table = Table("Ann", startingEffort=0, buyInEffort=4, buyInInjuries=1)
    [ann] = table.seats
    ann.buy_in(injuries=injuries("BLOOD"))
    assert (ann.effort, len(ann.injuries)) == (4, 1)


def test_a_buy_in_waits_for_the_players_own_bet_and_no_other(table, ann, bob, broke, staked):
    bob.place_bet(chips=6)
    with table.refuses("EXCHANGE_OPEN"):
        bob.buy_in(injuries=ARM)
    ann.buy_in(injuries=ARM)
    assert ann.effort == 6


def test_no_limb_is_hurt_past_lost(table, ann, broke):
    ann.buy_in(injuries=ARM)
    table.set_effort(ann, 0)
    with table.refuses("LIMB_LOST", "left arm"):
        ann.buy_in(injuries=injuries("GUTS", "BLOOD", "LEFT_ARM"))


@pytest.mark.parametrize("limb", ["LEFT_ARM", "RIGHT_ARM", "LEFT_LEG", "RIGHT_LEG", "LEFT_EYE", "RIGHT_EYE"])
def test_a_character_outlives_an_arm_a_leg_or_an_eye(ann, broke, limb):
    ann.buy_in(injuries=injuries(limb) * 3)
    assert (ann.status, ann.injuries[0].level) == ("PLAYING", "LOST")


@pytest.mark.parametrize("limb", ["AIRWAYS", "BLOOD", "CRANIUM", "GUTS", "SANITY"])
def test_losing_a_vital_limb_kills_so_the_player_must_accept_it(table, ann, broke, limb):
    with table.refuses("FATAL_INJURY"):
        ann.buy_in(injuries=injuries(limb) * 3)
    ann.buy_in(injuries=injuries(limb) * 3, acceptDeath=True)
    assert (ann.status, ann.effort) == ("DEAD", 6)


def test_the_dead_do_not_bet_step_away_or_start_afresh(table, dealer, ann, broke, staked):
    ann.buy_in(injuries=injuries("GUTS") * 3, acceptDeath=True)
    with table.refuses("OUT_OF_SCENE"):
        ann.place_bet(chips=1)
    with table.refuses("WRONG_PHASE"):
        ann.set_away(away=True)
    table.set_effort(ann, 2)
    dealer.begin_play_session()
    assert ann.effort == 2
