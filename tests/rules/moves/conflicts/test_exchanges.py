import pytest

from stakehouse.rules.base import limits
from stakehouse.rules.state.dice import Die


def test_an_exchange_is_a_challenge_and_the_stand_that_answers_it(table, ann, river, duel):
    ann.challenges(4, 4, 2, narration="I row")
    assert table.scene.conflict.challenge.target_id == river.id
    assert ann.faces == [4, 4, 2]
    river.stands(3, 1, narration="I rise")
    exchange = table.scene.conflict.last_exchange
    assert (exchange.challenge.narration, exchange.stand_narration) == ("I row", "I rise")
    assert table.scene.conflict.challenge is None
    assert river.has_turn


def test_only_the_member_whose_turn_it_is_rolls_in_or_challenges(table, river, duel):
    with table.refuses("NOT_YOUR_TURN", "Ann"):
        river.roll_in(trait="Duty")
    with table.refuses("NOT_YOUR_TURN"):
        river.make_challenge(dieIds=[])
    with table.refuses("WRONG_PHASE"):
        river.take_stand(dieIds=[])


def test_an_open_challenge_waits_for_its_targets_stand(table, ann, bob, river, melee):
    ann.challenges(4, 4, 2)
    for member in (ann, bob, river):
        with table.refuses("EXCHANGE_OPEN"):
            member.make_challenge(dieIds=[])
    for member in (ann, bob):
        with table.refuses("NOT_YOUR_TURN"):
            member.take_stand(dieIds=[])
        with table.refuses("NOT_YOUR_TURN"):
            member.roll_in(trait="Coin")


def test_a_trait_is_rolled_in_once_in_a_conflict_and_one_in_each_exchange(table, ann, river, duel):
    ann.rolls(1, 2, 3)
    with table.refuses("ALREADY_ROLLED_IN"):
        ann.roll_in(trait="Coin")
    ann.make_challenge(dieIds=ann.showing(1))
    river.take_stand(dieIds=[])
    river.challenges(1, 2)
    with table.refuses("ALREADY_ROLLED_IN"):
        ann.roll_in(trait="DUTY")
    ann.rolls(4, 8)
    assert ann.faces == [1, 2, 3, 4, 8]


def test_a_trait_is_found_whatever_its_case_or_surrounding_spaces(table, ann, duel):
    with table.refuses("NOT_FOUND", "“Duty” or “Coin”"):
        ann.roll_in(trait="Luck")
    ann.roll_in(trait="  cOIN ")
    assert [die.sides for die in ann.hand] == [4, 8]


def test_more_dice_win_and_the_losers_burn_out(table, ann, river, duel):
    ann.challenges(1, 1, 2)
    river.stands(6, 5, 4)
    assert table.scene.conflict.last_exchange.winner_id == ann.id
    assert (ann.faces, ann.burnout) == ([1, 1, 2], [])
    assert (river.faces, len(river.burnout)) == ([5, 4], 1)


def test_a_tie_goes_to_the_stand_and_lost_dice_go_blank_to_the_end_of_the_pool(
    table, dealer, ann, river, duel
):
    dealer.update_sheet(actorId=ann.id, burnout="d20")
    ann.challenges(3, 3)
    d4, d8 = ann.showing(3)
    river.stands(1, 1, 2)
    assert table.scene.conflict.last_exchange.winner_id == river.id
    assert ann.burnout[1:] == [Die(d4, 4), Die(d8, 8)]
    assert (ann.faces, river.faces) == ([], [1, 1, 2])


def test_a_set_is_one_or_more_different_dice_of_one_face_from_the_hand(table, ann, river, duel):
    for member, move in [(ann, ann.make_challenge), (river, river.take_stand)]:
        member.rolls(1, 2, 2)
        for dice in [[], member.showing(1, 2), member.showing(1) * 2, ["die_0"]]:
            with table.refuses("INVALID_DICE"):
                move(dieIds=dice)
        move(dieIds=member.showing(2))


def test_a_member_with_nothing_left_can_stand_with_no_dice_and_then_only_surrender(
    table, dealer, ann, river, duel
):
    dealer.update_sheet(actorId=river.id, traits=[])
    ann.challenges(1, 2)
    river.take_stand(dieIds=[])
    assert table.scene.conflict.last_exchange.winner_id == ann.id
    with table.refuses("INVALID_DICE", "surrender"):
        river.make_challenge(dieIds=[])
    assert river.legal_moves == ["NARRATE", "SURRENDER"]


def test_matching_sets_lets_nobody_name_the_winner(table, ann, river, duel):
    ann.challenges(1, 2)
    for verdict in [{"winnerId": river.id}, {"burnDieIds": ann.showing(1)}]:
        with table.refuses("INVALID_INPUT"):
            river.take_stand(dieIds=[], **verdict)


def test_a_full_burnout_pool_does_not_block_the_stand(table, dealer, ann, river, duel):
    dealer.update_sheet(actorId=ann.id, burnout=f"{limits.DICE - 1}d6")
    ann.challenges(3, 3)
    river.stands(3, 3)
    assert len(ann.burnout) == limits.DICE
    assert table.kinds[-2:] == ["DICE_BURNED_OUT", "DICE_DISCARDED"]


def test_only_the_members_pools_are_emptied_when_the_conflict_ends(table, dealer, ann, bob, river, duel):
    for actor in (ann, bob, river):
        dealer.update_sheet(actorId=actor.id, burnout="d6")
    ann.challenges(1, 2)
    dealer.end_scene()
    assert [len(actor.burnout) for actor in (ann, bob, river)] == [0, 1, 0]
    assert (table.scene.outcome, table.scene.cliffhanger) == ("CLOSED", None)
    assert [side.won for side in table.scene.conflict.sides] == [None, None]


@pytest.fixture
def table_decides(dealer):
    dealer.set_house_rules(houseRules={"exchangeRule": "TABLE_DECIDES"})


def test_when_the_table_decides_any_dice_go_and_the_stand_names_what_burns(
    table, ann, river, duel, table_decides
):
    ann.rolls(1, 2, 3)
    ann.rolls(4, 5)
    with table.refuses("ALREADY_ROLLED_IN"):
        ann.roll_in(trait="Duty")
    ann.make_challenge(dieIds=ann.showing(1, 2, 4))
    river.rolls(1, 2)
    river.take_stand(dieIds=[], winnerId=river.id, burnDieIds=ann.showing(5) + river.showing(1))
    assert table.scene.conflict.last_exchange.winner_id == river.id
    assert (ann.faces, river.faces) == ([1, 2, 3, 4], [2])
    assert [die.sides for die in ann.burnout + river.burnout] == [8, 4]


def test_when_the_table_decides_the_winner_is_one_of_the_two(table, ann, bob, river, melee, table_decides):
    ann.make_challenge(dieIds=[])
    for winner_id in (None, bob.id):
        with table.refuses("INVALID_INPUT", "Ann or The river"):
            river.take_stand(dieIds=[], winnerId=winner_id)
    with table.refuses("INVALID_DICE"):
        river.take_stand(dieIds=[], winnerId=ann.id, burnDieIds=["die_0"])
