"""Keeping each player's record, from the events of each move."""

from collections.abc import Iterator, Sequence

from stakehouse.rules.context import MoveContext
from stakehouse.rules.state.actions import BetOutcome
from stakehouse.rules.state.events import Kind, MoveEvent
from stakehouse.rules.state.periods import Counts, Period
from stakehouse.rules.state.scenes import Scene, SceneKind


def begin_period(context: MoveContext, *, complete: bool) -> Period:
    return Period(context.game.play_session, context.version, context.now, complete)


def counts_of(context: MoveContext) -> Counts:
    """They begin with a session's first move, or its first since format 1."""
    game, complete = context.game, context.version == 1
    game.counts = game.counts or Counts(*[begin_period(context, complete=complete) for _ in range(2)])
    return game.counts


def keep_count(context: MoveContext) -> None:
    """The engine calls this after every move."""
    count_events(counts_of(context).periods, context.events, context.game.scene)


def count_events(periods: Sequence[Period], events: list[MoveEvent], scene: Scene | None) -> None:
    for event in events:
        for actor_id, counted in _counted(event, scene):
            if actor_id and actor_id.startswith("player"):
                for period in periods:
                    period.tally_of(actor_id).add(counted)


def _counted(event: MoveEvent, scene: Scene | None) -> Iterator[tuple[str | None, dict[str, int]]]:
    chips, wager = event.chips or 0, bool(scene and scene.kind is SceneKind.WAGER)
    sides = scene.conflict.sides if scene and scene.conflict else []
    match event.kind:
        case Kind.BET_WON if wager:
            critical = event.outcome is BetOutcome.CRITICAL
            yield event.actor_id, {"wins": 1, "criticals": critical, "chips_won": chips}
        case Kind.BET_PUSHED if wager:
            yield event.actor_id, {"pushes": 1}
        case Kind.BET_LOST:
            yield event.actor_id, {"losses": wager, "chips_lost": chips}
        case Kind.SAVE_MADE | Kind.SAVE_RETURNED:
            yield event.actor_id, {"chips_paid_for_saves": -event.effort_delta}
        case Kind.BOUGHT_IN:
            yield event.actor_id, {"buy_ins": 1}
        case Kind.SURRENDERED:
            yield event.actor_id, {"surrenders": 1, "conflicts_lost": bool(sides)}
        case Kind.CONFLICT_WON:
            winners = (member for side in sides if side.won for member in side.standing)
            yield from ((member.actor_id, {"conflicts_won": 1}) for member in winners)
