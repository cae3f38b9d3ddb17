"""The dealer's running of a wager scene."""

from typing import Annotated

from stakehouse.rules.base.amounts import Name, TextOrBlank
from stakehouse.rules.base.prose import saying
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import DealerMove
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.scenes import Scene, SceneKind, SceneOutcome, SceneStatus
from stakehouse.rules.steps import checks
from stakehouse.rules.steps.endings import end_scene
from stakehouse.rules.steps.openings import Follows, open_scene
from stakehouse.rules.steps.staking import StakesInput, place_stakes, require_effort_to_stake


class OpenScene(DealerMove):
    """Open a wager scene. With `stakes` it is ACTIVE at once; without, the team gathers information."""

    title: Annotated[Name, doc("What the scene is called.")]
    goal: Annotated[TextOrBlank | None, doc("What the team is trying to achieve.")] = None
    stakes: Annotated[StakesInput | None, doc("The stakes to place now, which needs a goal.")] = None
    follows_cliffhanger_id: Follows = None

    @classmethod
    def allowed(cls, game: Game) -> None:
        checks.no_scene_in_progress(game)

    def apply(self, context: MoveContext) -> None:
        if self.stakes:
            self.stakes.look_up(context.game)
        scene = open_scene(context, SceneKind.WAGER, self.title, self.goal, self.follows_cliffhanger_id)
        if self.stakes:
            place_stakes(context, scene, self.stakes)


class SetStakes(DealerMove):
    """Place the stakes on a scene that is GATHERING, so that bets can begin."""

    stakes: Annotated[StakesInput, doc("Where the stakes come from.")]
    goal: Annotated[TextOrBlank | None, doc("The goal, if the scene has none yet or it has changed.")] = None

    @classmethod
    def allowed(cls, game: Game) -> Scene:
        scene = checks.unfinished_scene(game)
        if scene.status is not SceneStatus.GATHERING:
            raise Refusal(
                Code.WRONG_PHASE, "This scene is past placing stakes. Adjust them, or open another."
            )
        require_effort_to_stake(game)
        return scene

    def apply(self, context: MoveContext) -> None:
        self.stakes.look_up(context.game)
        scene = self.allowed(context.game)
        if self.goal is not None and self.goal != scene.goal:
            scene.goal = self.goal or None
            context.tell(Kind.GOAL_SET, saying("The goal", self.goal))
        place_stakes(context, scene, self.stakes)


class EndScene(DealerMove):
    """End the scene, whatever state it is in. Open bets go back and no stack moves."""

    @classmethod
    def allowed(cls, game: Game) -> Scene:
        return checks.unfinished_scene(game)

    def apply(self, context: MoveContext) -> None:
        scene = self.allowed(context.game)
        context.tell(Kind.SCENE_ENDED, f"The dealer ends “{scene.title}”.", text=scene.title)
        end_scene(context, scene, SceneOutcome.CLOSED)
