"""Write the files by which tests hold later releases to the present format. Run it until that is released."""

import json
from pathlib import Path

from redis import Redis

from stakehouse.store.formats.values import FORMAT
from stakehouse.store.keys import DIRECTORY
from tests.cli.commands import stakehouse
from tests.compatibility.test_stored_shapes import PINNED, pin
from tests.support.api_table import ALL, Table
from tests.support.pictures import FINISHED, in_base64
from tests.support.servers import RedisServer, Service
from tests.tables.exports.campaigns import download, rich_table


def play(table: Table) -> dict[str, object]:
    """Stop on Ann's turn, and give what the tests need to know."""
    dealer, ann = table.dealer, table.seats[0]
    dealer.create_token(role="INVITE", seats=1)
    ann.set_portrait(picture=in_base64(FINISHED))
    bet = ann.place_bet(chips=1, idempotencyKey=f"a-bet-made-at-format-{FORMAT}")
    session = dealer.deal(ALL).session
    while (turn := session.scene.action.turnActorId) not in (ann.id, None):
        session = dealer.play_hand(ALL, actorId=turn, play="STAND").session
    export = download(dealer).json()
    return {
        "id": table.id,
        "version": session.version,
        "dealerToken": dealer.token,
        "annToken": ann.token,
        "viewerToken": table.viewer.token,
        "annHasPortrait": True,
        "betId": bet.move.id,
        "holeCard": export["game"]["holeCard"],
        "efforts": [player.effort for player in session.players],
        "pastScenes": [scene["title"] for scene in export["scenes"]],
    }


def held_by(redis: Redis) -> dict[str, object]:
    read = {
        "hash": redis.hgetall,
        "list": lambda key: redis.lrange(key, 0, -1),
        "zset": lambda key: dict(redis.zrange(key, 0, -1, withscores=True)),
    }
    keys = sorted([DIRECTORY, *redis.keys("stakehouse:{*")])
    return {key: {redis.type(key): read[redis.type(key)](key)} for key in keys}


def write(file: Path, value: object) -> None:
    file.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def main() -> None:
    folder = PINNED.parent
    folder.mkdir(exist_ok=True)
    with (
        RedisServer() as store,
        Service("--redis-url", store.url) as service,
        Redis.from_url(store.url, decode_responses=True) as redis,
    ):
        while not (facts := play(table := rich_table(service)))["holeCard"]:  # Ann was dealt 21.
            redis.flushall()
        write(folder / "facts.json", facts)
        write(folder / "stored.json", held_by(redis))
        pin()
        (folder / "export.json").write_bytes(download(table.dealer).content)
        stakehouse("backup", folder / "backup.gz", "--force", "--redis-url", store.url).check_returncode()


if __name__ == "__main__":
    main()
