"""Taking a move back."""

from typing import Annotated

from stakehouse.rules.base import limits
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Id, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import DealerMove
from stakehouse.rules.state.actors import Player
from stakehouse.rules.state.events import Kind, MoveEvent
from stakehouse.rules.state.game import Game, Undoable

HEADLINE_LENGTH = 200
UNDONE, REDONE = "Taken back: ", "Put back: "
AND_THE_REST = " So is all that followed it."
INSTEAD = " What was played instead is taken back."
NEVER_UNDONE = {Kind.PLAYER_SEATED, Kind.CAN_DEAL_SET, Kind.TOKEN_CREATED, Kind.TOKEN_REVOKED}


def headline(events: list[MoveEvent]) -> str:
    told = " ".join(event.summary for event in events)
    return told if len(told) <= HEADLINE_LENGTH else told[: HEADLINE_LENGTH - 1] + "…"


def within_reach(game: Game, move_version: int, version: int) -> bool:
    return move_version > max(game.undo_floor, version - limits.UNDO_REACH)


class Undo(DealerMove):
    """Put the game back as it was just before a move. The version still goes up and the log keeps everything.

    It reaches back 50 moves, but not across a player's removal. Seats, `canDeal` and tokens are never undone.
    """

    undo_passes_over = True

    move_id: Annotated[
        Id | None, doc("The move to go back before; naming an undo redoes. Without it, `Session.undoable`.")
    ] = None

    @classmethod
    def allowed(cls, game: Game) -> Undoable:
        if not game.undoable:
            raise Refusal(Code.NOTHING_TO_UNDO, "No recent move can be taken back. Use a correction instead.")
        return game.undoable

    def target(self, game: Game) -> str:
        """The move whose `Earlier` must be fetched before this one can be decided."""
        return self.move_id or self.allowed(game).id

    def apply(self, context: MoveContext) -> None:
        now, earlier = context.game, context.earlier
        if not earlier or not within_reach(now, earlier.version, context.version - 1):
            raise Refusal(
                Code.NOTHING_TO_UNDO,
                f"Undo reaches back {limits.UNDO_REACH} moves, and not across a removal or an import. "
                "Use a correction instead.",
            )
        game = context.game = earlier.game
        game.players += [
            Player(arrival.player_id, arrival.name, character=arrival.character, effort=arrival.effort)
            for arrival in now.arrivals[len(game.arrivals) :]
        ]
        game.arrivals = now.arrivals
        for player in game.players:
            player.can_deal = now.player(player.id).can_deal
        context.shelved = earlier.past_scenes

        moves_since = bool(now.undoable and now.undoable.version > earlier.version)
        context.tell(*_in_words(earlier.events, moves_since))


def _in_words(events: list[MoveEvent], moves_since: bool) -> tuple[Kind, str]:
    """What going back to before these events does."""
    first = events[0]
    if first.kind == Kind.UNDONE:
        return Kind.REDONE, REDONE + first.summary.removeprefix(UNDONE) + (INSTEAD if moves_since else "")
    if first.kind in NEVER_UNDONE:
        return Kind.UNDONE, f"{UNDONE}whatever was played after “{headline(events)}”"
    if first.kind == Kind.REDONE:
        told = first.summary.removeprefix(REDONE).removesuffix(INSTEAD)
    else:
        told = headline(events)
    return Kind.UNDONE, UNDONE + (told.removesuffix(AND_THE_REST) + AND_THE_REST if moves_since else told)
