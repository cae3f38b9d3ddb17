from tests.support.rules_table import Table


def titles(table):
    return "".join(scene.title for scene in table.game.preparation.scenes)


def test_prepared_scenes_are_reordered_and_removed(table, dealer):
    a, b, c = (dealer.prepare_scene(title=title).created_id for title in "ABC")
    for id, place, order in [(c, 1, "CAB"), (c, 2, "ACB"), (a, 99, "CBA")]:
        dealer.reorder_prepared_scene(preparedSceneId=id, place=place)
        assert titles(table) == order
    dealer.remove_prepared_scene(preparedSceneId=b)
    assert titles(table) == "CA"
    with table.refuses("NOT_FOUND"):
        dealer.open_prepared_scene(preparedSceneId=b)


def test_an_edit_keeps_what_is_left_out_and_clears_what_is_blank(table, dealer):
    fields = {"title": "A", "goal": "Get in", "notes": "A trap", "stackId": table.stack.id, "ultimate": True}
    id = dealer.prepare_scene(**fields).created_id
    dealer.edit_prepared_scene(preparedSceneId=id, notes="", stackId="", ultimate=False, pressure="HIGH")
    [scene] = table.game.preparation.scenes
    assert (scene.title, scene.goal, scene.pressure) == ("A", "Get in", "HIGH")
    assert (scene.notes, scene.stack_id, scene.ultimate) == (None, None, False)


def test_one_move_opens_it_with_stakes_from_the_stack_as_it_is_then():
    table = Table("Ann", stacks=(8, 5))
    dealer, deep = table.dealer, table.game.stacks[1].id
    plan = {"title": "A", "goal": "Get in", "stackId": deep, "pressure": "HIGH", "ultimate": True}
    id = dealer.prepare_scene(**plan, notes="A trap").created_id
    dealer.adjust_stack(stackId=deep, delta=1)
    dealer.open_prepared_scene(preparedSceneId=id)
    assert (table.scene.stakes, table.scene.stack_id, titles(table)) == (10, deep, "")
    assert table.game.preparation.on_table.notes == "A trap"
    dealer.end_scene()
    dealer.open_downtime()
    assert table.game.preparation.on_table is None


def test_it_opens_for_questions_when_asked_to_or_when_it_has_no_goal(table, dealer):
    for goal, gather_first in [("Get in", True), (None, False)]:
        id = dealer.prepare_scene(title="A", goal=goal).created_id
        dealer.open_prepared_scene(preparedSceneId=id, gatherFirst=gather_first)
        assert (table.scene.status, table.scene.goal) == ("GATHERING", goal)
        dealer.end_scene()


def test_it_can_be_written_during_a_scene_but_not_opened(table, dealer, staked):
    id = dealer.prepare_scene(title="A").created_id
    with table.refuses("SCENE_IN_PROGRESS"):
        dealer.open_prepared_scene(preparedSceneId=id)


def test_it_outlives_the_removal_of_its_stack():
    table = Table(stacks=(8, 5))
    id = table.dealer.prepare_scene(title="A", goal="Get in", stackId=table.stack.id).created_id
    table.dealer.remove_stack(stackId=table.stack.id)
    table.dealer.open_prepared_scene(preparedSceneId=id)
    assert table.scene.stakes == 5
