"""The checks on an import are neither too strict for any game, nor too loose for any file."""

import json
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest

from stakehouse.rules import engine
from stakehouse.rules.base.refusals import Refusal
from stakehouse.rules.context import new_id
from stakehouse.rules.invariants.games import check_game
from stakehouse.rules.move import By
from stakehouse.rules.moves import MOVES
from stakehouse.rules.state.tokens import Role, TokenInfo
from stakehouse.store.connection import connect
from stakehouse.store.records import Entry, MoveRecord, Session
from stakehouse.store.sessions import Store
from stakehouse.tables.auth import OPERATOR, Access
from stakehouse.tables.credentials import new_session_id
from stakehouse.tables.exports.exporting import export
from stakehouse.tables.exports.importing import check
from stakehouse.tables.projection import Projection, Sight, stakes_change
from tests.rules.candidates import CANDIDATES
from tests.rules.candidates.conflicts import CONFLICTS, TRAITS
from tests.rules.candidates.wagers import WAGERS
from tests.support.rules_table import Table
from tests.tables.exports.campaigns import ID, ids_counted

GAMES, STEPS, MUTANTS = 12, 80, 800
ODD_VALUES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    21,
    52,
    10_000,
    2**31 - 1,
    2**63,
    0.5,
    "",
    " ",
    "\ud800",
    [],
    {},
]


def accepted(table, name):
    """Each way in which the table would accept this move."""
    makers = [(table.invite if MOVES[name].by is By.GUEST else table.dealer, None)]
    if name in engine.ACTOR_MOVES:
        actors = [(table.dealer, actor) for actor in table.game.actors]
        makers = actors + makers if name in engine.DEALER_MOVES else actors
    for seat, actor in makers:
        for fields in CANDIDATES[name].inputs(table, actor):
            with suppress(Refusal):
                yield table.attempt(seat, name, {"actorId": actor.id, **fields} if actor else fields)


def random_game(seed):
    """The name and the play of each move."""
    table, chance, rare = Table(seed=seed, startingEffort=3), Random(seed), (WAGERS, CONFLICTS)[seed % 2]
    yield "CREATE_SESSION", table.plays[0]
    yield "ADD_OBSTACLE", table.dealer.add_obstacle(name="The river", traits=TRAITS)
    for name in ("Ann", "Bob"):
        seat = table.join(name)
        yield "JOIN_SESSION", table.plays[-1]
        yield "UPDATE_SHEET", seat.update_sheet(traits=TRAITS)
    names = [name for name in CANDIDATES if name != "DELETE_SESSION"]
    weights = [0.3 if name in rare else CANDIDATES[name].weight for name in names]
    while len(table.plays) < STEPS:
        [name] = chance.choices(names, weights)
        if plays := list(accepted(table, name)):
            yield name, table.commit(chance.choice(plays))


@pytest.fixture(scope="module")
def exports():
    """Filled by the first test that needs it, since a Redis client belongs to one test's event loop."""
    return []


@pytest.fixture
async def states(exports, redis_url):
    """The game and its export, after every move of some random games."""
    async with connect(redis_url) as redis:
        store = Store(redis)
        for seed in range(0 if exports else GAMES):
            before = Session(new_session_id(), 0, "", Table().game, {})
            for version, (name, play) in enumerate(random_game(seed), 1):
                after = Session(before.id, version, new_id(f"move{version}", play.chance), play.game, {})
                told = {"actor_id": play.actor_id, "created_id": play.created_id, "events": play.events}
                move = MoveRecord(after.cursor, version, name, datetime.now(UTC), play.by.role, **told)
                entry = Entry(before.cursor, move, stakes_change(before, after, name))
                await store.commit(before, after, entry, play.shelved)
                exports.append((play.game, await export(store, Access(after, OPERATOR, None))))
                before = after
    return exports


def test_every_state_that_play_reaches_comes_back_the_same(states):
    def written(game):
        return ids_counted(
            msgspec.json.encode(
                msgspec.structs.replace(
                    game, undoable=None, step_back=None, step_forward=None, undo_floor=0, undo_versions=[]
                )
            ).decode()
        )

    for game, file in states:
        assert written(check(file).game) == written(game)

    assert {game.open_action.status for game, _ in states if game.open_action} == {
        "BETTING",
        "PLAYING",
        "REVEALED",
    }
    assert any(game.active_conflict and game.active_conflict.challenge for game, _ in states)


def places(value):
    """Every container in some JSON, once with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(file, chance):
    everywhere = list(places(file))
    part = chance.choice([file, file["game"], file["game"], file["game"]["scene"], file["game"]["scene"]])
    holder, key = chance.choice(
        [place for place in places(part or file) if place[0] is not file["game"]["deck"]]
    )
    kin = [other[name] for other, name in everywhere if name == key]
    if ID.search(str(holder[key])) and isinstance(holder[key], str):
        kin = [
            other[name] for other, name in everywhere if isinstance(other[name], str) and "_" in other[name]
        ]
    match chance.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(holder[key])
        case 2:
            holder[key] = chance.choice(ODD_VALUES)
        case _:
            holder[key] = json.loads(json.dumps(chance.choice(kin)))


def play_on(game, version):
    """Try every legal move, and check what each leads to."""
    table = Table()
    table.game = game
    table.tokens += [TokenInfo(f"token_{p.id}", Role.PLAYER, p.id) for p in game.players]
    view = Projection(Session("session", version, "cursor", game, {}), Sight.HOST).view
    legal = {
        *view.dealer_moves,
        *(move for actor in view.players + view.obstacles for move in actor.legal_moves),
    }
    for name in sorted(legal & set(CANDIDATES) - {"UNDO"}):
        if play := next(accepted(table, name), None):
            check_game(play.game, version + 1, play.game.scene.number - 1 if play.game.scene else 0)
    if game.scene and game.scene.status != "ENDED":
        table.dealer.end_scene()


def test_a_mutated_file_is_refused_or_plays_on(states):
    chance, verdicts = Random(1), Counter()
    in_play = [file for game, file in states if game.scene and game.scene.in_progress]
    for _ in range(MUTANTS):
        file = json.loads(chance.choice(in_play))
        mutate(file, chance)
        try:
            checked = check(json.dumps(file).encode())
        except Refusal as refusal:
            verdicts[refusal.code] += 1
        else:
            verdicts["accepted"] += 1
            play_on(checked.game, len(checked.log))

    assert set(verdicts) == {"accepted", "INVALID_INPUT", "LIMIT_EXCEEDED"}
