"""The odds, against an enumeration that shares no code with them."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from stakehouse.rules.state.cards import DECK, POINTS
from stakehouse.rules.steps.odds import odds_of
from tests.support.rules_table import Table, copy_of

FRESH = [min(rank, 10) for rank in range(1, 14)] * 4


def best(cards):
    totals = {sum(cards) + 10 * high for high in range(cards.count(1) + 1)}
    return max((total for total in totals if total <= 21), default=min(totals))


def each_next(deck):
    deck = deck or FRESH
    for card, copies in Counter(deck).items():
        rest = list(deck)
        rest.remove(card)
        yield card, Fraction(copies, len(deck)), rest


def every_way(dealer, deck, chance):
    if best(dealer) >= 17:
        yield dealer, chance
    else:
        for card, then, rest in each_next(deck):
            yield from every_way([*dealer, card], rest, chance * then)


def strength(cards):
    return 0 if best(cards) > 21 else 22 if sorted(cards) == [1, 10] else best(cards)


def enumerated(game):
    """From what only the server knows: the cards that are left, and which deck the hole card came from."""
    action = game.open_action
    hands = {bet.actor_id: [POINTS[card.rank] for card in bet.hand.cards] for bet in action.bets}
    deck, hole = [POINTS[DECK[place].rank] for place in game.deck], POINTS[game.hole_card.rank]
    drawn = 2 + sum(map(len, hands.values()))
    same_deck = (drawn - 1) // 52 == 2 * len(hands) // 52
    holes = list(each_next([*deck, hole])) if same_deck else [(hole, 1, deck)]
    up_card = POINTS[action.dealer_hand.cards[1].rank]
    dealers = Counter()
    for card, chance, rest in holes:
        for dealer, then in every_way([up_card, card], rest, chance):
            dealers[strength(dealer)] += then

    turn = list(hands).index(action.turn_actor_id)
    for seat, hand in enumerate(hands.values()):
        win = sum(chance for dealer, chance in dealers.items() if strength(hand) > dealer)
        push = dealers[strength(hand)] if strength(hand) else 0
        busts = [
            c * then for _, c, rest in holes for card, then, _ in each_next(rest) if best([*hand, card]) > 21
        ]
        yield win, push, 1 - win - push, sum(busts) if seat >= turn and best(hand) < 21 else 0


def hands_in_play(players, seed):
    """Every state of one action, in which the players hit or stand at random."""
    table, chance = Table(*map(str, range(players)), seed=seed), Random(seed)
    table.stake()
    for seat in table.seats:
        seat.place_bet(chips=1)
    table.dealer.deal()
    while table.scene.action.turn_actor_id:
        yield table.game
        table.dealer.play_hand(play=chance.choice(["HIT", "STAND"]))


# From about 18 players the deck runs out: as the dealer draws, during the hits, or in the deal itself.
@pytest.mark.parametrize(
    ("players", "actions"), [(1, 8), (4, 4), (19, 1), (24, 1), (25, 1), (26, 1), (32, 1)]
)
def test_the_odds_are_those_of_an_enumeration(players, actions):
    games = [game for seed in range(actions) for game in hands_in_play(players, seed + players)]
    for game in games[:: 1 + len(games) // 12]:
        found = [(odds.win, odds.push, odds.loss, odds.bust) for odds in odds_of(game)]
        assert found == [pytest.approx(tuple(map(float, row)), abs=1e-11) for row in enumerated(game)]
    assert games


def test_they_are_the_same_whatever_the_hole_card_and_the_deck():
    game = next(hands_in_play(3, seed=1))
    for place in range(len(game.deck)):
        other = copy_of(game)
        other.hole_card, other.deck[place] = DECK[game.deck[place]], DECK.index(game.hole_card)
        Random(place).shuffle(other.deck)
        assert odds_of(other) == odds_of(game)


def test_a_blackjack_is_certain_unless_the_dealer_may_have_one_and_a_bust_is_lost(
    table, dealer, ann, bob, staked
):
    cy = table.join("Cy")
    for seat in (cy, bob, ann):
        seat.place_bet(chips=1)
    assert odds_of(table.game) == []
    table.deal("A K 10 6 2 3 9 5 Q")
    bob.play_hand(play="HIT")
    assert [(odds.actor_id, odds.win, odds.loss, odds.bust) for odds in odds_of(table.game)[:2]] == [
        (ann.id, 1, 0, 0),
        (bob.id, 0, 1, 0),
    ]
    cy.play_hand(play="STAND")
    assert odds_of(table.game) == []
