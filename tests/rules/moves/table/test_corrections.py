import pytest


@pytest.fixture
def storm(table, dealer, ann):
    """An obstacle, in a conflict with Ann."""
    id = dealer.add_obstacle(name="The storm").created_id
    sides = [{"name": "A side", "stakes": "Home", "members": [{"actorId": who}]} for who in (ann.id, id)]
    dealer.open_conflict(title="At sea", sides=sides)
    return id


def test_the_dealer_sets_a_limbs_level_either_way(table, dealer, ann):
    dealer.set_injury(actorId=ann.id, limb="LEFT_LEG", level="LOST", note="A shark")
    assert (ann.status, ann.injuries[0].level, ann.injuries[0].notes) == ("PLAYING", "LOST", ["A shark"])
    dealer.set_injury(actorId=ann.id, limb="LEFT_LEG", level="FRESH")
    assert (ann.injuries, table.kinds) == ([], ["MENDED"])


def test_the_dealer_renames_anything(table, dealer, ann, storm):
    dealer.rename_actor(actorId=ann.id, name="Anne")
    assert table.told == ["Ann is now called Anne."]
    dealer.rename_actor(actorId=storm, name="The calm")
    dealer.rename_stack(stackId=table.stack.id, name="The keep")
    dealer.rename_session(name="Saturday")
    names = [thing.name for thing in (ann, table.game.actor(storm), table.stack, table.game)]
    assert names == ["Anne", "The calm", "The keep", "Saturday"]


def test_a_scenes_words_can_change_but_one_with_stakes_keeps_a_goal(table, dealer, staked):
    dealer.edit_scene(title="The door")
    assert (table.scene.title, table.scene.goal) == ("The door", "Get in")
    dealer.edit_scene(goal="Get out")
    assert (table.scene.title, table.scene.goal) == ("The door", "Get out")
    with table.refuses("GOAL_REQUIRED"):
        dealer.edit_scene(goal="")


def test_what_a_side_has_won_cannot_be_reworded(table, dealer, ann, storm):
    dealer.edit_scene(sides=[{}, {"stakes": "The ship"}])
    assert [side.stakes for side in table.scene.conflict.sides] == ["Home", "The ship"]
    ann.surrender()
    with table.refuses("WRONG_PHASE"):
        dealer.edit_scene(sides=[{}, {"stakes": "Nothing"}])


def test_a_stack_is_removed_only_once_its_scene_has_ended(table, dealer, staked):
    dealer.adjust_stakes(delta=-8)
    with table.refuses("SCENE_IN_PROGRESS"):
        dealer.remove_stack(stackId=table.stack.id)
    dealer.end_scene()
    dealer.remove_stack(stackId=table.stack.id)
    assert table.game.stacks == []


def test_an_obstacle_or_a_player_is_removed_only_once_their_conflict_is_over(table, dealer, ann, bob, storm):
    removals = [
        lambda: dealer.remove_obstacle(obstacleId=storm),
        lambda: dealer.remove_player(playerId=ann.id),
    ]
    for remove in removals:
        with table.refuses("SCENE_IN_PROGRESS"):
            remove()
    ann.surrender()
    for remove in removals:
        remove()
    assert [actor.id for actor in table.game.actors] == [bob.id]


def test_removing_a_player_waits_for_their_bet_revokes_their_tokens_and_recounts_votes(
    table, ann, bob, staked
):
    bob.place_bet(chips=1)
    with table.refuses("EXCHANGE_OPEN"):
        table.dealer.remove_player(playerId=bob.id)
    bob.withdraw_bet()
    ann.retreat()
    table.dealer.remove_player(playerId=bob.id)
    assert bob.token not in table.tokens
    assert table.scene.outcome == "RETREATED"


def test_a_player_who_may_deal_removes_nobody(table, dealer, ann, bob):
    dealer.set_can_deal(playerId=ann.id, canDeal=True)
    with table.refuses("FORBIDDEN"):
        ann.remove_player(playerId=bob.id)
