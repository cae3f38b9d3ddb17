"""Moving the dealer's chips: stacks and stakes, and what follows when one runs out."""

from typing import Annotated

from stakehouse.rules.base import limits
from stakehouse.rules.base.amounts import Name, SomeChips
from stakehouse.rules.base.prose import count, saying
from stakehouse.rules.base.shapes import Shape, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.scenes import Scene, SceneOutcome, SceneStatus
from stakehouse.rules.state.stacks import Stack, StackStatus, stack_status


class StackInput(Shape):
    """A stack to start with."""

    name: Annotated[Name, doc("What clearing the stack achieves.")]
    chips: Annotated[SomeChips, doc("Its starting size.")]


def add_stack(context: MoveContext, id: str, name: str, chips: int) -> None:
    limits.require_room(context.game.stacks, limits.STACKS, "stacks")
    context.game.stacks.append(Stack(id, name, chips, chips))
    summary = f"The stack “{name}” is set out with {count(chips, 'chip')}."
    context.tell(Kind.STACK_ADDED, summary, stack_id=id, chips=chips, stack_delta=chips, text=name)


def change_stack(context: MoveContext, stack: Stack, delta: int, reason: str | None = None) -> None:
    limits.require_pile(stack.chips + delta, f"the stack “{stack.name}”")
    before = stack_status(stack)
    stack.chips += delta
    moved = f"{'loses' if delta < 0 else 'gains'} {count(abs(delta), 'chip')}"
    summary = saying(f"The stack “{stack.name}” {moved} and holds {stack.chips}", reason)
    context.tell(Kind.STACK_CHANGED, summary, stack_id=stack.id, chips=abs(delta), stack_delta=delta)

    status = stack_status(stack)
    if status is not before and status is StackStatus.CLEARED:
        news = f"The stack “{stack.name}” is cleared!"
        context.tell(Kind.STACK_CLEARED, news, stack_id=stack.id, text=stack.name)
    if status is not before and status is StackStatus.OVERRUN:
        news = f"The stack “{stack.name}” is overrun: the team has lost."
        context.tell(Kind.STACK_OVERRUN, news, stack_id=stack.id, text=stack.name)


def progress(context: MoveContext, delta: int) -> None:
    """Move the scene's stack as far as it can go, since the end of a scene is never refused."""
    if stack := context.game.scene_stack:
        delta = max(-stack.chips, min(delta, limits.CHIPS - stack.chips))
        if delta:
            change_stack(context, stack, delta)


def change_stakes(context: MoveContext, scene: Scene, delta: int, reason: str | None = None) -> None:
    stakes = (scene.stakes or 0) + delta
    limits.require_pile(stakes, "the stakes")
    scene.stakes = stakes
    summary = saying(f"The stakes {'fall' if delta < 0 else 'rise'} by {abs(delta)} to {stakes}", reason)
    context.tell(Kind.STAKES_CHANGED, summary, chips=abs(delta), stakes_delta=delta)
    clear_at_zero(context, scene)


def clear_at_zero(context: MoveContext, scene: Scene) -> None:
    if scene.stakes == 0:
        scene.status, scene.outcome, scene.retreat_votes = SceneStatus.CLEARED, SceneOutcome.WON, []
        context.tell(Kind.SCENE_CLEARED, f"“{scene.title}” is cleared!", text=scene.title)
        progress(context, -context.game.house_rules.stack_on_clear)
