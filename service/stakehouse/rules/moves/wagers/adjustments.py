"""The dealer's corrections to a pile of chips."""

from typing import Annotated

from stakehouse.rules.base.amounts import Delta, TextOrBlank
from stakehouse.rules.base.prose import saying
from stakehouse.rules.base.refusals import about
from stakehouse.rules.base.shapes import ActorId, StackId, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import DealerMove
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.scenes import Scene
from stakehouse.rules.steps import checks, piles
from stakehouse.rules.steps.endings import review_team

Change = Annotated[Delta, doc("Chips to add, or if negative to take away.")]
Reason = Annotated[TextOrBlank | None, doc("Why, for the log.")]


class AdjustStakes(DealerMove):
    """Change the stakes of an ACTIVE scene between actions. Zero clears the scene."""

    delta: Change
    reason: Reason = None

    @classmethod
    def allowed(cls, game: Game) -> Scene:
        scene = checks.active_wager(game)
        checks.no_open_action(game)
        return scene

    def apply(self, context: MoveContext) -> None:
        scene = self.allowed(context.game)
        with about("delta"):
            piles.change_stakes(context, scene, self.delta, self.reason)


class AdjustStack(DealerMove, kw_only=True):
    """Add chips to a stack, or take some off."""

    stack_id: Annotated[StackId | None, doc("Which stack. Without it, the scene's, or the only one.")] = None
    delta: Change
    reason: Reason = None

    @classmethod
    def allowed(cls, game: Game) -> None:
        checks.some(game.stacks, "stack")

    def apply(self, context: MoveContext) -> None:
        game = context.game
        named = game.stack(self.stack_id) if self.stack_id else None
        stack = named or game.scene_stack or checks.only_stack(game)
        with about("delta"):
            piles.change_stack(context, stack, self.delta, self.reason)


class AdjustEffort(DealerMove):
    """Give a player effort, or take some away. This can felt the team."""

    actor_id: Annotated[ActorId, doc("Which player.")]
    delta: Change
    reason: Reason = None

    @classmethod
    def allowed(cls, game: Game) -> None:
        checks.some(game.players, "player")

    def apply(self, context: MoveContext) -> None:
        player = context.game.player(self.actor_id)
        context.actor_id = player.id
        change = f"{'loses' if self.delta < 0 else 'gains'} {abs(self.delta)} effort"
        summary = saying(f"{player.name} {change} and has {player.effort + self.delta}", self.reason)
        with about("delta"):
            context.change_effort(player, self.delta, Kind.EFFORT_ADJUSTED, summary)
        review_team(context, may_felt=True)
