"""Whose moment it is in a conflict."""

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.state.actors import Actor
from stakehouse.rules.state.conflicts import Conflict, Member
from stakehouse.rules.state.game import Game
from stakehouse.rules.steps import checks


def active_conflict(game: Game) -> Conflict:
    if conflict := game.active_conflict:
        return conflict
    raise Refusal(Code.WRONG_PHASE, "No conflict is under way. The dealer opens one first.")


def member_of(conflict: Conflict, actor: Actor) -> Member:
    if member := conflict.member(actor.id):
        return member
    raise Refusal(Code.OUT_OF_SCENE, f"{actor.name} is on neither side of this conflict.")


def still_in(game: Game, actor: Actor) -> tuple[Conflict, Member]:
    conflict = active_conflict(game)
    checks.not_surrendered(checks.unfinished_scene(game), actor)
    return conflict, member_of(conflict, actor)


def between_exchanges(game: Game, conflict: Conflict) -> None:
    if conflict.challenge:
        target = game.name_of(conflict.challenge.target_id)
        raise Refusal(Code.EXCHANGE_OPEN, f"A Challenge is open. {target} must take the Stand first.")


def require_turn(game: Game, conflict: Conflict, actor: Actor) -> None:
    if (due := conflict.due_id or "") != actor.id:
        doing = "take the Stand" if conflict.challenge else "Challenge"
        raise Refusal(Code.NOT_YOUR_TURN, f"It is {game.name_of(due)}'s turn to {doing}. Wait for yours.")
