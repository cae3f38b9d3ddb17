"""The one way from a stored session to what somebody may see of it."""

from enum import IntEnum, auto
from functools import cached_property, lru_cache, partial
from itertools import starmap
from typing import Any, Self
from weakref import WeakKeyDictionary

from msgspec import Raw, json, structs

from stakehouse.rules.context import may_deal
from stakehouse.rules.legal import Legal, legal_moves
from stakehouse.rules.moves import MoveName
from stakehouse.rules.moves.conflicts.surrender import can_try_for_epiphany
from stakehouse.rules.moves.wagers.bets import max_bet
from stakehouse.rules.state.actors import Actor, Player
from stakehouse.rules.state.cards import Hand
from stakehouse.rules.state.dice import chance_of_a_one
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.periods import Attendee, Evening, Period
from stakehouse.rules.state.ratings import SAVE_FOR, SAVES, Rating, RatingRank, SaveRank, save_rank
from stakehouse.rules.state.scenes import Scene
from stakehouse.rules.state.stacks import Pressure, Stack, stack_status
from stakehouse.rules.state.tokens import Role, TokenInfo
from stakehouse.rules.steps.adventure import at_finale, ending, next_scene
from stakehouse.rules.steps.odds import Odds, odds_of
from stakehouse.rules.waiting import waiting_for
from stakehouse.store.large_games import work_on
from stakehouse.store.records import Session, StakesChange
from stakehouse.tables.views.patches import patch
from stakehouse.tables.views.shapes import (
    Awaited,
    ObstacleView,
    PlayerView,
    PreparationView,
    Presence,
    SessionPatch,
    SessionView,
    StackView,
    StakesPreview,
    TokenInfoView,
)

# Worked out once for each state, and kept for as long as that is.
_views: WeakKeyDictionary[Session, SessionView] = WeakKeyDictionary()
_odds: WeakKeyDictionary[Session, list[Odds]] = WeakKeyDictionary()


class Sight(IntEnum):
    """Everyone with the same sight sees the same thing. An int, as each delivery hashes one."""

    NOTHING = auto()  # An invite's.
    PUBLIC = auto()
    DEALING = auto()  # Also the hole card and the preparation.
    HOST = auto()  # Also the tokens.


def sight_of(session: Session, token: TokenInfo) -> Sight:
    if token.role is Role.INVITE:
        return Sight.NOTHING
    if token.limited:
        return Sight.PUBLIC
    if token.role is Role.DEALER:
        return Sight.HOST
    return Sight.DEALING if token.player_id and may_deal(session.game, token) else Sight.PUBLIC


class Projection:
    """One state of a session in one sight. The view is worked out when it is first needed."""

    _presence: tuple[frozenset[str], Presence] | None = None

    def __init__(self, session: Session, sight: Sight) -> None:
        self._session = session
        self.session_id = session.id
        self.cursor = session.cursor
        self.sight = sight

    @property
    def is_prepared(self) -> bool:
        """Whether `view` can be read without holding up other tables."""
        return not self._session.layout.large or self._session in _views

    async def prepared(self) -> Self:
        if not self.is_prepared:
            await work_on(self._session, partial(_public_view, self._session))
        return self

    @cached_property
    def view(self) -> SessionView:
        assert self.sight is not Sight.NOTHING
        session, view = self._session, _public_view(self._session)
        if self.sight is not Sight.PUBLIC:
            view = structs.replace(
                view, scene=_with_hole_card(session.game), preparation=_preparation(session.game)
            )
        if self.sight is Sight.HOST:
            listed = [token for token in session.tokens.values() if not token.used_up]
            view.tokens = [TokenInfoView(*structs.astuple(token)) for token in listed]
        return view

    @property
    def odds(self) -> list[Odds]:
        if self._session not in _odds:
            _odds[self._session] = odds_of(self._session.game)
        return _odds[self._session]

    @property
    def campaign(self) -> Period | None:
        counts = self._session.game.counts
        return counts.campaign if counts else None

    @property
    def attendees(self) -> list[Attendee]:
        return self._session.game.attendees

    @property
    def evening(self) -> Evening | None:
        return self._session.game.evening_until(self._session.version)

    def patch_from(self, earlier: "Projection | None") -> SessionPatch:
        operations = patch(earlier and earlier.view, self.view)
        return SessionPatch(self._session.version, Raw(json.encode(operations)))

    def presence(self, token_ids: frozenset[str]) -> Presence:
        if not self._presence or self._presence[0] is not token_ids:  # Each screen asks in turn.
            tokens = [token for token in self._session.tokens.values() if token.id in token_ids]
            seated = {token.player_id for token in tokens}
            self._presence = (
                token_ids,
                Presence(
                    [player.id for player in self._session.game.players if player.id in seated],
                    [token.id for token in tokens] if self.sight is Sight.HOST else None,
                ),
            )
        return self._presence[1]


def _public_view(session: Session) -> SessionView:
    """Every sight starts from this, and it is most of the work, so a state has only one."""
    if view := _views.get(session):
        return view
    game, legal = session.game, legal_moves(session.game)
    view = _views[session] = SessionView(
        id=session.id,
        name=game.name,
        version=session.version,
        cursor=session.cursor,
        games=game.games,
        play_session=game.play_session,
        house_rules=game.house_rules,
        players=[_player(session, player, legal) for player in game.players],
        obstacles=[ObstacleView(**_sheet(session, obstacle, legal)) for obstacle in game.obstacles],
        stacks=[_stack(game, stack) for stack in game.stacks],
        scene=game.scene,
        open_cliffhangers=game.cliffhangers,
        dealer_moves=legal.dealer,
        waiting_for=list(starmap(Awaited, waiting_for(game, legal))),
        undoable=game.undo.latest,
        step_back=game.undo.back,
        step_forward=game.undo.forward,
        undo_barrier=game.undo.barrier,
        premise=game.preparation.outline.premise,
        at_finale=at_finale(game),
        ending=ending(game),
        characters=game.free_characters,
        preparation=None,
        tokens=None,
    )
    return view


def _preparation(game: Game) -> PreparationView:
    plan = next_scene(game)
    return PreparationView(*structs.astuple(game.preparation), next_scene_id=plan.id if plan else None)


def _with_hole_card(game: Game) -> Scene | None:
    scene, action = game.scene, game.open_action
    if not (scene and action and action.dealer_hand and game.hole_card):
        return scene
    hand = Hand.of([game.hole_card, *action.dealer_hand.shown])
    return structs.replace(scene, action=structs.replace(action, dealer_hand=hand))


def portrait_path(session_id: str, portrait_id: str) -> str:
    return f"v1/sessions/{session_id}/portraits/{portrait_id}"


def _sheet(session: Session, actor: Actor, legal: Legal) -> dict[str, Any]:
    game = session.game
    chance, exactly = _epiphany_chance(*(die.sides for die in actor.burnout))
    portrait = game.portrait_of(actor)
    return {
        **structs.asdict(actor),
        "legal_moves": legal.actors[actor.id],
        "epiphany_chance": chance,
        "epiphany_chance_exact": exactly,
        "can_try_for_epiphany": can_try_for_epiphany(game, actor),
        "portrait_path": portrait and portrait_path(session.id, portrait.id),
    }


# What seldom changes is worked out once, and a patch passes over it at a glance.
@lru_cache(1024)
def _ranks(*held: tuple[Rating, int]) -> tuple[list[RatingRank], list[SaveRank]]:
    ratings = list(starmap(RatingRank, (dict.fromkeys(SAVE_FOR, 0) | dict(held)).items()))
    return ratings, [SaveRank(kind, save_rank(ratings, kind)) for kind in SAVES]


@lru_cache(1024)
def _epiphany_chance(*sides: int) -> tuple[float, str]:
    chance = chance_of_a_one(sides)
    return float(chance), f"{chance.numerator}/{chance.denominator}"


def _player(session: Session, player: Player, legal: Legal) -> PlayerView:
    sheet = _sheet(session, player, legal)
    sheet["ratings"], saves = _ranks(*map(structs.astuple, player.ratings))
    known_as = (player.character_id, player.character)
    summary = next(
        (c.summary for c in session.game.preparation.characters if (c.id, c.name) == known_as), None
    )
    return PlayerView(**sheet, character_summary=summary, saves=saves, max_bet=max_bet(session.game, player))


def _stack(game: Game, stack: Stack) -> StackView:
    previews = [
        StakesPreview(
            pressure,
            game.stakes_from(stack, pressure, ultimate=False),
            game.stakes_from(stack, pressure, ultimate=True),
        )
        for pressure in Pressure
    ]
    return StackView(**structs.asdict(stack), status=stack_status(stack), previews=previews)


def present_stakes(session: Session) -> StakesChange:
    scene = session.game.scene
    if not scene:
        return StakesChange(session.cursor, session.version, None)
    return StakesChange(
        session.cursor,
        session.version,
        move_name=None,
        scene_id=scene.id,
        kind=scene.kind,
        title=scene.title,
        goal=scene.goal,
        status=scene.status,
        outcome=scene.outcome,
        stakes=scene.stakes,
        initial_stakes=scene.initial_stakes,
    )


def stakes_change(before: Session, after: Session, move_name: MoveName) -> StakesChange | None:
    old, new = present_stakes(before), present_stakes(after)
    if (old.scene_id, old.stakes, old.status) == (new.scene_id, new.stakes, new.status):
        return None
    new.move_name = move_name
    new.previous_stakes = old.stakes if old.scene_id == new.scene_id else None
    return new
