"""Playing cards, and what a blackjack hand is worth."""

from collections.abc import Sequence
from enum import auto
from typing import Annotated, Self

from stakehouse.rules.base.prose import series, spoken
from stakehouse.rules.base.shapes import Shape, Word, doc

BLACKJACK = 21


class Rank(Word):
    """A card's rank."""

    ACE = auto()
    TWO = auto()
    THREE = auto()
    FOUR = auto()
    FIVE = auto()
    SIX = auto()
    SEVEN = auto()
    EIGHT = auto()
    NINE = auto()
    TEN = auto()
    JACK = auto()
    QUEEN = auto()
    KING = auto()


class Suit(Word):
    """A card's suit."""

    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()


class Card(Shape):
    """A playing card."""

    rank: Annotated[Rank, doc("Its rank.")]
    suit: Annotated[Suit, doc("Its suit.")]

    def __str__(self) -> str:
        return f"the {spoken(self.rank)} of {spoken(self.suit)}"


# A shuffled deck is stored as places in this tuple, so its order is part of the stored format.
DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
POINTS = {rank: min(place, 10) for place, rank in enumerate(Rank, 1)}


def worth(points: int, has_ace: bool) -> int:
    """An ace counts eleven unless that would bust."""
    return points + 10 if has_ace and points + 10 <= BLACKJACK else points


class Hand(Shape):
    """A blackjack hand."""

    cards: Annotated[list[Card | None], doc("The cards as dealt. One that the viewer may not see is null.")]
    value: Annotated[int, doc("The best total of the cards that the viewer may see.")]

    @classmethod
    def of(cls, cards: Sequence[Card | None]) -> Self:
        points = [POINTS[card.rank] for card in cards if card]
        return cls(list(cards), worth(sum(points), has_ace=1 in points))

    @property
    def shown(self) -> list[Card]:
        return [card for card in self.cards if card]

    @property
    def bust(self) -> bool:
        return self.value > BLACKJACK

    @property
    def natural(self) -> bool:
        return self.value == BLACKJACK and len(self.cards) == 2

    def __str__(self) -> str:
        return series(map(str, self.shown))
