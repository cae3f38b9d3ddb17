"""Conditions that several invariants share. Each names the place in the game that fails it."""

from collections.abc import Hashable, Iterable, Iterator, Sized
from typing import TypeVar

from stakehouse.rules.base import limits
from stakehouse.rules.base.prose import excerpt
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.state.dice import Die

HAND_SIZE = 22  # Twenty-one aces, and one card more.
SENTENCE_LENGTH = 25_000  # Room for one that names every actor and quotes a player.

T = TypeVar("T")


def require(holds: object, place: str, need: str) -> None:
    if not holds:
        raise Refusal(Code.INVALID_INPUT, f"`{place}` {need}.")


def each(things: list[T], place: str, limit: int | None = None) -> Iterator[tuple[T, str]]:
    if limit is not None:
        at_most(things, limit, place)
    return ((thing, f"{place}[{index}]") for index, thing in enumerate(things))


def at_most(held: Sized, limit: int, place: str) -> None:
    if len(held) > limit:
        unit = "characters" if isinstance(held, str) else "entries"
        raise Refusal(Code.LIMIT_EXCEEDED, f"`{place}` is past the limit of {limit:,} {unit}.")


def each_once(values: Iterable[Hashable], place: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Refusal(Code.INVALID_INPUT, f"`{place}` holds {excerpt(str(value))} twice.")
        seen.add(value)


def id_of_kind(id: str, kind: str, place: str) -> None:
    require(id.startswith(f"{kind}_"), f"{place}.id", f"must start with “{kind}_”")


def dice(held: list[Die], place: str, *, rolled: bool | None) -> None:
    """With `rolled` as None, they may have faces or not."""
    for die, at in each(held, place, limits.DICE):
        require(die.face is None or 1 <= die.face <= die.sides, f"{at}.face", f"must be 1 to {die.sides}")
        if rolled:
            require(die.wild == (die.face is None), at, "must either show a face or be wild")
        elif rolled is False:
            require(die.face is None and not die.wild, at, "is burned out, so has no face and is not wild")
    each_once((die.die_id for die in held), place)
