"""Burnout pools, and the epiphanies that come out of them."""

from stakehouse.rules.base import limits
from stakehouse.rules.context import MoveContext
from stakehouse.rules.state.actors import Actor, Epiphany
from stakehouse.rules.state.conflicts import Member
from stakehouse.rules.state.dice import Die, notation
from stakehouse.rules.state.events import Kind


def written(dice: list[Die]) -> str:
    return notation(die.sides for die in dice)


def burn_out(context: MoveContext, member: Member, dice: list[Die]) -> None:
    """Move dice from a hand to its pool. A full pool spills, since a Stand must always be possible."""
    actor = context.game.actor(member.actor_id)
    member.hand = [die for die in member.hand if die not in dice]
    blank = [Die(die.die_id, die.sides) for die in dice]
    room = limits.DICE - len(actor.burnout)
    if burned := blank[:room]:
        actor.burnout += burned
        context.tell(Kind.DICE_BURNED_OUT, f"{actor.name} burns out {written(burned)}.", actor, dice=burned)
    if spilled := blank[room:]:
        summary = f"{actor.name}'s Burnout pool is full, so {written(spilled)} leaves play."
        context.tell(Kind.DICE_DISCARDED, summary, actor, dice=spilled)


def empty_pool(context: MoveContext, actor: Actor) -> None:
    if pool := actor.burnout:
        actor.burnout = []
        context.tell(Kind.DICE_DISCARDED, f"{actor.name}'s Burnout pool is emptied.", actor, dice=pool)


def require_room_for_epiphany(actor: Actor) -> None:
    limits.require_room(actor.epiphanies, limits.EPIPHANIES, "epiphanies on a sheet")


def keep_epiphany(context: MoveContext, actor: Actor, die: Die, scene_id: str) -> None:
    require_room_for_epiphany(actor)
    actor.epiphanies.append(Epiphany(context.new_id("epiphany"), die.sides, scene_id))
    context.tell(
        Kind.EPIPHANY_KEPT, f"{actor.name} has an epiphany, and keeps a d{die.sides}.", actor, dice=[die]
    )
