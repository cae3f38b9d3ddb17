"""The numbers and choices that a dealer may change."""

from enum import auto
from typing import Annotated

from stakehouse.rules.base.amounts import Chips
from stakehouse.rules.base.shapes import Shape, Word, doc


class Rounding(Word):
    """Which way a fraction of a chip goes."""

    UP = auto()
    DOWN = auto()


class ExchangeRule(Word):
    """Who wins an exchange. MATCHING_SETS, where more dice of one face win, is ours and not Agora's own."""

    MATCHING_SETS = auto()
    TABLE_DECIDES = auto()


class HouseRules(Shape):
    """The numbers and choices that a dealer may change."""

    starting_effort: Annotated[Chips, doc("The effort that a player starts a play session with.")] = 6
    buy_in_effort: Annotated[Chips, doc("The effort that a buy-in gives.")] = 6
    buy_in_injuries: Annotated[Chips, doc("The injuries that a buy-in costs.")] = 3
    rounding: Annotated[Rounding, doc("Which way stakes and critical payouts round.")] = Rounding.UP
    critical_payout_percent: Annotated[Chips, doc("What a critical pays, in percent of the bet.")] = 150
    stack_on_clear: Annotated[Chips, doc("The chips that a cleared scene takes off its stack.")] = 1
    stack_on_retreat: Annotated[Chips, doc("The chips that a retreat or a surrender adds to the stack.")] = 1
    stack_on_felted: Annotated[Chips, doc("The chips that a felted team adds to the stack.")] = 1
    exchange_rule: Annotated[ExchangeRule, doc("How a Stand is judged.")] = ExchangeRule.MATCHING_SETS
    players_report_dice: Annotated[bool, doc("Whether players may report dice rolled at the table.")] = False
    show_odds: Annotated[
        bool, doc("Whether players' screens should show `Session.odds`. Anyone may read them.")
    ] = False

    def share(self, chips: int, percent: int) -> int:
        return (chips * percent + (99 if self.rounding is Rounding.UP else 0)) // 100
