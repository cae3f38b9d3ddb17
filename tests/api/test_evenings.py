"""What a campaign remembers: statistics, timelines, each scene's moves and what followed a cliffhanger."""

import pytest
import redis

from tests.support.api_table import ALL, Table, refuses
from tests.support.servers import Service
from tests.tables.exports.campaigns import download, imported

BRIEF = "move { id }"


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob")


def records(seat, evening="null"):
    counts = "name wins criticals pushes losses chipsWon chipsLost buyIns surrenders"
    found = seat.see(f"statistics(playSession: {evening}) {{ players {{ {counts} }} }}").statistics
    return {player.pop("name"): {k: n for k, n in player.items() if n} for player in found.players}


def charted(seat, evening="null"):
    found = seat.see(f"timeline(playSession: {evening}) {{ points {{ stakes effort }} }}").timeline
    return [(point.stakes, *point.effort) for point in found.points]


def test_each_evening_and_the_campaign_have_their_records_here_and_after_an_import(service, table):
    dealer, (ann, bob) = table.dealer, table.seats
    table.stake(50)
    table.wager(ann, 2, "CRITICAL")
    table.wager(bob, 6, "LOSS")
    bob.buy_in(injuries=[{"limb": limb} for limb in ("LEFT_ARM", "LEFT_LEG", "GUTS")])
    dealer.begin_play_session()
    table.wager(ann, 1, "PUSH")
    table.wager(ann, 4, "WIN")
    ann.surrender()
    dealer.end_scene()
    dealer.open_downtime()
    table.wager(ann, 1, "LOSS")
    dealer.remove_player(playerId=bob.id)

    for seat in (table.viewer, imported(service, download(dealer).content)):
        assert records(seat, 1) == {
            "Ann": {"wins": 1, "criticals": 1, "chipsWon": 3},
            "Bob": {"losses": 1, "chipsLost": 6, "buyIns": 1},
        }
        assert records(seat, 2) == {
            "Ann": {"wins": 1, "pushes": 1, "chipsWon": 4, "chipsLost": 1, "surrenders": 1}
        }
        assert records(seat) == {
            "Ann": {"wins": 2, "criticals": 1, "pushes": 1, "chipsWon": 7, "chipsLost": 1, "surrenders": 1},
            "Bob": {"losses": 1, "chipsLost": 6, "buyIns": 1},
        }
    assert download(table.viewer, "statistics").json()["complete"]
    with refuses("INVALID_INPUT", "1 to 2"):
        records(dealer, 3)


def test_a_redo_brings_back_an_evening_that_another_timeline_overwrote(table):
    ann = table.seats[0]
    table.stake(50)
    settled = table.wager(ann, 2, "WIN").move
    table.dealer.begin_play_session()
    undone = table.dealer.undo(moveId=settled.id).move
    table.dealer.settle_action(outcomes=[{"outcome": "LOSS"}])
    table.dealer.begin_play_session()
    assert (records(ann, 1)["Ann"], charted(ann, 1)[-1]) == ({"losses": 1, "chipsLost": 2}, (50, 4, 6))
    table.dealer.undo(moveId=undone.id)
    assert (records(ann, 1)["Ann"], charted(ann, 1)[-1]) == ({"wins": 1, "chipsWon": 2}, (48, 8, 6))


def test_the_timeline_follows_the_piles_between_actions_and_leaves_out_what_was_undone(table):
    ann, bob = table.seats
    table.stake(9)
    table.wager(ann, 2, "WIN")
    table.wager(bob, 5, "WIN")
    table.dealer.undo()
    table.dealer.settle_action(outcomes=[{"outcome": "LOSS"}])
    table.dealer.begin_play_session()
    table.wager(bob, 1, "WIN")
    ann.place_bet(chips=3)
    seating = [(None, None, None), (None, 6, None), (None, 6, 6)]
    assert charted(ann, 1) == [*seating, (9, 6, 6), (7, 8, 6), (7, 8, 1)]
    assert charted(ann) == [(7, 6, 6), (6, 6, 7)]


def test_a_scenes_moves_come_in_pages_of_their_own(table):
    scenes = []
    for title in "ABC":
        scenes.append(table.dealer.open_downtime(title=title).move.createdId)
        table.dealer.narrate(BRIEF, text=f"In {title}")
        table.dealer.end_scene(BRIEF)
    for scene, title in zip(scenes, "ABC", strict=True):
        first = download(table.viewer, f"log?sceneId={scene}&first=2").json()
        rest = download(table.viewer, f"log?sceneId={scene}&after={first['pageInfo']['endCursor']}").json()
        texts = [move["events"][0]["text"] for move in first["nodes"] + rest["nodes"]]
        assert texts == [title, f"In {title}", title]
        assert (first["pageInfo"]["hasPreviousPage"], rest["pageInfo"]["hasNextPage"]) == (False, False)
    with refuses("NOT_FOUND"):
        table.viewer.see('log(sceneId: "scene9_0") { nodes { id } }')


def test_a_recap_names_the_later_scene_that_took_up_a_cliffhanger(service, table):
    def sequels(seat):
        return [
            scene.title for scene in seat.see("recap(playSession: 1) { sequels { title } }").recap.sequels
        ]

    table.stake()
    for seat in table.seats:
        seat.surrender()
    [cliffhanger] = table.dealer.narrate_cliffhanger(ALL, text="The rope frays").session.openCliffhangers
    table.dealer.begin_play_session()
    table.dealer.open_downtime(title="The fall", followsCliffhangerId=cliffhanger.id)
    assert sequels(table.viewer) == sequels(imported(service, download(table.dealer).content)) == ["The fall"]
    table.dealer.undo()
    table.dealer.open_downtime(title="Tea")
    assert sequels(table.viewer) == []


def test_a_cliffhanger_told_late_belongs_to_that_evening_and_its_scene_does_not(service, table):
    def told(seat, evening):
        scene = "{ title cliffhanger { text } }"
        fields = f"scenes {scene} lateCliffhangerScene {scene} sequels {{ title }}"
        return seat.see(f"recap(playSession: {evening}) {{ {fields} }}").recap

    table.stake()
    for seat in table.seats:
        seat.surrender()
    for _ in range(2):
        table.dealer.begin_play_session()
    [cliffhanger] = table.dealer.narrate_cliffhanger(ALL, text="The rope frays").session.openCliffhangers
    assert table.viewer.see("recap { playSession }").recap.playSession == 1
    table.dealer.begin_play_session()
    table.dealer.open_downtime(title="The fall", followsCliffhangerId=cliffhanger.id)

    nothing = {"scenes": [], "lateCliffhangerScene": None, "sequels": []}
    late = {"title": "The gate", "cliffhanger": {"text": "The rope frays"}}
    for seat in (table.viewer, imported(service, download(table.dealer).content)):
        assert [told(seat, evening) for evening in (1, 2, 3, 4)] == [
            nothing | {"scenes": [{"title": "The gate", "cliffhanger": {"text": None}}]},
            nothing,
            nothing | {"lateCliffhangerScene": late, "sequels": [{"title": "The fall"}]},
            nothing | {"scenes": [{"title": "The fall", "cliffhanger": None}]},
        ]


def test_the_transcript_closes_a_chapter_with_what_lapsed_and_tells_a_new_title_from_the_old(table):
    table.stake()
    table.seats[0].place_bet(chips=1)
    table.dealer.settle_action(outcomes=[{"outcome": "LOSS"}])
    table.dealer.end_scene()
    table.dealer.open_scene(title="The door")
    table.dealer.edit_scene(title="The red door")
    table.dealer.edit_scene(goal="Knock")
    *_, first, second = download(table.dealer, "transcript").text.split("### ")
    assert "A minor complication lapses, unresolved: the " in first.strip().splitlines()[-1]
    assert [line[len("- 20:00 ") :] for line in second.splitlines()[2:]] == [
        "Scene 2 opens: “The door”.",
        "The scene “The door” is now called “The red door”.",
        "The dealer rewords “The red door”. The goal: “Knock”",
    ]


def test_the_session_says_what_undo_cannot_cross(service, table):
    def limit(seat):
        return seat.see("undoBarrier").undoBarrier

    table.stake()
    assert (limit(table.dealer), limit(imported(service, download(table.dealer).content))) == (None, "IMPORT")
    table.dealer.remove_player(playerId=table.seats[1].id)
    for _ in range(50):
        table.dealer.adjust_stakes(BRIEF, delta=1)
    assert limit(table.dealer) == "REMOVAL"
    table.dealer.undo(step="BACK")
    assert limit(table.dealer) == "REACH"


def test_an_evening_costs_no_more_to_read_or_to_play_in_a_long_campaign(own_redis):
    def traffic(evenings):
        table = Table(service, "Ann")
        for _ in range(evenings):
            table.dealer.open_scene(BRIEF, title="The gate", goal="Get in", stakes={"chips": 0})
            table.dealer.begin_play_session(BRIEF)
        for number in range(50):  # So that undo's list is as long in both.
            table.dealer.rename_session(BRIEF, name=f"{number}")
        before = store.info("stats")
        table.dealer.begin_play_session(BRIEF)
        for part in ("statistics", "timeline", "transcript", "recap"):
            download(table.viewer, f"{part}?playSession={evenings}").raise_for_status()
        download(table.viewer, "statistics").raise_for_status()
        after = store.info("stats")
        return sum(after[name] - before[name] for name in ("total_net_input_bytes", "total_net_output_bytes"))

    with Service("--redis-url", own_redis.url) as service, redis.Redis.from_url(own_redis.url) as store:
        # Finding an evening's scenes takes a read for each doubling.
        assert traffic(100) < 1.5 * traffic(10)


def test_an_evening_is_told_as_it_stood_when_it_ended(service, table):
    dealer, (ann, bob) = table.dealer, table.seats
    table.stake(6)
    table.wager(ann, 1, "WIN")
    dealer.begin_play_session()
    assert charted(ann) == [(5, 6, 6)]
    dealer.edit_scene(title="The door")
    dealer.rename_actor(actorId=ann.id, name="Anna")
    for seat in (bob, ann):
        seat.surrender()
    ann.narrate_cliffhanger(text="The rope frays")
    dealer.remove_player(playerId=ann.id)
    cy = table.join("Cy")

    for seat in (table.viewer, imported(service, download(dealer).content)):
        first, second = (download(seat, f"recap?playSession={n}").json()["scenes"][0] for n in (1, 2))
        assert [first[name] for name in ("title", "outcome", "stakes", "cliffhanger")] == [
            "The gate",
            None,
            5,
            None,
        ]
        assert (second["title"], second["cliffhanger"]["narratorName"]) == ("The door", "Anna")
        assert (list(records(seat, 1)), list(records(seat, 2))) == (["Ann", "Bob"], ["Bob", "Cy", "Anna"])
        headings = [line for line in download(seat, "transcript").text.splitlines() if line.startswith("###")]
        assert headings == ["### The gate", "### The door (continued)"]
    assert (bob.player.seatNumber, cy.player.seatNumber) == (2, 3)


def test_a_latecomer_is_charted_from_when_they_came_though_a_step_back_crossed_it(table):
    table.stake(9)
    table.seats[0].place_bet(chips=1)
    table.join("Cy")
    table.dealer.undo(step="BACK")
    assert charted(table.dealer)[-2:] == [(9, 6, 6, None), (9, 6, 6, 6)]


def test_streams_and_repeats_say_what_stands_taken_back(table):
    start, key = table.cursor, "a-key-for-this-one-bet"
    table.stake(9)
    bet = table.seats[0].place_bet(chips=1, idempotencyKey=key).move
    undo = table.dealer.undo(step="BACK").move
    assert (bet.undone, undo.takesBack, undo.concerns, undo.inStory) == (
        False,
        [bet.version],
        ["BET_PLACED"],
        True,
    )
    assert table.seats[0].place_bet(chips=1, idempotencyKey=key).move.undone
    with table.viewer.subscribe("moveMade", "undone putsBack", after=start) as feed:
        assert [move.undone for move in feed.take(3)] == [False, True, False]
        table.dealer.undo(step="FORWARD")
        assert feed.next().putsBack == [bet.version]
