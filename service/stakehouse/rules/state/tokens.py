"""Who holds a key to the table. The secrets themselves never come into the rules."""

from enum import auto
from typing import Annotated

from stakehouse.rules.base.amounts import Name
from stakehouse.rules.base.shapes import Id, PlayerId, Shape, Word, doc


class Role(Word):
    """What a token may do. A VIEWER only reads, an INVITE only joins, and OPERATOR is the server's key."""

    OPERATOR = auto()
    DEALER = auto()
    PLAYER = auto()
    VIEWER = auto()
    INVITE = auto()


class TokenInfo(Shape):
    """A live token, without its secret."""

    id: Annotated[Id, doc("The token's id, for revoking it.")]
    role: Annotated[Role, doc("What it may do.")]
    player_id: Annotated[PlayerId | None, doc("Whose it is, for a PLAYER token.")] = None
    label: Annotated[Name | None, doc("The dealer's note of what it is for.")] = None
