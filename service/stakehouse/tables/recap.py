"""Where the story stands, for the start of the next evening."""

from typing import Annotated

from stakehouse.rules.base.shapes import ActorId, Shape, doc
from stakehouse.rules.state.actors import Epiphany
from stakehouse.rules.state.conflicts import Cliffhanger
from stakehouse.rules.state.scenes import Scene
from stakehouse.tables.history import PAGE_LIMIT, History, Paging
from stakehouse.tables.views import ActorView, PlayerView, SessionView, StackView


class HeldEpiphany(Shape):
    """An unspent epiphany, and whose sheet it is on."""

    actor_id: Annotated[ActorId, doc("Who holds it.")]
    epiphany: Annotated[Epiphany, doc("The epiphany.")]


class Recap(Shape):
    """The last play session's scenes, and where things stand now."""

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


async def recap(history: History, view: SessionView) -> Recap:
    evening = _last_played(view)
    latest = await history.scenes(view, Paging(last=PAGE_LIMIT))
    actors: list[ActorView | PlayerView] = [*view.players, *view.obstacles]
    return Recap(
        evening,
        [scene for scene in latest.nodes if scene.play_session <= evening <= scene.last_play_session],
        view.stacks,
        [player for player in view.players if player.injuries],
        [HeldEpiphany(actor.id, epiphany) for actor in actors for epiphany in actor.epiphanies],
        view.open_cliffhangers,
    )
