"""An accepted move, and the answer that its caller gets."""

from typing import NamedTuple

from stakehouse.rules.base.shapes import Shape
from stakehouse.rules.move import Answer
from stakehouse.rules.moves import MOVES
from stakehouse.rules.state.game import find
from stakehouse.store.records import MoveRecord
from stakehouse.tables.projection import Projection
from stakehouse.tables.views import MoveResult, NewSession, NewToken, NewWebhook, Seat, SessionView

ANSWERS: dict[Answer, type[Shape]] = {
    Answer.MOVE: MoveResult,
    Answer.SEAT: Seat,
    Answer.TOKEN: NewToken,
    Answer.SESSION: NewSession,
    Answer.WEBHOOK: NewWebhook,
}


class Outcome(NamedTuple):
    move: MoveRecord
    projection: Projection
    secrets: dict[str, str]  # Of the tokens or the webhook that the move made, by id.

    @property
    def session(self) -> SessionView:
        return self.projection.view

    def answer(self) -> Shape:
        kind = MOVES[self.move.name].returns
        if kind is Answer.MOVE:
            return MoveResult(self.move, self.projection.view)
        if kind is Answer.SESSION:
            return NewSession(self.projection.view, *self.secrets.values())
        [(id, secret)] = self.secrets.items()
        if kind is Answer.WEBHOOK:
            return NewWebhook(self.move, id, secret or None)
        if kind is Answer.TOKEN:
            return NewToken(self.move, id, secret)
        view = self.projection.view
        return Seat(self.move, id, secret, view, find(view.players, self.move.created_id or "", "player"))
