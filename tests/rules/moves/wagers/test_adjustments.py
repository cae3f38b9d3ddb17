def test_the_dealer_may_adjust_the_stakes_a_stack_and_effort(table, dealer, ann, staked):
    dealer.adjust_stakes(delta=2)
    dealer.adjust_stack(stackId=table.stack.id, delta=-3)
    dealer.adjust_effort(actorId=ann.id, delta=1)
    assert (table.scene.stakes, table.scene.initial_stakes, table.stack.chips, ann.effort) == (10, 8, 5, 7)


def test_no_adjustment_goes_below_zero(table, dealer, ann, staked):
    with table.refuses("INVALID_INPUT", "Take away 1 fewer"):
        dealer.adjust_stakes(delta=-9)
    with table.refuses("INVALID_INPUT"):
        dealer.adjust_stack(stackId=table.stack.id, delta=-9)
    with table.refuses("INVALID_INPUT"):
        dealer.adjust_effort(actorId=ann.id, delta=-7)


def test_stakes_are_adjusted_only_in_an_active_scene_between_actions(table, dealer, ann):
    with table.refuses("WRONG_PHASE"):
        dealer.adjust_stakes(delta=1)
    table.stake()
    ann.place_bet(chips=1)
    with table.refuses("EXCHANGE_OPEN"):
        dealer.adjust_stakes(delta=1)


def test_adjusting_the_stakes_to_zero_clears_the_scene(table, dealer, staked):
    dealer.adjust_stakes(delta=-8)
    assert (table.scene.status, table.scene.outcome) == ("CLEARED", "WON")
