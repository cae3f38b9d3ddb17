"""Blackjack, dealt by the service. The hole card stays out of the scene and the events until the reveal."""

from enum import auto
from typing import Annotated

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Word, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import ActorMove, DealerMove
from stakehouse.rules.state.actions import Action, ActionStatus, Bet
from stakehouse.rules.state.actors import Actor, Player
from stakehouse.rules.state.cards import BLACKJACK, Hand
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game
from stakehouse.rules.steps import checks
from stakehouse.rules.steps.blackjack import DEALER_STANDS_ON, in_seat_order, outcome
from stakehouse.rules.steps.deck import draw


def _worth(hand: Hand) -> str:
    return "blackjack!" if hand.natural else f"{hand.value}, a bust." if hand.bust else f"{hand.value}."


def _pass_turn(context: MoveContext, action: Action, waiting: list[tuple[Player, Bet]]) -> None:
    due = (player.id for player, bet in waiting if bet.hand and bet.hand.value < BLACKJACK)
    action.turn_actor_id = next(due, None)
    if not action.turn_actor_id:
        _reveal(context, action)


def _reveal(context: MoveContext, action: Action) -> None:
    assert action.dealer_hand
    dealer = Hand.of([context.game.hole_card, *action.dealer_hand.shown])
    while dealer.value < DEALER_STANDS_ON:
        dealer = Hand.of([*dealer.cards, draw(context)])
    action.status, action.dealer_hand, context.game.hole_card = ActionStatus.REVEALED, dealer, None
    for bet in action.bets:
        bet.outcome = outcome(bet.hand, dealer) if bet.hand else None
    context.tell(Kind.DEALER_REVEALED, f"The dealer shows {dealer}: {_worth(dealer)}", cards=dealer.shown)


class Deal(DealerMove):
    """Deal two cards face up to each bettor, and two to the dealer, of which the first lies face down."""

    @classmethod
    def allowed(cls, game: Game) -> Action:
        return checks.bets_without_cards(game, "deal for")

    def apply(self, context: MoveContext) -> None:
        action = self.allowed(context.game)
        bettors = in_seat_order(context.game, action)
        for player, bet in bettors:
            hand = bet.hand = Hand.of([draw(context), draw(context)])
            context.tell(
                Kind.HAND_DEALT, f"{player.name} is dealt {hand}: {_worth(hand)}", player, cards=hand.shown
            )
        context.game.hole_card, up_card = draw(context), draw(context)
        action.status, action.dealer_hand = ActionStatus.PLAYING, Hand.of([None, up_card])
        context.tell(Kind.DEALER_DEALT, f"The dealer has {up_card}, and a card face down.", cards=[up_card])
        _pass_turn(context, action, bettors)


class HandPlay(Word):
    """HIT takes another card, and STAND ends the turn."""

    HIT = auto()
    STAND = auto()


class PlayHand(ActorMove):
    """On your turn, hit or stand. A bust or 21 ends the turn, and the last turn shows the dealer's hand."""

    play: Annotated[HandPlay, doc("Hit or stand.")]

    @classmethod
    def due(cls, game: Game) -> str:
        action = game.open_action
        if not action or not action.turn_actor_id:
            raise Refusal(Code.WRONG_PHASE, "No hands are being played. Wait for the dealer.")
        return action.turn_actor_id

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> Action:
        due, scene = cls.due(game), game.scene
        assert scene
        assert scene.action
        checks.in_scene(scene, actor)
        if due != actor.id:
            raise Refusal(Code.NOT_YOUR_TURN, f"It is {game.name_of(due)}'s turn. Wait for yours.")
        return scene.action

    def act(self, context: MoveContext, actor: Actor) -> None:
        action = self.allowed(context.game, actor)
        bettors = in_seat_order(context.game, action)
        seat = [player.id for player, _ in bettors].index(actor.id)
        bet = bettors[seat][1]
        assert bet.hand
        if self.play is HandPlay.HIT:
            card = draw(context)
            bet.hand = Hand.of([*bet.hand.cards, card])
            context.tell(
                Kind.HAND_HIT, f"{actor.name} hits and gets {card}: {_worth(bet.hand)}", actor, cards=[card]
            )
            _pass_turn(context, action, bettors[seat:])
        else:
            context.tell(Kind.HAND_STOOD, f"{actor.name} stands on {bet.hand.value}.", actor)
            _pass_turn(context, action, bettors[seat + 1 :])
