"""Each move is made through the API, with one of its candidates, in a random game that allows it."""

from stakehouse.store.connection import connect
from stakehouse.store.sessions import Store
from tests.rules.candidates import CANDIDATES
from tests.support.api_table import ALL, Seat, schema_of
from tests.support.random_games import (
    empty_table,
    may_be_made,
    random_game,
    secret_of,
    stored_moves,
    ways_to_make,
)

# These take an operator, a real address or a real picture, so test_campaign.py makes them.
NEED_MORE_THAN_A_GAME = {
    "CREATE_SESSION",
    "CREATE_WEBHOOK",
    "DELETE_WEBHOOK",
    "SET_DISCORD_MENTION",
    "SET_PORTRAIT",
}
MOST_GAMES = 300


def openings(names):
    """For each move: its name, the moves that lead up to it, and a token and an input that it accepts."""
    wanted = set(names)
    for seed in range(MOST_GAMES):
        table, moves = empty_table(seed), []
        for move in random_game(seed, table):
            moves.append(move)
            for name in sorted(wanted & may_be_made(table.game)):
                if way := next(ways_to_make(table, name), None):
                    seat, fields, _ = way
                    wanted.remove(name)
                    yield name, list(moves), seat.token, fields
            if not wanted:
                return
    raise AssertionError(f"No game allowed {wanted}. Change the candidates' inputs or weights.")


async def test_every_move_is_made_through_the_api(service_with, redis_url):
    service, made = service_with("--redis-url", redis_url, "--no-webhooks"), set()
    async with connect(redis_url) as redis:
        store = Store(redis)
        for name, moves, token, fields in openings(CANDIDATES.keys() - NEED_MORE_THAN_A_GAME):
            *_, session = [each async for each in stored_moves(store, moves)]
            seat = Seat(service, secret_of(session.id, token), session.id)
            move = getattr(seat, name.lower())(ALL, **fields).move
            assert (move.name, move.version) == (name, session.version + 1)
            made.add(move.name)
    assert made | NEED_MORE_THAN_A_GAME == set(schema_of(service.url).get_type("MoveName").values)
