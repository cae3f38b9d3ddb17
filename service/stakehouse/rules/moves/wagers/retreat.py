"""Retreating from a wager scene, by the dealer's word or by the team's vote."""

from typing import Annotated

from stakehouse.rules.base.amounts import TextOrBlank
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import ActorMove
from stakehouse.rules.state.actions import ActionStatus
from stakehouse.rules.state.actors import Actor
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.scenes import Scene
from stakehouse.rules.state.tokens import Role
from stakehouse.rules.steps import checks, endings


def _not_revealed(scene: Scene) -> None:
    if scene.action and scene.action.status is ActionStatus.REVEALED:
        raise Refusal(Code.EXCHANGE_OPEN, "The hands are shown. The dealer settles them first.")


class Retreat(ActorMove):
    """Leave a scene that still has stakes, at a cost to its stack.

    The dealer's token without `actorId`, or `forTeam` from a player who may deal, retreats at once.
    Anything else is a vote, and the team retreats when everyone still in the scene has voted.
    """

    for_team: Annotated[bool, doc("From a player who may deal: retreat at once, with no vote.")] = False
    narration: Annotated[TextOrBlank | None, doc("How they get away.")] = None

    @classmethod
    def allowed_for_team(cls, game: Game) -> Scene:
        scene = checks.active_wager(game)
        _not_revealed(scene)
        return scene

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> Scene:
        scene = checks.active_wager(game)
        if actor.id in scene.retreat_votes:
            raise Refusal(Code.WRONG_PHASE, f"{actor.name} has voted to retreat. Wait for the others.")
        checks.in_scene(scene, actor)
        _not_revealed(scene)
        return scene

    def apply(self, context: MoveContext) -> None:
        at_once = not self.actor_id if context.by.role is Role.DEALER else self.for_team and context.dealing
        if at_once:
            scene = self.allowed_for_team(context.game)
            context.narrate(self.narration)
            endings.retreat(context, scene)
        else:
            super().apply(context)

    def act(self, context: MoveContext, actor: Actor) -> None:
        self.allowed(context.game, actor).retreat_votes.append(actor.id)
        context.tell(Kind.RETREAT_VOTED, f"{actor.name} votes to retreat.", actor)
        context.narrate(self.narration, actor)
        endings.review_team(context)
