"""A table to load: a real session on Stakehouse, or a toy state on a peer."""

import secrets
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

from msgspec import json
from redis import Redis

from bench.servers import PEERS, Server
from bench.wire import Http, post

PLAYERS = ("Ada", "Bo", "Cy", "Dee")
TOY_MUTATION = "mutation($id: ID!, $delta: Int!) { adjust(id: $id, delta: $delta) { version } }"
TOY_CHANGE = {
    "cursor": "move7_0123456789abcdef0123",
    "version": 1,
    "moveName": "ADJUST_STAKES",
    "sceneId": "scene1_0123456789abcdef0123",
    "kind": "WAGER",
    "title": "The lobby",
    "goal": "Reach the lifts without being recognised",
    "status": "ACTIVE",
    "outcome": None,
    "stakes": 9000,
    "previousStakes": 9001,
    "initialStakes": 9000,
}


class Table(NamedTuple):
    id: str
    viewer_token: str = ""
    dealer_token: str = ""
    seats: tuple[tuple[str, str], ...] = ()  # Each player's id and token.
    last_turn: Any = None  # The session and the move, as a viewer has them after a settlement.

    def stakes_moves(self) -> Iterator[bytes]:
        """Endless moves that each change the stakes."""
        if not self.seats:
            toys = [
                {"query": TOY_MUTATION, "variables": {"id": self.id, "delta": delta}} for delta in (1, -1)
            ]
            return cycle([post("/graphql", toy, {}) for toy in toys])
        return _keyed(
            [self._move("graphql", "adjustStakes", self.dealer_token, delta=delta) for delta in (1, -1)]
        )

    def toy_turns(self) -> Iterator[bytes]:
        """Endless moves on a peer that each send out a whole session and its latest move."""
        query = "mutation($id: ID!) { turn(id: $id) { version } }"
        return cycle([post("/graphql", {"query": query, "variables": {"id": self.id}}, {})])

    def play(self, api: str) -> Iterator[bytes]:
        """Endless bets and settlements: each player in turn bets one chip and wins, then does and loses."""
        if not self.seats:
            return self.stakes_moves()
        moves = []
        for actor_id, token in self.seats:
            for outcome in ("WIN", "LOSS"):
                outcomes = [{"actorId": actor_id, "outcome": outcome}]
                moves.append(self._move(api, "placeBet", token, chips=1))
                moves.append(self._move(api, "settleAction", self.dealer_token, outcomes=outcomes))
        return _keyed(moves)

    def _move(self, api: str, name: str, token: str, **fields: object) -> bytes:
        headers = {"Authorization": f"Bearer {token}"}
        fields["idempotencyKey"] = "KEY" * 8
        if api == "graphql":
            kind = f"{name[0].upper()}{name[1:]}Input"
            query = f"mutation($input: {kind}!) {{ {name}(input: $input) {{ move {{ version }} }} }}"
            return post(
                "/graphql",
                {"query": query, "variables": {"input": {"sessionId": self.id, **fields}}},
                headers,
            )
        slug = "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in name)
        prefer = {"Prefer": "return=minimal"} if api == "rest-minimal" else {}
        return post(f"/v1/sessions/{self.id}/moves/{slug}", fields, {**headers, **prefer})


def _keyed(requests: list[bytes]) -> Iterator[bytes]:
    """Every move has an idempotency key of its own, as the browser client's do."""
    return (request.replace(b"KEY" * 8, secrets.token_hex(12).encode()) for request in cycle(requests))


async def new_table(server: Server, http: Http, redis: Redis, like: Table | None = None) -> Table:
    """A peer's table holds the session and the latest move of the real one that it is `like`."""
    if server.name in PEERS:
        id = secrets.token_hex(12)
        players = [{"id": secrets.token_hex(14), "name": name, "notes": "x" * 600} for name in PLAYERS]
        redis.set(f"toy:{id}", json.encode({"change": TOY_CHANGE, "players": players}))
        if like:
            redis.set(f"toy:{id}:turn", json.encode(like.last_turn))
        return Table(id)

    async def ask(path: str, token: str, **body: object) -> Any:
        answer = await http.ask(post(f"/v1/sessions{path}", body, {"Authorization": f"Bearer {token}"}))
        return json.decode(answer.partition(b"\r\n\r\n")[2])

    made = await ask("", "", name="Night Shift", stacks=[{"name": "Escape", "chips": 8}])
    id, dealer = made["session"]["id"], made["dealerToken"]
    seats = [await ask(f"/{id}/moves/add-player", dealer, name=name) for name in PLAYERS]
    scene = {
        "title": TOY_CHANGE["title"],
        "goal": TOY_CHANGE["goal"],
        "stakes": {"chips": TOY_CHANGE["stakes"]},
    }
    await ask(f"/{id}/moves/open-scene", dealer, **scene)
    table = Table(id, made["viewerToken"], dealer, tuple((s["player"]["id"], s["token"]) for s in seats))
    for request in islice(table.play("rest"), 4):
        turn = json.decode((await http.ask(request)).partition(b"\r\n\r\n")[2])
    turn["session"] |= {"tokens": None, "preparation": None}
    return table._replace(last_turn=turn)
