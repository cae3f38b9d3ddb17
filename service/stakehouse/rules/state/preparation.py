"""Scenes that the dealer has written ahead. Only those who may deal see them."""

from typing import Annotated

from stakehouse.rules.base.amounts import Name, Text
from stakehouse.rules.base.shapes import Id, Shape, StackId, doc
from stakehouse.rules.state.stacks import Pressure


class PreparedScene(Shape):
    """A wager scene written ahead of play."""

    id: Annotated[Id, doc("The prepared scene's id.")]
    title: Annotated[Name, doc("What the scene will be called.")]
    goal: Annotated[Text | None, doc("What the team will be trying to achieve.")] = None
    stack_id: Annotated[StackId | None, doc("Where its stakes will come from. Null: the only stack.")] = None
    pressure: Annotated[Pressure, doc("The share of that stack to stake.")] = Pressure.NORMAL
    ultimate: Annotated[bool, doc("Whether it will be an ultimate encounter.")] = False
    notes: Annotated[Text | None, doc("Private notes, which stay private when the scene opens.")] = None


class Preparation(Shape):
    """What the dealer has written ahead."""

    scenes: Annotated[list[PreparedScene], doc("The scenes still to be played, in the dealer's order.")] = []
    on_table: Annotated[PreparedScene | None, doc("The one that `Session.scene` was opened from.")] = None
