import json

import pytest
from redis import Redis

from stakehouse.store.keys import DIRECTORY, PRACTICE
from tests.support.api_table import ALL, Seat, http, refuses
from tests.support.servers import RedisServer, Service
from tests.tables.exports.campaigns import download, imported


def begin(service, **fields):
    made = Seat(service).create_session(ALL, name="Friday", **fields)
    return [Seat(service, token, made.session.id) for token in (made.dealerToken, made.inviteToken)]


def without_ids(value):
    if isinstance(value, dict):
        return {
            key: without_ids(held) for key, held in value.items() if not key.endswith(("id", "Id", "Ids"))
        }
    return [without_ids(item) for item in value] if isinstance(value, list) else value


def test_anyone_may_list_the_adventures(service):
    listed = Seat(service).ask("{ adventures { id title game summary } }").adventures
    assert listed == http.get(f"{service.url}/v1/adventures").json()
    assert [(each.id, each.game) for each in listed] == [
        ("landfall", "CONFLICTS"),
        ("the-long-ebb", "WAGERS"),
    ]
    with refuses("NOT_FOUND", "landfall and the-long-ebb"):
        begin(service, adventureId="../secrets")


@pytest.mark.parametrize("id", ["landfall", "the-long-ebb"])
def test_no_unopened_scene_or_note_reaches_a_player(service, id):
    dealer, invite = begin(service, adventureId=id)
    first, *others = invite.identity.characters
    seat = invite.join_session(ALL, name="Ann", characterId=first.id)
    assert (seat.player.character, seat.player.characterSummary) == (first.name, first.summary)
    assert invite.identity.characters == others
    ann = Seat(service, seat.token, dealer.session_id)
    preparation = dealer.open_prepared_scene(ALL).session.preparation
    seen = [ann.see(), invite.identity, seat, *(download(ann, part).text for part in ("log", "transcript"))]
    heard, outline = json.dumps(seen), preparation.outline
    secrets = [outline.notes, outline.endingIfWon, outline.endingIfLost, preparation.onTable.notes]
    secrets += [
        text
        for scene in preparation.scenes
        for text in (scene.title, scene.readAloud, scene.notes, scene.readIfWon or scene.title)
    ]
    assert [secret for secret in secrets if json.dumps(secret[:30])[1:-1] in heard] == []
    assert preparation.onTable.readAloud[:30] in heard


def test_an_export_carries_the_whole_adventure(service):
    dealer, _ = begin(service, adventureId="landfall")
    dealer.remove_obstacle(obstacleId=dealer.see().obstacles[1].id)
    copy = imported(service, download(dealer).content)
    assert without_ids(copy.see().preparation) == without_ids(dealer.see().preparation)
    copy.add_player(name="Ann", characterId=copy.see().characters[0].id)
    opened = copy.open_prepared_scene(
        "session { scene { conflict { sides { members { actor { name } } } } } }"
    )
    assert [side.members[0].actor.name for side in opened.session.scene.conflict.sides] == [
        "Ann",
        "Warden Oske",
    ]


def test_practice_tables_do_not_pile_up():
    with (
        RedisServer() as store,
        Service("--redis-url", store.url) as service,
        Redis.from_url(store.url) as redis,
    ):
        old, recent = (begin(service, practice=True)[0] for _ in range(2))
        redis.zincrby(PRACTICE, -3601, old.session_id)
        begin(service, practice=True)
        assert (redis.zcard(PRACTICE), redis.zcard(DIRECTORY)) == (2, 0)
        assert redis.keys(f"*{old.session_id}*") == []
        assert recent.see("name").name == "Friday"
