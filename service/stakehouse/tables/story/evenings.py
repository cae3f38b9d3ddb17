"""An evening as it stood when it ended."""

from itertools import count

from msgspec import structs

from stakehouse.rules.state.account import Category
from stakehouse.rules.state.conflicts import Cliffhanger
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.periods import Attendee, Evening
from stakehouse.rules.state.scenes import Scene, SceneKind, SceneStatus
from stakehouse.rules.steps.counting import count_events
from stakehouse.store.records import Entry
from stakehouse.tables.story.history import History, require_evening
from stakehouse.tables.views.projection import Projection
from stakehouse.tables.views.shapes import SessionView

LEAVING_IN_1_1 = " leaves the table."


async def evening_of(history: History, projection: Projection, number: int) -> Evening | None:
    """None for one that 1.0 played."""
    view, campaign = projection.view, projection.campaign
    require_evening(view, number)
    evening = projection.evening
    if number != view.play_session:
        evening = (
            await history.past_evening(view, number) if campaign and number >= campaign.play_session else None
        )
    return await _recounted(history, view, evening) if evening and evening.period.from_format_2 else evening


def as_it_stood(scene: Scene, evening: int, stakes: int | None) -> Scene:
    """For an evening that kept no copy of the scene that it ended on."""
    if scene.last_play_session <= evening:
        if (told := scene.cliffhanger) and (told.play_session or 0) > evening:
            return structs.replace(scene, cliffhanger=Cliffhanger(told.id, scene.id, told.narrator_id))
        return scene
    gathering = scene.kind is SceneKind.WAGER and not stakes
    conflict = scene.conflict and structs.replace(
        scene.conflict, sides=[structs.replace(side, won=None) for side in scene.conflict.sides]
    )
    return structs.replace(
        scene,
        last_play_session=evening,
        status=SceneStatus.GATHERING if gathering else SceneStatus.ACTIVE,
        outcome=None,
        stakes=stakes,
        conflict=conflict,
        cliffhanger=None,
    )


async def _recounted(history: History, view: SessionView, evening: Evening) -> Evening:
    """Release 1.1 counted no saves or conflicts, forgot who was removed, and kept no scene."""
    period = structs.replace(evening.period, tallies=[], departed=[], from_format_2=False)
    entries = await history.told(view, evening.versions)
    scenes: dict[str | None, Scene | None] = {None: None}
    known = {each.player_id: each for each in evening.period.departed}
    for move in (entry.move for entry in entries):
        if move.scene_id not in scenes:
            scenes[move.scene_id] = await history.scene(view, move.scene_id or "")
        count_events([period], move.events, scenes[move.scene_id])
        for event in move.events:
            if event.kind == Kind.PLAYER_REMOVED and (id := event.actor_id):
                period.note_departure(
                    known.get(id) or Attendee(id, event.summary.removesuffix(LEAVING_IN_1_1), 0)
                )

    seats = {player.id: player.seat_number for player in view.players}
    free = (number for number in count(1) if number not in seats.values())
    for each in (*evening.attendees, *period.departed):
        each.seat_number = each.seat_number or seats.get(each.player_id) or next(free)
    played = [entry.move.scene_id for entry in entries if entry.past.category is Category.PLAY]
    scene = evening.scene or (scenes[played[-1]] if played else None)
    if scene and not evening.scene:
        scene = as_it_stood(
            scene, period.play_session, await _closing_stakes(history, view, evening, entries)
        )
    return structs.replace(evening, period=period, scene=scene)


async def _closing_stakes(
    history: History, view: SessionView, evening: Evening, entries: list[Entry]
) -> int | None:
    if changes := [entry.stakes for entry in entries if entry.stakes]:
        return changes[-1].stakes
    # They did not change that evening, so the next change tells what they were.
    later = await history.entries(view, range(evening.last_version + 1, view.version + 1)[:1_000])
    return next(
        (entry.stakes.previous_stakes for entry in later if entry.stakes),
        view.scene.stakes if view.scene else None,
    )
