import pytest

from tests.support.rules_table import Table


@pytest.fixture
def resting(dealer, bob):
    """A downtime, in which Bob has a broken arm and has lost an eye."""
    dealer.set_injury(actorId=bob.id, limb="LEFT_ARM", level="BROKEN")
    dealer.set_injury(actorId=bob.id, limb="LEFT_EYE", level="LOST")
    dealer.open_downtime()


def levels(seat):
    return [injury.level for injury in seat.injuries]


def test_after_a_scene_the_team_may_take_downtime(table, dealer, ann, staked):
    with table.refuses("SCENE_IN_PROGRESS"):
        dealer.open_downtime()
    with table.refuses("WRONG_PHASE"):
        ann.rest(benefit="EXTRA_EFFORT")
    with table.refuses("INVALID_INPUT"):
        ann.place_bet(chips=1, activity="HEAL")
    dealer.adjust_stakes(delta=-8)
    dealer.open_downtime()
    assert (table.scene.kind, table.scene.status, table.scene.stakes) == ("DOWNTIME", "ACTIVE", None)


def test_each_player_takes_one_activity(table, ann, bob, resting):
    ann.rest(benefit="EXTRA_EFFORT")
    table.wager(bob, 1, "PUSH")
    for seat in (ann, bob):
        with table.refuses("ALREADY_ACTED"):
            seat.rest(benefit="EXTRA_EFFORT")
        with table.refuses("ALREADY_ACTED"):
            seat.place_bet(chips=1)


def test_a_withdrawn_bet_was_no_activity(ann, resting):
    ann.place_bet(chips=1)
    ann.withdraw_bet()
    ann.rest(benefit="EXTRA_EFFORT")
    assert ann.effort == 7


@pytest.mark.parametrize(
    ("benefit", "before", "after"),
    [("RECOVER_EFFORT", 0, 3), ("RECOVER_EFFORT", 4, 6), ("RECOVER_EFFORT", 9, 9), ("EXTRA_EFFORT", 9, 10)],
)
def test_rest_gives_effort(table, ann, resting, benefit, before, after):
    table.set_effort(ann, before)
    ann.rest(benefit=benefit)
    assert ann.effort == after


def test_rest_mends_a_scuffed_or_broken_limb_by_one_level(table, bob, resting):
    for limb, code in [("LEFT_EYE", "LIMB_LOST"), ("GUTS", "INVALID_INPUT"), (None, "INVALID_INPUT")]:
        with table.refuses(code):
            bob.rest(benefit="MEND_LIMB", limb=limb)
    bob.rest(benefit="MEND_LIMB", limb="LEFT_ARM")
    assert (levels(bob), bob.effort) == (["SCUFFED", "LOST"], 6)


@pytest.mark.parametrize(
    ("activity", "outcome", "effort", "to_mend"),
    [
        ("HEAL", "WIN", 6, 6),
        ("HEAL", "CRITICAL", 6, 9),
        ("HEAL", "PUSH", 6, 0),
        ("HEAL", "LOSS", 0, 0),
        ("WORK", "CRITICAL", 6, 0),
        ("WORK", "LOSS", 0, 0),
    ],
)
def test_a_win_returns_the_bet_and_healing_pays_in_levels(
    table, ann, resting, activity, outcome, effort, to_mend
):
    ann.place_bet(chips=6, activity=activity)
    table.settle(outcome)
    assert (ann.effort, table.scene.activities[0].levels_to_mend) == (effort, to_mend)


def test_a_healer_spends_the_levels_won_on_the_team_but_not_on_a_lost_limb(table, ann, bob, resting):
    ann.place_bet(chips=1, activity="HEAL")
    table.deal("A K 10 7")
    table.dealer.settle_action()
    with table.refuses("LIMB_LOST"):
        ann.mend_injury(playerId=bob.id, limb="LEFT_EYE")
    for _ in range(2):
        ann.mend_injury(playerId=bob.id, limb="LEFT_ARM")
    assert levels(bob) == ["LOST"]
    with table.refuses("WRONG_PHASE"):
        ann.mend_injury(playerId=bob.id, limb="LEFT_ARM")


@pytest.mark.parametrize(
    ("outcomes", "chips"), [("WIN CRITICAL", 4), ("WIN PUSH", 4), ("WIN LOSS", 5), ("LOSS LOSS", 6), ("", 5)]
)
def test_wins_against_losses_move_the_chosen_stack_by_one(outcomes, chips):
    table = Table("Ann", "Bob", "Cy", stacks=(8, 5), stackOnClear=3, stackOnRetreat=3)
    table.dealer.open_downtime()
    table.seats[2].rest(benefit="EXTRA_EFFORT")
    for seat, outcome in zip(table.seats, outcomes.split(), strict=False):
        table.wager(seat, 1, outcome)
    if chips != 5:
        with table.refuses("INVALID_INPUT", "stackId"):
            table.dealer.finish_downtime()
    table.dealer.finish_downtime(stackId=table.game.stacks[1].id)
    assert ([stack.chips for stack in table.game.stacks], table.scene.outcome) == ([8, chips], "RESTED")


def test_downtime_waits_for_its_bets_raises_no_complication_and_felts_nobody(table, dealer, resting):
    for seat in table.seats:
        seat.place_bet(chips=6)
    with table.refuses("EXCHANGE_OPEN"):
        dealer.finish_downtime()
    table.settle("LOSS", "LOSS")
    assert (table.scene.status, table.scene.complication) == ("ACTIVE", None)
