"""A table in memory, over the pure rules. Fields are spelled as they are in the API.

table = Table("Ann", "Bob", startingEffort=4)
ann, bob = table.seats
table.stake(8)
ann.place_bet(chips=2)
with table.refuses("ALREADY_BET"):
    ann.place_bet(chips=1)
"""

from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from random import Random

import pytest
from msgspec import msgpack, structs

from stakehouse.rules import engine
from stakehouse.rules.base import inputs
from stakehouse.rules.base.refusals import Refusal
from stakehouse.rules.context import Earlier
from stakehouse.rules.legal import legal_moves
from stakehouse.rules.moves import MOVES
from stakehouse.rules.moves.table.striking import StrikeMove, StrikePlayer
from stakehouse.rules.moves.table.undo import Undo
from stakehouse.rules.moves.wagers.bets import max_bet
from stakehouse.rules.state.account import Past
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.striking import words_of
from stakehouse.rules.state.tokens import Role, TokenInfo
from stakehouse.rules.waiting import waiting_for


@dataclass
class Seat:
    """Whoever holds a token. Each move is a method, and a player's present fields are attributes."""

    table: "Table"
    token: TokenInfo

    def __getattr__(self, name):
        if name.upper() in MOVES:
            return partial(self._make, name.upper())
        if name.startswith("_") or not self.token.player_id:
            raise AttributeError(name)
        return getattr(self.player, name)

    def __repr__(self):
        return self.table.game.name_of(self.token.player_id) if self.token.player_id else self.token.role

    def _make(self, move, /, **fields):
        return self.table.make(self, move, fields)

    @property
    def player(self):
        return self.table.game.player(self.token.player_id)

    @property
    def legal_moves(self):
        return legal_moves(self.table.game).actors[self.player.id]

    @property
    def max_bet(self):
        return max_bet(self.table.game, self.player)


class Table:
    def __init__(self, *players, stacks=(8,), seed=0, adventure=None, **house_rules):
        self.game, self.tokens, self.webhooks, self.chance = Game(), [], (), Random(seed)
        self.now = datetime(2030, 1, 31, 19, tzinfo=UTC)
        self.plays = []  # Every accepted move.
        self.before = {}  # The game before each of them, by move id.
        self.declared, self._tried = {}, {}  # Their classes, by version and by the identity of the play.
        self.operator = Seat(self, TokenInfo("operator", Role.OPERATOR))
        piles = [{"name": f"Stack {n}", "chips": chips} for n, chips in enumerate(stacks, 1)]
        founding = {"name": "Friday", "stacks": piles, "houseRules": house_rules, "adventureId": adventure}
        created = self.commit(self._decide(self.operator, inputs.read(MOVES["CREATE_SESSION"], founding)))
        self.dealer, self.invite, self.viewer = (Seat(self, token) for token in created.tokens)
        self.seats = []
        for name in players:
            self.join(name)

    def read(self, name, fields):
        return inputs.read(MOVES[name], fields)

    def attempt(self, seat, name, fields):
        """Decide a move, but leave the table as it is."""
        move = self.read(name, fields)
        engine.require_role(self.game, type(move), seat.token)
        return self._decide(seat, move)

    def _decide(self, seat, move):
        version = len(self.plays) + 1
        numbering = {"move_id": f"move{version}_{version:020x}", "version": version, "now": self.now}
        earlier = self._earlier(move.needs(self.game, seat.token).move_id) if isinstance(move, Undo) else None
        play = engine.decide(
            self.game,
            move,
            by=seat.token,
            tokens=self.tokens,
            chance=self.chance,
            earlier=earlier,
            webhooks=self.webhooks,
            words=[words for play in self._struck_by(move) for words in words_of(play)],
            **numbering,
        )
        self._tried[id(play)] = type(move)
        return play

    def _struck_by(self, move):
        if isinstance(move, StrikePlayer):
            return [play for play in self.plays if play.actor_id == move.player_id]
        if isinstance(move, StrikeMove):
            return [play for play in self.plays if play.move_id == move.move_id]
        return []

    def _earlier(self, move_id):
        [play] = [play for play in self.plays if play.move_id == move_id]
        return Earlier(
            copy_of(self.before[move_id]), [], [self.past(each) for each in self.plays[play.version - 1 :]]
        )

    def past(self, play):
        declared, reversal = self.declared[play.version], play.reversal
        in_story = bool(reversal.kinds) if reversal else declared.is_in_story(play.events)
        return Past(
            play.version, declared.category_of(play.events), in_story, play.actor_id, play.events, reversal
        )

    def commit(self, play):
        self.before[play.move_id] = self.game
        self.game, self.tokens, self.webhooks = play.game, play.tokens, play.webhooks
        self.plays.append(play)
        self.declared[play.version], self._tried = self._tried[id(play)], {}
        return play

    def make(self, seat, name, fields):
        return self.commit(self.attempt(seat, name, fields))

    def snapshot(self):
        game = structs.replace(self.game, undo=structs.replace(self.game.undo, versions=[], reversed_at=0))
        return msgpack.encode((game, self.tokens, self.webhooks))

    @contextmanager
    def refuses(self, code, saying=""):
        """Expect a refusal with this code, these words in its message, field or hint, and no change."""
        before = self.snapshot()
        with pytest.raises(Refusal) as refused:
            yield
        assert refused.value.code == code, refused.value
        assert saying in " ".join(refused.value.args[1:])
        assert self.snapshot() == before

    @property
    def scene(self):
        return self.game.scene

    @property
    def stack(self):
        return self.game.stacks[0]

    @property
    def dealer_moves(self):
        return legal_moves(self.game).dealer

    @property
    def waiting_for(self):
        return waiting_for(self.game, legal_moves(self.game))

    @property
    def told(self):
        """The summaries of the latest move."""
        return [event.summary for event in self.plays[-1].events]

    @property
    def kinds(self):
        """The kinds of event in the latest move."""
        return [event.kind for event in self.plays[-1].events]

    def join(self, name, **fields):
        self.seats.append(Seat(self, self.invite.join_session(name=name, **fields).tokens[-1]))
        return self.seats[-1]

    def seat_playing(self, actor):
        """The actor's own seat. For an obstacle, that of its player in this scene, or else the dealer's."""
        member = self.scene.conflict.member(actor.id) if self.scene and self.scene.conflict else None
        player_id = member.played_by_id if member else actor.id
        token = next((token for token in self.tokens if player_id and token.player_id == player_id), None)
        return Seat(self, token) if token else self.dealer

    def stake(self, chips=None, **stakes):
        """Open a scene with stakes: a share of the only stack, unless told otherwise."""
        return self.dealer.open_scene(title="The gate", goal="Get in", stakes={"chips": chips, **stakes})

    def settle(self, *outcomes):
        """Report these outcomes, in the order of the bets."""
        bets = zip(self.scene.action.bets, outcomes, strict=True)
        return self.dealer.settle_action(outcomes=[{"actorId": b.actor_id, "outcome": o} for b, o in bets])

    def wager(self, seat, chips, outcome):
        seat.place_bet(chips=chips)
        return self.settle(outcome)

    def stack_deck(self, cards):
        """Put cards such as "A 10 KH" on top of the open action's deck. Without a suit, one is a club."""
        ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
        for card in reversed(cards.split()):
            rank, suit = (card[:-1], card[-1]) if card[-1] in "CDHS" else (card, "C")
            self.game.deck.append("CDHS".index(suit) * len(ranks) + ranks.index(rank))

    def deal(self, cards):
        """Deal two each in seat order, the hole card and the dealer's other one. Hits draw the rest."""
        self.stack_deck(cards)
        return self.dealer.deal()

    def set_effort(self, seat, effort):
        return self.dealer.adjust_effort(actorId=seat.id, delta=effort - seat.effort)


def copy_of(game):
    return msgpack.decode(msgpack.encode(game), type=Game)


def injuries(*limbs):
    return [{"limb": limb} for limb in limbs]


def ranks(**by_rating):
    return [{"rating": rating, "rank": rank} for rating, rank in by_rating.items()]
