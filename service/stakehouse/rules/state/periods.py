"""The running count of an evening and of the campaign. It is part of the game, so undo takes it back too."""

from datetime import datetime
from typing import Annotated

from stakehouse.rules.base import limits
from stakehouse.rules.base.amounts import Chips, Count, Name
from stakehouse.rules.base.shapes import PlayerId, Shape, doc
from stakehouse.rules.state.scenes import Scene


class Tally(Shape):
    player_id: Annotated[PlayerId, doc("Whose record it is.")]
    wins: Annotated[Count, doc("Bets won, criticals included.")] = 0
    criticals: Annotated[Count, doc("Bets won with a critical.")] = 0
    pushes: Annotated[Count, doc("Bets pushed.")] = 0
    losses: Annotated[Count, doc("Bets lost, including those that were saved, or left in a retreat.")] = 0
    chips_won: Annotated[Count, doc("The sum of their payouts.")] = 0
    chips_lost: Annotated[Count, doc("The sum of their lost bets, in downtime too.")] = 0
    buy_ins: Annotated[Count, doc("How often they bought in.")] = 0
    surrenders: Annotated[Count, doc("How often their own character surrendered, in any scene.")] = 0
    chips_paid_for_saves: Annotated[Count, doc("What they paid for saves, their teammates' included.")] = 0
    conflicts_won: Annotated[Count, doc("Conflicts that their character's side won while they stood.")] = 0
    conflicts_lost: Annotated[Count, doc("Conflicts in which their character surrendered.")] = 0

    def add(self, counted: dict[str, int]) -> None:
        for name, amount in counted.items():
            setattr(self, name, max(0, getattr(self, name) + amount))


class Attendee(Shape):
    """A player as an evening left them."""

    player_id: PlayerId
    name: Name
    effort: Chips
    seat_number: Count = 0


class Period(Shape):
    """An evening, or the campaign, from the move with which its count began."""

    play_session: int
    first_version: int
    began_at: datetime
    complete: bool  # False if some of it was played under format 1, which kept no count.
    tallies: list[Tally] = []  # Only of those who have something to count.
    departed: list[Attendee] = []  # Those among them who have been removed.
    from_format_2: bool = False  # Which counted less than is counted now.

    def tally_of(self, player_id: str) -> Tally:
        for tally in self.tallies:
            if tally.player_id == player_id:
                return tally
        self.tallies.append(Tally(player_id))
        return self.tallies[-1]

    def note_departure(self, player: Attendee) -> None:
        if any(tally.player_id == player.player_id for tally in self.tallies):
            self.departed.append(player)
        if len(self.departed) > limits.DEPARTED_PLAYERS:
            forgotten = self.departed.pop(0)
            self.tallies.remove(self.tally_of(forgotten.player_id))


class Counts(Shape):
    evening: Period
    campaign: Period

    @property
    def periods(self) -> tuple[Period, Period]:
        return self.evening, self.campaign


class Evening(Shape):
    """An evening up to its latest move. Past ones are shelved, like past scenes."""

    period: Period
    last_version: int
    attendees: list[Attendee]
    scene: Scene | None = None  # The one on the table, as it was then.

    @property
    def versions(self) -> range:
        return range(self.period.first_version, self.last_version + 1)

    @property
    def everyone(self) -> list[Attendee]:
        return [*self.attendees, *self.period.departed]
