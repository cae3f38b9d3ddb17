"""Undo with `step`, which goes through play one move at a time and leaves the preparation alone."""


def plans(table):
    return [(plan.title, plan.notes) for plan in table.game.preparation.scenes]


def test_a_step_back_passes_over_preparation_and_keeps_it(table, dealer, ann, staked):
    table.wager(ann, 2, "WIN")
    dealer.prepare_scene(title="The roof", notes="Hush")
    dealer.undo(step="BACK")
    assert (table.scene.stakes, plans(table)) == (8, [("The roof", "Hush")])
    assert table.told[0].startswith("Taken back: Ann wins")


def test_steps_forward_go_as_far_as_steps_back_did_until_something_is_played(table, dealer, ann, staked):
    for _ in range(4):
        table.wager(ann, 1, "PUSH")
    before = table.game.scene
    for _ in range(9):
        dealer.undo(step="BACK")
    assert table.scene is None
    dealer.prepare_scene(title="The roof")
    for _ in range(9):
        dealer.undo(step="FORWARD")
    assert (table.scene, plans(table)) == (before, [("The roof", None)])

    dealer.undo(step="BACK")
    dealer.end_scene()
    with table.refuses("NOTHING_TO_UNDO"):
        dealer.undo(step="FORWARD")


def test_an_opened_scene_goes_back_to_its_place_in_the_list_and_comes_out_again_as_edited(table, dealer):
    first, second = (dealer.prepare_scene(title=title, notes="Old").created_id for title in ("Gate", "Roof"))
    dealer.open_prepared_scene(preparedSceneId=first)
    dealer.remove_prepared_scene(preparedSceneId=second)
    dealer.prepare_scene(title="Vault")
    dealer.undo(step="BACK")
    assert plans(table) == [("Gate", "Old"), ("Vault", None)]
    dealer.edit_prepared_scene(preparedSceneId=first, notes="New")
    dealer.undo(step="FORWARD")
    assert (plans(table), table.game.preparation.on_table.notes) == ([("Vault", None)], "New")


def test_a_prepared_scene_loses_and_regains_its_stack_with_the_stack_itself(table, dealer):
    stack = dealer.add_stack(name="Escape", chips=4).created_id
    dealer.prepare_scene(title="The roof", stackId=stack)
    for step, held in (("BACK", None), ("FORWARD", stack)):
        dealer.undo(step=step)
        assert table.game.preparation.scenes[0].stack_id == held


def test_a_plain_undo_after_a_step_loses_no_preparation_out_of_turn(table, dealer, staked):
    dealer.prepare_scene(title="The roof")
    dealer.undo(step="BACK")
    dealer.undo()
    assert (table.scene.stakes, plans(table)) == (8, [("The roof", None)])


def test_a_step_takes_no_move_id(table, dealer, staked):
    with table.refuses("INVALID_INPUT"):
        dealer.undo(step="BACK", moveId=table.plays[-1].move_id)
