"""Where the story stands, for the start of the next evening."""

from collections.abc import Callable
from typing import Annotated

from stakehouse.rules.base.shapes import ActorId, Shape, doc
from stakehouse.rules.state.actors import Epiphany
from stakehouse.rules.state.conflicts import Cliffhanger
from stakehouse.rules.state.scenes import Scene
from stakehouse.tables.story.evenings import as_it_stood, evening_of
from stakehouse.tables.story.history import PAGE_LIMIT, History
from stakehouse.tables.views.projection import Projection
from stakehouse.tables.views.shapes import ActorView, PlayerView, SessionView, StackView


class HeldEpiphany(Shape):
    """An unspent epiphany, and whose sheet it is on."""

    actor_id: Annotated[ActorId, doc("Who holds it.")]
    epiphany: Annotated[Epiphany, doc("The epiphany.")]


class Recap(Shape):
    """One play session's scenes, and where things stand now."""

    play_session: Annotated[int, doc("The play session that it tells of.")]
    scenes: Annotated[
        list[Scene], doc("Its scenes as they stood at its end, oldest first. The last 200 at most.")
    ]
    stacks: Annotated[list[StackView], doc("The stacks.")]
    injured_players: Annotated[list[PlayerView], doc("The players who have injuries.")]
    epiphanies: Annotated[list[HeldEpiphany], doc("Every unspent epiphany.")]
    open_cliffhangers: Annotated[list[Cliffhanger], doc("Cliffhangers that no scene has followed yet.")]
    sequels: Annotated[list[Scene], doc("The scenes, of any evening, that took up its cliffhangers.")]
    late_cliffhanger_scene: Annotated[
        Scene | None,
        doc("An earlier evening's scene whose cliffhanger was told in this one."),
    ]


def _last_played(view: SessionView) -> int:
    """The same evening, whether or not the dealer has begun the next one yet."""
    if not view.scene:
        return view.play_session
    if view.scene.in_progress:
        return max(view.scene.play_session, view.play_session - 1)
    return view.scene.last_play_session


async def _first_scene(history: History, view: SessionView, reached: Callable[[Scene], bool]) -> int:
    """Scenes lie in the order of their evenings, so the number is found by halving."""
    before, first = 0, view.scene.number + 1 if view.scene else 1
    if view.scene and not reached(view.scene):
        return first
    while first - before > 1:
        middle = (before + first) // 2
        found = await history.numbered(view, range(middle, middle + 1))
        before, first = (before, middle) if not found or reached(found[0]) else (middle, first)
    return first


async def recap(history: History, projection: Projection, play_session: int | None) -> Recap:
    view = projection.view
    evening = _last_played(view) if play_session is None else play_session
    kept = await evening_of(history, projection, evening)
    start = await _first_scene(history, view, lambda scene: scene.last_play_session >= evening)
    stop = await _first_scene(history, view, lambda scene: scene.play_session > evening)
    last = view.scene if evening == view.play_session else kept and kept.scene
    scenes = [
        last if last and last.id == scene.id else as_it_stood(scene, evening, scene.initial_stakes)
        for scene in await history.numbered(view, range(start, stop)[-PAGE_LIMIT:])
    ]
    late = [
        scene
        for scene in await history.numbered(view, range(max(start - 1, 1), start))
        if scene.cliffhanger and scene.cliffhanger.play_session == evening
    ]
    actors: list[ActorView | PlayerView] = [*view.players, *view.obstacles]
    return Recap(
        evening,
        scenes,
        view.stacks,
        [player for player in view.players if player.injuries],
        [HeldEpiphany(actor.id, epiphany) for actor in actors for epiphany in actor.epiphanies],
        view.open_cliffhangers,
        await history.sequels(view, late + scenes),
        late[0] if late else None,
    )
