"""How hands are judged, and in what order they are played."""

from stakehouse.rules.state.actions import Action, Bet, BetOutcome
from stakehouse.rules.state.actors import Player
from stakehouse.rules.state.cards import Hand
from stakehouse.rules.state.game import Game

DEALER_STANDS_ON = 17


def outcome(hand: Hand, dealer: Hand) -> BetOutcome:
    if hand.bust:
        return BetOutcome.LOSS
    if hand.natural:
        return BetOutcome.PUSH if dealer.natural else BetOutcome.CRITICAL
    if dealer.natural:
        return BetOutcome.LOSS
    if dealer.bust or hand.value > dealer.value:
        return BetOutcome.WIN
    return BetOutcome.PUSH if hand.value == dealer.value else BetOutcome.LOSS


def in_seat_order(game: Game, action: Action) -> list[tuple[Player, Bet]]:
    return [(player, bet) for player in game.players if (bet := action.bet_of(player.id))]
