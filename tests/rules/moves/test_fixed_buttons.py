"""A button's request never changes, so an id may be left out where only one thing can be meant."""

from tests.support.rules_table import Table

TRAITS = [{"name": "Grit", "kind": "IDEAL", "dice": "2d6"}]


def test_the_dealer_plays_the_hand_of_whoever_has_the_turn(table, dealer, ann, bob, staked):
    with table.refuses("WRONG_PHASE"):
        dealer.play_hand(play="STAND")
    ann.place_bet(chips=1)
    bob.place_bet(chips=1)
    table.deal("2 3 4 5 6 7")
    with table.refuses("NOT_YOUR_TURN"):
        bob.play_hand(play="STAND")
    assert [dealer.play_hand(play="STAND").actor_id for _ in range(2)] == [ann.id, bob.id]


def test_a_move_that_is_nobodys_turn_still_needs_its_actor(table, dealer, staked):
    with table.refuses("INVALID_INPUT", "Say who acts"):
        dealer.surrender()


def test_in_a_conflict_it_is_whoever_is_due(table, dealer, ann, bob):
    for seat in (ann, bob):
        seat.update_sheet(traits=TRAITS)
    sides = [{"name": s.name, "stakes": "All", "members": [{"actorId": s.id}]} for s in (ann, bob)]
    dealer.open_conflict(title="The well", sides=sides)
    die = dealer.roll_in(trait="Grit", faces=[2, 3]).events[0].dice[0]
    moved = [dealer.make_challenge(dieIds=[die.die_id]), dealer.take_stand(dieIds=[])]
    dealer.update_sheet(actorId=bob.id, burnout="1d4")
    dealer.surrender(actorId=bob.id, tryForEpiphany=True, faces=[1])
    moved += [dealer.keep_epiphany(), dealer.narrate_cliffhanger(text="The rope frays")]
    assert [move.actor_id for move in moved] == [ann.id, bob.id, bob.id, bob.id]

    dealer.close_cliffhanger()
    table.stake()
    bob.spend_epiphany()
    assert (table.game.cliffhangers, bob.epiphanies) == ([], [])


def test_the_next_prepared_scene_opens(table, dealer):
    with table.refuses("NOT_FOUND"):
        dealer.open_prepared_scene()
    for title in ("Gate", "Roof"):
        dealer.prepare_scene(title=title)
    dealer.open_prepared_scene()
    assert table.scene.title == "Gate"


def test_the_scenes_stack_is_adjusted():
    table = Table("Ann", stacks=(3, 5))
    with table.refuses("INVALID_INPUT", "several stacks"):
        table.dealer.adjust_stack(delta=1)
    table.stake(stackId=table.game.stacks[1].id)
    table.dealer.adjust_stack(delta=1)
    assert [stack.chips for stack in table.game.stacks] == [3, 6]


def test_the_only_bet_is_settled_but_one_of_two_must_be_named(table, dealer, ann, bob, staked):
    ann.place_bet(chips=2)
    dealer.settle_action(outcomes=[{"outcome": "WIN"}])
    assert ann.effort == 8
    ann.place_bet(chips=1)
    bob.place_bet(chips=1)
    with table.refuses("INVALID_INPUT", "several bets"):
        dealer.settle_action(outcomes=[{"outcome": "WIN"}, {"outcome": "LOSS"}])


def test_the_only_waiting_question_is_answered(table, dealer, ann, bob):
    dealer.open_scene(title="The gate")
    ann.ask_question(text="Is it locked?", proposedAnswer="No")
    dealer.answer_question()
    ann.ask_question(text="Is it guarded?")
    bob.ask_question(text="Is it dark?")
    assert table.scene.questions[0].answer == "No"
    with table.refuses("INVALID_INPUT", "several questions"):
        dealer.answer_question(answer="Yes")
