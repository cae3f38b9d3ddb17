import pytest

from tests.support.api_table import ALL, Table, refuses

UNCHANGED = (
    "name playSession players { id effort } stacks { chips } scenes { nodes { id title goal outcome } }"
)


@pytest.fixture
def table(service):
    return Table(service, "Ann")


def play(table, title):
    """A whole scene in one move, whose id is returned."""
    return table.dealer.open_scene("move { id }", title=title, goal="Get in", stakes={"chips": 0}).move.id


def undo(table, move_id=None):
    """The undo's id, and the scenes in its own answer."""
    result = table.dealer.undo("move { id } session { scenes { nodes { title } } }", moveId=move_id)
    assert table.viewer.see("scenes { nodes { title } }") == result.session
    return result.move.id, [scene.title for scene in result.session.scenes.nodes]


def test_undo_and_redo_cross_opened_scenes(table):
    first, second, _ = (play(table, title) for title in "ABC")
    whole = table.viewer.see(UNCHANGED)
    undone, titles = undo(table, second)
    assert (titles, table.scene.status) == (["A"], "CLEARED")
    assert undo(table, first)[1] == []
    assert undo(table, undone)[1] == ["A", "B", "C"]
    assert table.viewer.see(UNCHANGED) == whole


def test_redo_brings_back_past_scenes_that_another_timeline_overwrote(table):
    first, *_ = (play(table, title) for title in "ABCD")
    old_timeline = table.viewer.see(UNCHANGED)
    left_old, _ = undo(table, first)
    for title in "XYZ":
        play(table, title)
    new_timeline = table.viewer.see(UNCHANGED)

    for _ in range(2):
        left_new, titles = undo(table, left_old)
        assert (titles, table.viewer.see(UNCHANGED)) == (list("ABCD"), old_timeline)
        left_old, titles = undo(table, left_new)
        assert (titles, table.viewer.see(UNCHANGED)) == (list("XYZ"), new_timeline)


def test_an_undone_scene_is_gone_from_links_and_cursors_and_its_id_is_not_used_again(table):
    play(table, "A")
    gone = table.scene.id
    undo(table)
    play(table, "B")
    play(table, "C")
    log = table.viewer.see("log(last: 4) { nodes { created { ... on Scene { title } } } }").log.nodes
    assert [move.created for move in log] == [None, None, {"title": "B"}, {"title": "C"}]
    with refuses("CURSOR_UNKNOWN"):
        table.viewer.see(f'scenes(after: "{gone}") {{ nodes {{ id }} }}')


def test_the_version_goes_up_the_log_keeps_everything_and_subscribers_are_told(table):
    table.stake()
    with table.viewer.subscribe("stakesChanged") as feed:
        feed.next()
        table.dealer.adjust_stakes(delta=-3)
        table.dealer.undo()
        changes = [(c.version, c.moveName, c.previousStakes, c.stakes) for c in feed.take(2)]
    assert changes == [(4, "ADJUST_STAKES", 8, 5), (5, "UNDO", 5, 8)]
    log = table.viewer.see("log(last: 2) { nodes { events { summary } } }").log.nodes
    told = [move.events[0].summary for move in log]
    assert told == ["The stakes fall by 3 to 5.", "Taken back: The stakes fall by 3 to 5."]


def test_an_undone_moves_idempotency_key_stays_used(table):
    [ann], key = table.seats, "a key of sixteen or more"
    table.stake()
    first = ann.place_bet(chips=2, idempotencyKey=key).move
    table.dealer.undo()
    again = ann.place_bet(ALL, chips=2, idempotencyKey=key)
    assert (again.move.id, again.session.players[0].effort) == (first.id, 6)


def test_a_retried_undo_takes_back_one_move(table):
    play(table, "A")
    play(table, "B")
    for _ in range(2):
        table.dealer.undo(idempotencyKey="a key of sixteen or more")
    assert table.scene.title == "A"


def test_undo_reaches_back_fifty_moves(table):
    moves = [table.dealer.rename_session("move { id }", name=f"Name {n}").move.id for n in range(51)]
    with refuses("NOTHING_TO_UNDO"):
        table.dealer.undo(moveId=moves[0])
    assert table.dealer.undo(ALL, moveId=moves[1]).session.name == "Name 0"


def test_undo_needs_a_move_of_this_session_other_than_its_creation(table, service):
    with refuses("NOT_FOUND"):
        table.dealer.undo(moveId=Table(service, "Bob").cursor)
    with refuses("NOTHING_TO_UNDO"):
        table.dealer.undo(moveId=table.dealer.see("log { nodes { id } }").log.nodes[0].id)
