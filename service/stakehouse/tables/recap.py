"""Where the story stands, for the start of the next evening."""

from typing import Annotated

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import ActorId, Shape, doc
from stakehouse.rules.state.actors import Epiphany
from stakehouse.rules.state.conflicts import Cliffhanger
from stakehouse.rules.state.scenes import Scene
from stakehouse.tables.history import PAGE_LIMIT, History
from stakehouse.tables.views import ActorView, PlayerView, SessionView, StackView


class HeldEpiphany(Shape):
    """An unspent epiphany, and whose sheet it is on."""

    actor_id: Annotated[ActorId, doc("Who holds it.")]
    epiphany: Annotated[Epiphany, doc("The epiphany.")]


class Recap(Shape):
    """One play session's scenes, and where things stand now."""

    play_session: Annotated[int, doc("The play session that it tells of.")]
    scenes: Annotated[
        list[Scene], doc("Its scenes, oldest first, each with its outcome. The last 200 at most.")
    ]
    stacks: Annotated[list[StackView], doc("The stacks.")]
    injured_players: Annotated[list[PlayerView], doc("The players who have injuries.")]
    epiphanies: Annotated[list[HeldEpiphany], doc("Every unspent epiphany.")]
    open_cliffhangers: Annotated[list[Cliffhanger], doc("Cliffhangers that no scene has followed yet.")]


def _last_played(view: SessionView) -> int:
    """The same evening, whether or not the dealer has begun the next one yet."""
    if not view.scene:
        return view.play_session
    if view.scene.in_progress:
        return max(view.scene.play_session, view.play_session - 1)
    return view.scene.last_play_session


async def _scenes_of(history: History, view: SessionView, evening: int) -> list[Scene]:
    """Scenes lie in the order of their evenings, so the last of this one is found by halving."""
    if not view.scene:
        return []
    last, too_late = 0, view.scene.number
    if view.scene.play_session <= evening:
        last = view.scene.number
    while too_late - last > 1:
        middle = (last + too_late) // 2
        found = await history.numbered(view, range(middle, middle + 1))
        last, too_late = (middle, too_late) if found and found[0].play_session <= evening else (last, middle)
    scenes = await history.numbered(view, range(max(1, last + 1 - PAGE_LIMIT), last + 1))
    return [scene for scene in scenes if scene.last_play_session >= evening]


async def recap(history: History, view: SessionView, play_session: int | None = None) -> Recap:
    evening = _last_played(view) if play_session is None else play_session
    if not 1 <= evening <= view.play_session:
        raise Refusal(Code.INVALID_INPUT, f"`playSession` must be 1 to {view.play_session}.", "playSession")
    actors: list[ActorView | PlayerView] = [*view.players, *view.obstacles]
    return Recap(
        evening,
        await _scenes_of(history, view, evening),
        view.stacks,
        [player for player in view.players if player.injuries],
        [HeldEpiphany(actor.id, epiphany) for actor in actors for epiphany in actor.epiphanies],
        view.open_cliffhangers,
    )
