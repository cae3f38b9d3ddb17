"""Who holds a key to the table. The secrets themselves never come into the rules."""

from datetime import datetime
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
    created_at: Annotated[datetime | None, doc("When it was made. Null if that was before version 1.1.")] = (
        None
    )
    seats_left: Annotated[int | None, doc("How many more may join with an INVITE. Null for any number.")] = (
        None
    )
    wants_player_id: Annotated[
        PlayerId | None, doc("The seat that its holder has asked for, until the dealer answers.")
    ] = None

    @property
    def used_up(self) -> bool:
        return self.seats_left == 0 and not self.wants_player_id
