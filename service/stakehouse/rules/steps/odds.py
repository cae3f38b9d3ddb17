"""Each hand's exact chances. They are worked out from the cards on show, and so give nothing away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated

from stakehouse.rules.base.shapes import ActorId, Shape, doc
from stakehouse.rules.state.actions import WINS, BetOutcome
from stakehouse.rules.state.cards import BLACKJACK, DECK, POINTS, Card, Hand, worth
from stakehouse.rules.state.game import Game
from stakehouse.rules.steps.blackjack import DEALER_STANDS_ON, in_seat_order, outcome

Points = tuple[int, ...]  # Some cards by their points, lowest first, with an ace as 1.
# The points that the hole card may have, each with its chance and the deck that would be left.
Holes = tuple[tuple[int, float, Points], ...]


class Odds(Shape):
    """A hand's exact chances, from 0 to 1. They come from the cards on show, so every view has the same."""

    actor_id: Annotated[ActorId, doc("Whose hand.")]
    win: Annotated[float, doc("Of a win or a critical, if it stands.")]
    push: Annotated[float, doc("Of a push, if it stands.")]
    loss: Annotated[float, doc("Of a loss, if it stands.")]
    bust: Annotated[float, doc("Of a bust on one more card. 0 once its turn is over.")]


def odds_of(game: Game) -> list[Odds]:
    action = game.open_action
    if not action or not action.turn_actor_id or not action.dealer_hand:
        return []
    hands = {player.id: bet.hand for player, bet in in_seat_order(game, action) if bet.hand}
    [up_card] = action.dealer_hand.shown
    firsts = [card for hand in hands.values() for card in hand.cards[:2]]
    hits = [card for hand in hands.values() for card in hand.cards[2:]]
    holes = _holes([*firsts, None, up_card, *hits])
    endings, next_cards = _dealers_endings(POINTS[up_card.rank], holes), _next_cards(holes)

    odds, waiting = [], False
    for actor_id, hand in hands.items():
        waiting = waiting or actor_id == action.turn_actor_id
        chances: dict[BetOutcome, float] = defaultdict(float)
        for dealer, chance in endings:
            chances[outcome(hand, dealer)] += chance
        room = BLACKJACK - sum(_points(hand.shown))
        may_hit = waiting and hand.value < BLACKJACK
        bust = sum(chance for points, chance in next_cards.items() if may_hit and points > room)
        win = sum(chances[won] for won in sorted(WINS))
        odds.append(
            Odds(actor_id, *map(_tidy, (win, chances[BetOutcome.PUSH], chances[BetOutcome.LOSS], bust)))
        )
    return odds


def _tidy(chance: float) -> float:
    """So that a certainty, summed from many parts, is exactly 1."""
    return round(float(chance), 12)


def _points(cards: Iterable[Card]) -> Points:
    return tuple(sorted(POINTS[card.rank] for card in cards))


def _unseen(drawn: list[Card | None]) -> Points:
    return tuple((Counter(_points(DECK)) - Counter(_points(filter(None, drawn)))).elements())


def _draws(deck: Points) -> Iterator[tuple[int, float, Points]]:
    """What the next card may be, with its chance and what it leaves. After the last comes a new deck."""
    deck = deck or _points(DECK)
    for points, copies in Counter(deck).items():
        place = deck.index(points)
        yield points, copies / len(deck), deck[:place] + deck[place + 1 :]


def _holes(drawn: list[Card | None]) -> Holes:
    """The cards are in the order drawn. A large table can use up a deck, with the hole card in it."""
    decks = [drawn[start : start + len(DECK)] for start in range(0, len(drawn), len(DECK))]
    own = next(deck for deck in decks if None in deck)
    return tuple(
        (points, chance, left if own is decks[-1] else _unseen(decks[-1]))
        for points, chance, left in _draws(_unseen(own))
    )


def _next_cards(holes: Holes) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for _, chance, deck in holes:
        for points, then, _ in _draws(deck):
            chances[points] += chance * then
    return chances


@lru_cache(maxsize=256)  # A player who stands changes none of this.
def _dealers_endings(up_card: int, holes: Holes) -> list[tuple[Hand, float]]:
    """Hands that hold the same cards are merged, whatever their order, so there are only a few hundred."""
    drawing = {((up_card + hole, 1 in (up_card, hole)), deck): chance for hole, chance, deck in holes}
    endings: dict[tuple[int, int], float] = defaultdict(float)
    size = 2
    while drawing:
        held, drawing = drawing, defaultdict(float)
        for ((total, has_ace), deck), chance in held.items():
            if (value := worth(total, has_ace)) >= DEALER_STANDS_ON:
                endings[value, size] += chance
                continue
            for points, then, left in _draws(deck):
                drawing[(total + points, has_ace or points == 1), left] += chance * then
        size = 3  # All that matters is whether it is two.
    return [(Hand([None] * size, value), chance) for (value, size), chance in endings.items()]
