"""The team's position, and the trouble that an action raises."""

from typing import Annotated

from stakehouse.rules.base.amounts import Delta, TextOrBlank
from stakehouse.rules.base.prose import saying, series, spoken
from stakehouse.rules.base.refusals import Code, Refusal, about
from stakehouse.rules.base.shapes import ActorId, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import DealerMove
from stakehouse.rules.moves.wagers.adjustments import AdjustStakes
from stakehouse.rules.moves.wagers.characters import InjuryInput
from stakehouse.rules.state.actions import (
    Action,
    BetOutcome,
    Complication,
    Position,
    Severity,
    SuggestedInjury,
)
from stakehouse.rules.state.actors import Player
from stakehouse.rules.state.cards import Card, Rank, Suit
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.injuries import VITAL, InjuryLevel, Limb
from stakehouse.rules.state.scenes import Scene, SceneKind
from stakehouse.rules.steps import checks, piles
from stakehouse.rules.steps.deck import draw
from stakehouse.rules.steps.wounds import bury, injure

SUGGESTIONS = {
    (Severity.MINOR, Suit.CLUBS): "A lost opportunity{for_whom}.",
    (Severity.MINOR, Suit.DIAMONDS): "An injury to a limb that is not vital{for_whom}.",
    (Severity.MINOR, Suit.HEARTS): "An injury to a vital limb{for_whom}.",
    (Severity.MINOR, Suit.SPADES): "Danger closes in, with a chip on the stack.",
    (Severity.SEVERE, Suit.CLUBS): "An opportunity lost to the whole team.",
    (Severity.SEVERE, Suit.DIAMONDS): "Two injuries to limbs that are not vital{for_whom}.",
    (Severity.SEVERE, Suit.HEARTS): "Two injuries to vital limbs{for_whom}.",
    (Severity.SEVERE, Suit.SPADES): "Danger closes in, with two chips on the stack.",
}
NEAR_MISS = "A near miss: nobody failed, so nobody is hurt."
LIMBS = {
    Suit.DIAMONDS: [limb for limb in Limb if limb not in VITAL],
    Suit.HEARTS: [limb for limb in Limb if limb in VITAL],
}


def draw_complication(context: MoveContext, scene: Scene, action: Action) -> Complication | None:
    outcomes = {BetOutcome.WIN if bet.save else bet.outcome for bet in action.bets}
    unsafe = scene.position is Position.UNSAFE
    severe = unsafe and BetOutcome.LOSS in outcomes
    if not severe and (BetOutcome.WIN if unsafe else BetOutcome.LOSS) not in outcomes:
        return None
    severity, times = (Severity.SEVERE, 2) if severe else (Severity.MINOR, 1)
    card, game = draw(context), context.game
    failed = [
        game.player(bet.actor_id) for bet in action.bets if bet.outcome is BetOutcome.LOSS and not bet.save
    ]
    for_whom = f", for {series(player.name for player in failed)}" if failed else ""
    suggestion = NEAR_MISS if card.suit in LIMBS and not failed else SUGGESTIONS[severity, card.suit]
    return Complication(
        context.new_id("complication"),
        severity,
        card,
        suggestion.format(for_whom=for_whom),
        suggested_injuries=[
            SuggestedInjury(player.id, limb) for player in failed for limb in _limbs_for(player, card)[:times]
        ],
        suggested_stack_delta=times if card.suit is Suit.SPADES and game.scene_stack else 0,
    )


def _limbs_for(player: Player, card: Card) -> list[Limb]:
    """The card's rank picks among them, so that the same arm is not always hurt. None would be lost."""
    limbs = [limb for limb in LIMBS.get(card.suit, []) if player.level(limb).steps < InjuryLevel.BROKEN.steps]
    first = list(Rank).index(card.rank) % len(limbs) if limbs else 0
    return limbs[first:] + limbs[:first]


def end_an_items_safety(context: MoveContext, scene: Scene) -> None:
    if scene.made_safe:
        scene.position, scene.made_safe = Position.UNSAFE, False
        if scene.in_progress:
            context.tell(Kind.POSITION_SET, "The team's position is unsafe again.")


def announce(context: MoveContext, complication: Complication) -> None:
    severity, suggestion = spoken(complication.severity), complication.suggestion
    summary = f"A {severity} complication: {complication.card}. It suggests: {suggestion}"
    context.tell(Kind.COMPLICATION_RAISED, summary, cards=[complication.card])


class SetPosition(DealerMove):
    """Say whether the team is SAFE or UNSAFE, before cards are dealt. It stays so until changed."""

    position: Annotated[Position, doc("The new position.")]

    @classmethod
    def allowed(cls, game: Game) -> Scene:
        scene = game.scene
        if not scene or scene.kind is not SceneKind.WAGER or not scene.in_progress:
            raise Refusal(
                Code.WRONG_PHASE, "A position belongs to a wager scene in progress. Open one first."
            )
        checks.no_cards_out(game)
        return scene

    def apply(self, context: MoveContext) -> None:
        scene = self.allowed(context.game)
        if scene.made_safe and self.position is Position.UNSAFE:  # An item has paid for that action.
            context.tell(Kind.POSITION_SET, "The team's position is unsafe after the next action.")
            return
        scene.position, scene.made_safe = self.position, False
        context.tell(Kind.POSITION_SET, f"The team's position is {spoken(self.position)}.")


class DealtInjuryInput(InjuryInput, kw_only=True):
    """One injury that the dealer gives to a player."""

    actor_id: Annotated[ActorId, doc("Who takes it.")]


class ResolveComplication(DealerMove):
    """Say what the open complication means: any mix of words, injuries and chips, or nothing at all."""

    narration: Annotated[TextOrBlank | None, doc("What happens.")] = None
    injuries: Annotated[list[DealtInjuryInput] | None, doc("Injuries to give. These can kill.")] = None
    stakes_delta: Annotated[Delta | None, doc("A change to the stakes, as in `adjustStakes`.")] = None
    stack_delta: Annotated[Delta | None, doc("A change to the scene's stack.")] = None

    @classmethod
    def allowed(cls, game: Game) -> Complication:
        if not (complication := game.open_complication):
            raise Refusal(Code.WRONG_PHASE, "No complication is open. Use the dealer's corrections instead.")
        return complication

    def apply(self, context: MoveContext) -> None:
        game = context.game
        hurt = [(game.player(injury.actor_id), injury) for injury in self.injuries or []]
        self.allowed(game).resolved = True
        context.tell(Kind.COMPLICATION_RESOLVED, saying("The complication is resolved", self.narration))
        if self.stack_delta:
            if not game.scene_stack:
                raise Refusal(
                    Code.INVALID_INPUT, "This scene has no stack to change. Leave that out.", "stackDelta"
                )
            with about("stackDelta"):
                piles.change_stack(context, game.scene_stack, self.stack_delta)
        if self.stakes_delta:
            with about("stakesDelta"):
                piles.change_stakes(context, AdjustStakes.allowed(game), self.stakes_delta)
        for place, (player, injury) in enumerate(hurt):
            with about(f"injuries[{place}].limb"):
                injure(context, checks.living(player), injury.limb, injury.note)
        bury(context)
