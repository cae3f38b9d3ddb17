"""The eleven limbs and how badly each can be hurt."""

from enum import auto
from typing import Annotated

from stakehouse.rules.base.amounts import Text
from stakehouse.rules.base.shapes import Shape, Word, doc


class Limb(Word):
    """A part of a character that can be injured. The first five are vital: losing one kills."""

    AIRWAYS = auto()
    BLOOD = auto()
    CRANIUM = auto()
    GUTS = auto()
    SANITY = auto()
    LEFT_ARM = auto()
    RIGHT_ARM = auto()
    LEFT_LEG = auto()
    RIGHT_LEG = auto()
    LEFT_EYE = auto()
    RIGHT_EYE = auto()


VITAL = frozenset({Limb.AIRWAYS, Limb.BLOOD, Limb.CRANIUM, Limb.GUTS, Limb.SANITY})


class InjuryLevel(Word):
    """How badly a limb is hurt. Each injury raises it one level."""

    FRESH = auto()
    SCUFFED = auto()
    BROKEN = auto()
    LOST = auto()

    @property
    def steps(self) -> int:
        return LEVELS.index(self)

    def shifted(self, steps: int) -> "InjuryLevel":
        return LEVELS[self.steps + steps]


LEVELS = tuple(InjuryLevel)


class Injury(Shape):
    """A limb that is not FRESH."""

    limb: Annotated[Limb, doc("Which limb.")]
    level: Annotated[InjuryLevel, doc("How badly it is hurt.")]
    notes: Annotated[list[Text], doc("What happened to it: the latest ten notes.")] = []
