import pytest

from stakehouse.rules.state.stacks import stack_status
from tests.support.rules_table import Table


def test_the_dealer_keeps_stacks_of_chips(table, dealer):
    added = table.game.stacks[0].id, dealer.add_stack(name="The deep", chips=5).created_id
    assert [table.game.stack(id).chips for id in added] == [8, 5]


def test_a_stack_starts_with_at_least_one_chip(table, dealer):
    with table.refuses("INVALID_INPUT"):
        dealer.add_stack(name="Empty", chips=0)


@pytest.mark.parametrize(
    ("house_rules", "left"), [({}, 7), ({"stackOnClear": 3}, 5), ({"stackOnClear": 9}, 0)]
)
def test_clearing_a_scene_takes_from_its_stack_but_never_below_zero(house_rules, left):
    table = Table(**house_rules)
    table.stake()
    table.dealer.adjust_stakes(delta=-8)
    assert table.stack.chips == left


@pytest.mark.parametrize(("delta", "status", "back"), [(-8, "CLEARED", 1), (8, "OVERRUN", -1)])
def test_a_stacks_status_is_announced_and_follows_its_chips(table, dealer, delta, status, back):
    dealer.adjust_stack(stackId=table.stack.id, delta=delta)
    assert (stack_status(table.stack), table.kinds[-1]) == (status, f"STACK_{status}")
    dealer.adjust_stack(stackId=table.stack.id, delta=back)
    assert (stack_status(table.stack), table.kinds) == ("OPEN", ["STACK_CHANGED"])
