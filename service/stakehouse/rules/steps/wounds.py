"""Hurting and mending characters, and death."""

from stakehouse.rules.base import limits
from stakehouse.rules.base.prose import saying, spoken
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.context import MoveContext
from stakehouse.rules.state.actors import Player, PlayerStatus
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.injuries import Injury, InjuryLevel, Limb
from stakehouse.rules.steps import checks
from stakehouse.rules.steps.endings import review_team


def set_level(
    context: MoveContext, player: Player, limb: Limb, level: InjuryLevel, note: str | None = None
) -> None:
    injury = player.injury(limb)
    if not injury:
        injury = Injury(limb, level)
        player.injuries.append(injury)
    kind = Kind.MENDED if level.steps < injury.level.steps else Kind.INJURED
    injury.level = level
    if note:
        injury.notes = [*injury.notes, note][-limits.INJURY_NOTES :]
    if level is InjuryLevel.FRESH:
        player.injuries.remove(injury)
    verb = "are" if limb in (Limb.AIRWAYS, Limb.GUTS) else "is"
    state = f"mended to {spoken(level)}" if kind is Kind.MENDED else spoken(level)
    summary = saying(f"{player.name}'s {spoken(limb)} {verb} {state}", note)
    context.tell(kind, summary, player, limb=limb, level=level)


def require_limb(player: Player, limb: Limb) -> InjuryLevel:
    level = player.level(limb)
    if level is InjuryLevel.LOST:
        raise Refusal(Code.LIMB_LOST, f"{player.name} has lost their {spoken(limb)}. Choose another limb.")
    return level


def injure(context: MoveContext, player: Player, limb: Limb, note: str | None) -> None:
    set_level(context, player, limb, require_limb(player, limb).shifted(1), note)


def mend(context: MoveContext, player: Player, limb: Limb) -> None:
    level = require_limb(player, limb)
    if level is InjuryLevel.FRESH:
        raise Refusal(
            Code.INVALID_INPUT, f"{player.name} has no injury there. Choose a scuffed or broken limb."
        )
    set_level(context, player, limb, level.shifted(-1))


def bury(context: MoveContext) -> None:
    """Kill whoever has just lost a vital limb. It runs once, after all of a move's injuries have landed."""
    dying = [p for p in context.game.players if p.mortally_hurt and p.status is not PlayerStatus.DEAD]
    for player in dying:
        checks.free_to_leave(context.game, player)
        player.status = PlayerStatus.DEAD
        context.tell(Kind.CHARACTER_DIED, f"{player.name}'s character dies.", player)
    if dying:
        review_team(context, may_felt=True)
