from tests.support.rules_table import Table


def test_a_table_seats_32_players():
    table = Table(*(f"Player {n}" for n in range(32)))
    with table.refuses("LIMIT_EXCEEDED", "32 players"):
        table.join("One more")


def test_a_table_holds_16_stacks():
    table = Table(stacks=[1] * 16)
    assert "ADD_STACK" not in table.dealer_moves
    with table.refuses("LIMIT_EXCEEDED", "16 stacks"):
        table.dealer.add_stack(name="One more", chips=1)


def test_a_table_has_500_live_tokens(table, dealer):
    for _ in range(500 - len(table.tokens)):
        dealer.create_token(role="VIEWER")
    with table.refuses("LIMIT_EXCEEDED", "500"):
        dealer.create_token(role="VIEWER")


def test_no_pile_passes_ten_thousand_chips():
    table = Table(stacks=[10_000])
    with table.refuses("LIMIT_EXCEEDED", "10,000"):
        table.stake(pressure="HIGH")
    table.stake()
    with table.refuses("LIMIT_EXCEEDED"):
        table.dealer.adjust_stakes(delta=1)
    table.dealer.retreat()
    assert (table.scene.outcome, table.stack.chips) == ("RETREATED", 10_000)


def test_there_is_always_room_to_hand_a_bet_back(table, dealer, ann, staked):
    table.set_effort(ann, 10_000)
    ann.place_bet(chips=5)
    with table.refuses("LIMIT_EXCEEDED"):
        dealer.adjust_effort(actorId=ann.id, delta=1)
    dealer.end_scene()
    assert ann.effort == 10_000


def test_a_name_holds_120_characters_and_other_text_4000(table, ann):
    table.join("n" * 120)
    ann.narrate(text="t" * 4000)
    with table.refuses("LIMIT_EXCEEDED", "120 characters"):
        table.join("n" * 121)
    with table.refuses("LIMIT_EXCEEDED", "4,000 characters"):
        ann.narrate(text="t" * 4001)
