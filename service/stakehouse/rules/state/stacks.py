"""The dealer's stacks, and the pressure that turns one into stakes."""

from enum import auto
from typing import Annotated

from stakehouse.rules.base.amounts import Chips, Name, SomeChips
from stakehouse.rules.base.shapes import Id, Shape, Word, doc


class Pressure(Word):
    """How much of its stack a scene stakes: 50%, 100% or 150%."""

    LOW = auto()
    NORMAL = auto()
    HIGH = auto()


PERCENT_STAKED = {Pressure.LOW: 50, Pressure.NORMAL: 100, Pressure.HIGH: 150}


class StackStatus(Word):
    """CLEARED at zero chips. OVERRUN at twice the starting size, which means that the team has lost."""

    OPEN = auto()
    CLEARED = auto()
    OVERRUN = auto()


class Stack(Shape):
    id: Annotated[Id, doc("The stack's id.")]
    name: Annotated[Name, doc("What clearing the stack achieves.")]
    chips: Annotated[Chips, doc("The chips that it holds now.")]
    initial_chips: Annotated[SomeChips, doc("The chips that it started with.")]


def stack_status(stack: Stack) -> StackStatus:
    if stack.chips == 0:
        return StackStatus.CLEARED
    return StackStatus.OVERRUN if stack.chips >= 2 * stack.initial_chips else StackStatus.OPEN
