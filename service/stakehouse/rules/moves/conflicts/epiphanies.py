"""Keeping and spending epiphanies, and the dealer's giving and taking of them."""

from typing import Annotated

from stakehouse.rules.base import limits
from stakehouse.rules.base.amounts import Sides, TextOrBlank
from stakehouse.rules.base.prose import saying
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import ActorId, Id, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import DealerMove, MemberMove
from stakehouse.rules.state.actors import Actor, Epiphany, Player
from stakehouse.rules.state.conflicts import Member, Surrender
from stakehouse.rules.state.dice import Die
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game, find
from stakehouse.rules.state.scenes import Scene
from stakehouse.rules.steps import checks, turns
from stakehouse.rules.steps.burnout import keep_epiphany, require_room_for_epiphany


class KeepEpiphany(MemberMove):
    """After a Burnout roll with a one in it, write one such die on the sheet that was played, or decline."""

    die_id: Annotated[Id | None, doc("A die of the roll that shows a one. Without it, the first.")] = None
    decline: Annotated[bool, doc("Keep none.")] = False

    @classmethod
    def due(cls, game: Game) -> str | None:
        surrenders = game.scene.surrenders if game.scene else []
        waiting = [surrender.actor_id for surrender in surrenders if surrender.can_keep_epiphany]
        return waiting[0] if len(waiting) == 1 else None

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> tuple[Scene, Surrender]:
        surrender = game.scene.surrender_of(actor.id) if game.scene else None
        if not game.scene or not surrender or not surrender.can_keep_epiphany:
            raise Refusal(
                Code.NO_EPIPHANY, "There is no epiphany to keep. A surrender's roll gives one at most."
            )
        return game.scene, surrender

    def act(self, context: MoveContext, actor: Actor) -> None:
        if self.decline and self.die_id:
            raise Refusal(Code.INVALID_INPUT, "Name a die to keep, or decline, but not both.", "dieId")
        scene, surrender = self.allowed(context.game, actor)
        surrender.can_keep_epiphany = False
        if self.decline:
            context.tell(Kind.EPIPHANY_DECLINED, f"{actor.name} lets the epiphany pass.", actor)
            return
        ones = [
            die for die in surrender.roll if die.face == 1 and (not self.die_id or die.die_id == self.die_id)
        ]
        if not ones:
            raise Refusal(Code.NO_EPIPHANY, "That die does not show a one. Keep one that does.", "dieId")
        keep_epiphany(context, actor, ones[0], scene.id)


class SpendEpiphany(MemberMove):
    """Spend an epiphany from an earlier scene: a wild die in a conflict, a turn of the story elsewhere."""

    epiphany_id: Annotated[Id | None, doc("One of the actor's epiphanies. Without it, their only one.")] = (
        None
    )
    narration: Annotated[TextOrBlank | None, doc("What they realise.")] = None

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> tuple[list[Epiphany], Member | None]:
        scene, member = checks.unfinished_scene(game), None
        checks.not_surrendered(scene, actor)
        if scene.conflict:
            conflict, member = turns.still_in(game, actor)
            turns.require_turn(game, conflict, actor)
            limits.require_room_in_hand(member.hand, 1)
        elif isinstance(actor, Player):
            checks.on_team(actor)
        ready = [epiphany for epiphany in actor.epiphanies if epiphany.scene_id != scene.id]
        if not ready:
            raise Refusal(Code.NO_EPIPHANY, "There is no epiphany to spend. Surrendering can earn one.")
        return ready, member

    def act(self, context: MoveContext, actor: Actor) -> None:
        ready, member = self.allowed(context.game, actor)
        epiphany_id = self.epiphany_id or checks.the_only(ready, "epiphanies", "epiphanyId").id
        epiphany = next((epiphany for epiphany in ready if epiphany.id == epiphany_id), None)
        if not epiphany:
            raise Refusal(
                Code.NO_EPIPHANY,
                f"That epiphany is spent, or is not {actor.name}'s. Pick another.",
                "epiphanyId",
            )
        actor.epiphanies.remove(epiphany)
        summary, dice = f"{actor.name} spends an epiphany", []
        if member:
            dice = [Die(context.new_id("die"), epiphany.sides, wild=True)]
            member.hand += dice
            summary += f" for {dice[0]}"
        context.tell(Kind.EPIPHANY_SPENT, saying(summary, self.narration), actor, dice=dice)


class GiveEpiphany(DealerMove):
    """Write an epiphany on a sheet. It can be spent at once."""

    actor_id: Annotated[ActorId, doc("Whose sheet.")]
    sides: Annotated[Sides, doc("The sides of its die.")]

    @classmethod
    def allowed(cls, game: Game) -> None:
        checks.some([a for a in game.actors if len(a.epiphanies) < limits.EPIPHANIES], "sheet with room")

    def apply(self, context: MoveContext) -> None:
        actor = context.game.actor(self.actor_id)
        require_room_for_epiphany(actor)
        context.actor_id = actor.id
        actor.epiphanies.append(Epiphany(context.new_id("epiphany"), self.sides))
        context.tell(Kind.EPIPHANY_GIVEN, f"The dealer gives {actor.name} a d{self.sides} epiphany.", actor)


class RemoveEpiphany(DealerMove):
    """Strike an epiphany from a sheet."""

    actor_id: Annotated[ActorId, doc("Whose sheet.")]
    epiphany_id: Annotated[Id, doc("One of that actor's epiphanies.")]

    @classmethod
    def allowed(cls, game: Game) -> None:
        checks.some([actor for actor in game.actors if actor.epiphanies], "epiphany")

    def apply(self, context: MoveContext) -> None:
        actor = context.game.actor(self.actor_id)
        epiphany = find(actor.epiphanies, self.epiphany_id, "epiphany")
        context.actor_id = actor.id
        actor.epiphanies.remove(epiphany)
        context.tell(
            Kind.EPIPHANY_REMOVED, f"The dealer takes a d{epiphany.sides} epiphany from {actor.name}.", actor
        )
