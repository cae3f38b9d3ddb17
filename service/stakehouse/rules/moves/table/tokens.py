"""Handing out tokens and taking them back."""

from typing import Annotated

from msgspec import Meta

from stakehouse.rules.base import limits
from stakehouse.rules.base.amounts import NameOrBlank
from stakehouse.rules.base.prose import spoken
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Id, PlayerId, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import Answer, By, HostMove
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game, find
from stakehouse.rules.state.tokens import Role, TokenInfo


def _whose(game: Game, token: TokenInfo) -> str:
    if token.player_id:
        return f"A token for {game.name_of(token.player_id)}"
    return f"{'An' if token.role is Role.INVITE else 'A'} {spoken(token.role)} token"


class CreateToken(HostMove):
    """Make another token, which is shown only once. The operator may too, for a dealer who lost theirs."""

    by = By.HOST_OR_OPERATOR
    returns = Answer.TOKEN

    role: Annotated[Role, doc("What it may do. Any role but OPERATOR.")]
    player_id: Annotated[PlayerId | None, doc("Whose it is. For a PLAYER token, and no other.")] = None
    label: Annotated[NameOrBlank | None, doc("A note of what it is for, seen only by the dealer.")] = None
    seats: Annotated[
        Annotated[int, Meta(ge=1, le=limits.PLAYERS)] | None,
        doc("For an INVITE: how many may join with it before it lapses. Without it, any number."),
    ] = None

    def apply(self, context: MoveContext) -> None:
        if self.role is Role.OPERATOR:
            raise Refusal(
                Code.FORBIDDEN, "The operator key is the server's own. Choose another role.", "role"
            )
        if (self.role is Role.PLAYER) != bool(self.player_id):
            raise Refusal(
                Code.INVALID_INPUT, "Give `playerId` for a PLAYER token, and for no other role.", "playerId"
            )
        if self.seats and self.role is not Role.INVITE:
            raise Refusal(Code.INVALID_INPUT, "`seats` is for an INVITE token alone.", "seats")
        player_id = context.game.player(self.player_id).id if self.player_id else None
        context.grant(self.role, player_id, self.label or None).seats_left = self.seats
        context.tell(Kind.TOKEN_CREATED, f"{_whose(context.game, context.granted[0])} is made.")


class RevokeToken(HostMove):
    """Make a token useless, and end its subscriptions. The last dealer token cannot be revoked."""

    token_id: Annotated[Id, doc("The token's id, from `Session.tokens`.")]

    def apply(self, context: MoveContext) -> None:
        token = find(context.tokens, self.token_id, "live token")
        context.tokens.remove(token)
        if not any(other.role is Role.DEALER for other in context.tokens):
            raise Refusal(
                Code.FORBIDDEN, "That is the last dealer token. Create another one first.", "tokenId"
            )
        context.tell(Kind.TOKEN_REVOKED, f"{_whose(context.game, token)} is revoked.")
