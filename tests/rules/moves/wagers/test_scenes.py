import pytest


@pytest.mark.parametrize("stakes", [None, {}])
def test_no_scene_opens_while_another_is_in_progress(table, dealer, stakes):
    dealer.open_scene(title="The gate", goal="Get in", stakes=stakes)
    with table.refuses("SCENE_IN_PROGRESS"):
        dealer.open_scene(title="The yard")


def test_at_zero_stakes_the_scene_is_won_and_the_team_acts_on_in_it(table, ann):
    table.stake(2)
    table.wager(ann, 2, "WIN")
    ann.narrate(text="I search the guards.")
    assert (table.scene.status, table.scene.outcome, table.kinds) == ("CLEARED", "WON", ["NARRATED"])
    with table.refuses("WRONG_PHASE"):
        ann.place_bet(chips=1)


def test_opening_a_scene_ends_a_cleared_one(table, dealer):
    table.stake(0)
    [past] = dealer.open_scene(title="The yard").shelved
    assert (past.status, past.outcome, table.scene.number) == ("ENDED", "WON", 2)


def test_ending_a_scene_returns_open_bets_and_moves_no_stack(table, dealer, ann, staked):
    ann.place_bet(chips=4)
    dealer.end_scene()
    assert (table.scene.status, table.scene.outcome) == ("ENDED", "CLOSED")
    assert (table.scene.action.status, ann.effort, table.stack.chips) == ("CANCELLED", 6, 8)
    with table.refuses("WRONG_PHASE"):
        dealer.end_scene()


def test_a_won_scene_stays_won_when_the_dealer_ends_it(table, dealer):
    table.stake(0)
    dealer.end_scene()
    assert (table.scene.status, table.scene.outcome) == ("ENDED", "WON")
