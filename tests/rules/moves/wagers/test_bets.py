import pytest

from tests.support.rules_table import Table


def test_a_bet_leaves_the_players_pile_at_once(table, ann, staked):
    ann.place_bet(chips=2)
    assert (ann.effort, table.scene.stakes, table.scene.action.bets[0].payout) == (4, 8, None)


def test_a_player_with_no_effort_may_act_but_not_bet(table, ann, staked):
    table.set_effort(ann, 0)
    ann.narrate(text="I hold the door.")
    assert (table.kinds, ann.max_bet) == (["NARRATED"], 0)
    with table.refuses("NO_EFFORT"):
        ann.place_bet(chips=1)


def test_a_bets_needs_are_checked_in_order(table, dealer, ann):
    def refused(code, chips=7):
        with table.refuses(code):
            ann.place_bet(chips=chips)

    ann.set_away(away=True)
    refused("INVALID_INPUT", chips=0)
    refused("WRONG_PHASE")
    dealer.open_scene(title="The gate", goal="Get in")
    refused("WRONG_PHASE")
    dealer.set_stakes(stakes={"chips": 3})
    table.set_effort(ann, 0)
    refused("OUT_OF_SCENE")
    ann.set_away(away=False)
    refused("NO_EFFORT")
    table.set_effort(ann, 6)
    refused("BET_EXCEEDS_EFFORT")
    refused("BET_EXCEEDS_STAKES", chips=4)
    ann.place_bet(chips=3)
    table.set_effort(ann, 0)
    refused("ALREADY_BET")


@pytest.mark.parametrize(
    ("effort", "stakes", "code", "advice"),
    [
        (2, 8, "BET_EXCEEDS_EFFORT", "You have 2 effort, so bet 2 or less."),
        (4, 3, "BET_EXCEEDS_EFFORT", "You have 4 effort and the stakes are 3, so bet 3 or less."),
        (6, 1, "BET_EXCEEDS_STAKES", "The stakes are 1, so bet 1."),
    ],
)
def test_too_large_a_bet_is_told_what_would_fit(table, ann, effort, stakes, code, advice):
    table.stake(stakes)
    table.set_effort(ann, effort)
    with table.refuses(code, advice):
        ann.place_bet(chips=5)


def test_withdrawing_the_last_bet_cancels_the_action(table, ann, bob, staked):
    ann.place_bet(chips=2)
    bob.place_bet(chips=3)
    ann.withdraw_bet()
    assert (ann.effort, table.scene.action.status) == (6, "BETTING")
    with table.refuses("WRONG_PHASE"):
        ann.withdraw_bet()
    bob.withdraw_bet()
    assert (bob.effort, table.scene.action.status) == (6, "CANCELLED")


def test_a_winner_gets_the_bet_back_with_its_payout_at_once(table, ann, staked):
    table.wager(ann, 2, "WIN")
    assert (ann.effort, table.scene.action.status) == (8, "SETTLED")


@pytest.mark.parametrize(
    ("outcome", "house_rules", "payout", "effort"),
    [
        ("WIN", {}, 3, 9),
        ("CRITICAL", {}, 5, 11),
        ("CRITICAL", {"rounding": "DOWN"}, 4, 10),
        ("CRITICAL", {"criticalPayoutPercent": 200}, 6, 12),
        ("PUSH", {}, 0, 6),
        ("LOSS", {}, 0, 3),
    ],
)
def test_a_bet_of_three_pays_by_its_outcome(outcome, house_rules, payout, effort):
    table = Table("Ann", **house_rules)
    [ann] = table.seats
    table.stake()
    table.wager(ann, 3, outcome)
    assert (table.scene.action.bets[0].payout, ann.effort, table.scene.stakes) == (payout, effort, 8 - payout)


def test_each_payout_comes_off_the_stakes_which_stop_at_zero(table, ann, bob, staked):
    ann.place_bet(chips=6)
    bob.place_bet(chips=4)
    table.settle("WIN", "CRITICAL")
    assert (table.scene.stakes, ann.effort, bob.effort, table.stack.chips) == (0, 12, 12, 7)


def test_the_dealer_and_the_winners_narrate_how_the_action_plays_out(table, dealer, ann, staked):
    ann.place_bet(chips=1)
    dealer.settle_action(outcomes=[{"actorId": ann.id, "outcome": "WIN"}], narration="The bar lifts.")
    assert "The dealer narrates: “The bar lifts.”" in table.told
    ann.narrate(text="I slip in.")
    assert table.told == ["Ann narrates: “I slip in.”"]


def test_the_dealer_reports_exactly_one_outcome_for_every_bet(table, dealer, ann, bob, staked):
    with table.refuses("WRONG_PHASE"):
        dealer.settle_action()
    ann.place_bet(chips=1)
    for seats, advice in [
        ([], "outcome for Ann"),
        ([ann, ann], "two outcomes"),
        ([ann, bob], "Bob has no bet"),
    ]:
        with table.refuses("INVALID_INPUT", advice):
            dealer.settle_action(outcomes=[{"actorId": seat.id, "outcome": "WIN"} for seat in seats])
