"""A move in the making: a private copy of the game to change, and the record of what happened to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from msgspec import structs

from stakehouse.rules.base import limits
from stakehouse.rules.base.prose import Saying, saying
from stakehouse.rules.effects import Effect, MintToken
from stakehouse.rules.state.account import Past, Reversal
from stakehouse.rules.state.actors import Actor, Player
from stakehouse.rules.state.events import Kind, MoveEvent
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.shelf import Shelved
from stakehouse.rules.state.tokens import Role, TokenInfo
from stakehouse.rules.state.undo import Words
from stakehouse.rules.state.webhooks import Webhook


def may_deal(game: Game, token: TokenInfo) -> bool:
    return token.role is Role.DEALER or any(p.can_deal and p.id == token.player_id for p in game.players)


def new_id(kind: str, chance: Random) -> str:
    """Random rather than counted, so that neither an undo nor a failover hands an id out twice."""
    return f"{kind}_{chance.getrandbits(80):020x}"


class Earlier(NamedTuple):
    """The game just before a past move, for an undo."""

    game: Game
    overwritten: list[Shelved]  # What was on its shelf then, and has been overwritten since.
    since: list[Past]  # That move, and all that followed it.

    @property
    def version(self) -> int:
        return self.since[0].version


@dataclass(slots=True)
class MoveContext:
    game: Game
    tokens: list[TokenInfo]
    by: TokenInfo
    chance: Random
    move_id: str
    version: int
    now: datetime
    earlier: Earlier | None = None
    webhooks: tuple[Webhook, ...] = ()
    words: Sequence[Words] = ()
    seeded: Random | None = None

    events: list[MoveEvent] = field(default_factory=list)
    actor_id: str | None = None
    created_id: str | None = None
    effects: list[Effect] = field(default_factory=list)
    shelved: list[Shelved] = field(default_factory=list)
    reversal: Reversal | None = None

    @property
    def dealing(self) -> bool:
        return may_deal(self.game, self.by)

    @property
    def luck(self) -> Random:
        """For cards and dice. Ids never come from a seed."""
        return self.seeded or self.chance

    def new_id(self, kind: str) -> str:
        return new_id(kind, self.chance)

    def create(self, kind: str) -> str:
        """A new id for the thing that this move is there to make."""
        self.created_id = self.new_id(kind)
        return self.created_id

    def tell(self, kind: Kind, summary: str | Saying, actor: Actor | None = None, **facts: Any) -> None:
        if isinstance(summary, Saying):
            summary, facts["text"] = summary
        self.events.append(MoveEvent(kind.value, summary, actor.id if actor else None, **facts))

    def narrate(self, words: str | None, actor: Actor | None = None) -> None:
        if words:
            self.tell(
                Kind.NARRATED, saying(f"{actor.name if actor else 'The dealer'} narrates", words), actor
            )

    def change_effort(
        self, player: Player, delta: int, kind: Kind, summary: str | Saying, **facts: Any
    ) -> None:
        """The only way that effort changes, so that every chip has its event."""
        player.effort += delta
        # Chips on an open bet count towards the limit, so that there is always room to hand them back.
        chips_held = self.game.chips_of(player) if delta > 0 else player.effort
        limits.require_pile(chips_held, f"{player.name}'s effort")
        self.tell(kind, summary, player, effort_delta=delta, **{"chips": abs(delta), **facts})

    def grant(self, role: Role, player_id: str | None = None, **terms: Any) -> TokenInfo:
        limits.require_room(self.tokens, limits.TOKENS, "live links")
        founding = self.version == 1  # Only the founder ever sees these secrets.
        ends_on_reclaim = role is Role.DEALER or (self.by.ends_on_reclaim and not founding)
        token = TokenInfo(
            self.new_id("token"),
            role,
            player_id,
            created_at=self.now,
            ends_on_reclaim=ends_on_reclaim,
            **terms,
        ).within(self.by)
        self.tokens.append(token)
        self.effects.append(MintToken(token))
        return token

    def amend(self, token: TokenInfo, **changes: Any) -> None:
        """Unlike the game, the tokens are shared with the state before the move, so one is never changed."""
        self.tokens[self.tokens.index(token)] = structs.replace(token, **changes)
