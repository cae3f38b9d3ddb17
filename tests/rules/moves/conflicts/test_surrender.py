import pytest

from tests.support.conflicts import open_conflict


def test_a_member_surrenders_only_between_exchanges_and_never_in_place_of_a_stand(
    table, ann, bob, river, melee
):
    ann.challenges(1, 2)
    with table.refuses("EXCHANGE_OPEN", "in place of a Stand"):
        river.surrender()
    for member in (ann, bob):
        with table.refuses("EXCHANGE_OPEN"):
            member.surrender()


def test_it_need_not_be_the_turn_of_whoever_surrenders(table, ann, bob, melee):
    bob.surrender()
    assert (table.scene.status, table.scene.cliffhanger) == ("ACTIVE", None)
    assert ann.has_turn


def test_whoever_has_surrendered_is_out_of_the_scene(table, ann, melee):
    epiphany_id = ann.given_epiphany()
    ann.surrender()
    for move, fields in [
        (ann.roll_in, {"trait": "Duty"}),
        (ann.make_challenge, {"dieIds": []}),
        (ann.spend_epiphany, {"epiphanyId": epiphany_id}),
        (ann.surrender, {}),
    ]:
        with table.refuses("OUT_OF_SCENE"):
            move(**fields)


def test_when_a_whole_side_has_surrendered_the_other_wins_its_stakes(table, ann, bob, melee):
    ann.surrender()
    bob.surrender()
    assert (table.scene.status, table.scene.outcome) == ("ENDED", "SURRENDERED")
    assert [side.won for side in table.scene.conflict.sides] == [False, True]
    assert table.stack.chips == 8


def test_a_member_who_surrendered_has_lost_even_if_their_side_wins(table, bob, river, melee):
    bob.surrender()
    river.surrender()
    crew = table.scene.conflict.sides[0]
    assert crew.won
    assert [member.surrendered for member in crew.members] == [False, True]


def test_the_last_to_surrender_narrates_the_cliffhanger_once(table, ann, bob, river, melee):
    ann.surrender()
    with table.refuses("WRONG_PHASE"):
        ann.narrate_cliffhanger(text="Too soon.")
    bob.surrender()
    for other in (ann, river):
        with table.refuses("NOT_THE_NARRATOR", "Bob"):
            other.narrate_cliffhanger(text="Mine.")
    bob.narrate_cliffhanger(text="A rope frays.")
    with table.refuses("WRONG_PHASE"):
        bob.narrate_cliffhanger(text="And snaps.")


def test_a_cliffhanger_complicates_the_victory_and_cannot_negate_it(table, river, duel):
    river.surrender()
    won = table.scene.conflict
    river.narrate_cliffhanger(text="The river wins after all.", twist="The far bank burns")
    assert table.scene.conflict == won
    assert table.scene.cliffhanger.twist == "The far bank burns"


def test_the_right_to_narrate_lapses_when_the_next_scene_opens(table, ann, duel):
    ann.surrender()
    table.stake()
    with table.refuses("WRONG_PHASE"):
        ann.narrate_cliffhanger(text="Too late.")
    assert table.game.cliffhangers == []


@pytest.fixture
def cliffhanger(table, ann, duel):
    ann.surrender()
    ann.narrate_cliffhanger(text="A rope frays.")
    return table.scene.cliffhanger


def test_a_cliffhanger_is_open_until_a_later_scene_follows_it(table, dealer, ann, bob, cliffhanger):
    table.stake()
    dealer.end_scene()
    assert table.game.cliffhangers == [cliffhanger]
    open_conflict(dealer, [ann], [bob], followsCliffhangerId=cliffhanger.id)
    assert (table.scene.follows, table.game.cliffhangers) == (cliffhanger, [])


def test_a_wager_can_follow_a_cliffhanger_but_no_second_scene_can(table, dealer, cliffhanger):
    dealer.open_scene(title="The fall", followsCliffhangerId=cliffhanger.id)
    dealer.end_scene()
    with table.refuses("NOT_FOUND"):
        dealer.open_scene(title="Again", followsCliffhangerId=cliffhanger.id)


def test_the_dealer_can_close_a_cliffhanger_without_a_scene(table, dealer, cliffhanger):
    dealer.close_cliffhanger(cliffhangerId=cliffhanger.id)
    assert (table.game.cliffhangers, table.scene.cliffhanger) == ([], cliffhanger)


def test_surrender_needs_a_scene_with_something_at_stake(table, dealer, ann):
    with table.refuses("WRONG_PHASE"):
        ann.surrender()
    dealer.open_scene(title="The gate")
    with table.refuses("WRONG_PHASE"):
        ann.surrender()


def test_in_a_wager_an_open_action_is_the_exchange(table, ann, bob, staked):
    ann.place_bet(chips=1)
    for player in (ann, bob):
        with table.refuses("EXCHANGE_OPEN"):
            player.surrender()


def test_a_player_who_surrenders_a_wager_keeps_their_effort_and_leaves_the_scene(table, ann, staked):
    ann.surrender()
    assert (ann.effort, table.scene.status) == (6, "ACTIVE")
    with table.refuses("OUT_OF_SCENE"):
        ann.place_bet(chips=1)
    with table.refuses("OUT_OF_SCENE"):
        ann.retreat()


def test_a_wager_that_everyone_surrenders_costs_what_a_retreat_does(table, dealer, ann, bob, staked):
    dealer.set_house_rules(houseRules={"stackOnRetreat": 3})
    bob.surrender()
    ann.surrender()
    assert (table.scene.outcome, table.stack.chips) == ("SURRENDERED", 11)
    assert table.scene.cliffhanger.narrator_id == ann.id


def test_a_wager_ends_in_surrender_when_the_rest_step_away(table, ann, bob, staked):
    ann.surrender()
    bob.set_away(away=True)
    assert (table.scene.outcome, table.scene.cliffhanger.narrator_id) == ("SURRENDERED", ann.id)


def test_a_surrender_has_the_votes_to_retreat_counted_again(table, ann, bob, staked):
    ann.retreat()
    bob.surrender()
    assert (table.scene.outcome, table.scene.cliffhanger) == ("RETREATED", None)
