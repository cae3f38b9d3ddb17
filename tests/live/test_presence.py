import pytest

from tests.support.api_table import Table, http, refuses
from tests.support.gauges import after
from tests.support.servers import Service

BRISK = after("""
from stakehouse.live import presence
from stakehouse.store import presence as stored
presence.GRACE, presence.RENEW_EVERY, stored.LAPSES_AFTER_MS = 0.1, 0.3, 3000
""")


@pytest.fixture(scope="module")
def replica(redis_url):
    with Service("--redis-url", redis_url, program=BRISK) as running:
        yield running


def test_presence_crosses_replicas_changes_no_version_and_outlives_no_crash(replica, redis_url):
    table = Table(replica, "Ann", "Bob")
    (ann, bob), version = table.seats, table.version
    with (
        Service("--redis-url", redis_url, program=BRISK) as other,
        table.viewer.subscribe("presenceChanged") as feed,
    ):
        assert feed.next() == {"playerIds": [], "tokenIds": None}
        with ann.at(other).subscribe("stakesChanged"):
            assert feed.next().playerIds == [ann.id]
            with bob.subscribe("moveMade"):
                assert feed.next().playerIds == [ann.id, bob.id]
            assert feed.next().playerIds == [ann.id]
            other.kill()
            assert feed.next().playerIds == []
    assert table.version == version


def test_only_the_dealer_hears_which_tokens_are_in_use_and_an_invite_hears_nothing(replica):
    table = Table(replica, "Ann")
    with table.dealer.subscribe("presenceChanged") as feed:
        assert feed.next().tokenIds == [table.dealer.identity.tokenId]
    with table.invite.subscribe("presenceChanged") as feed, refuses("FORBIDDEN"):
        feed.next()


def test_a_preview_is_not_a_viewer_in_use_and_nobody_else_can_pass_for_one(replica):
    table = Table(replica, "Ann")

    def previewing(seat):
        query = {"query": f'subscription {{ sessionChanged(sessionId: "{table.id}") {{ version }} }}'}
        headers = {**seat.headers, "accept": "text/event-stream"}
        return http.stream("POST", f"{replica.url}/graphql?preview", json=query, headers=headers)

    with table.dealer.subscribe("presenceChanged") as feed, previewing(table.viewer) as preview:
        [dealers] = feed.until(lambda presence: presence.tokenIds)[-1].tokenIds
        lines = preview.iter_lines()
        assert any('"version"' in line for line in lines)
        with previewing(table.seats[0]):
            seen = feed.until(lambda presence: presence.playerIds)[-1]
            assert set(seen.tokenIds) == {dealers, table.seats[0].identity.tokenId}


def test_a_removed_player_is_gone_at_once_and_hears_no_more_and_a_deleted_table_ends_it_for_all(service):
    table = Table(service, "Ann")
    [ann] = table.seats
    with table.viewer.subscribe("presenceChanged") as feed, ann.subscribe("presenceChanged") as her_own:
        for each in (feed, her_own):
            each.until(lambda presence: presence.playerIds == [ann.id])
        table.dealer.remove_player(playerId=ann.id)
        with refuses("UNAUTHENTICATED"):
            her_own.next()
        assert feed.next().playerIds == []
        table.dealer.delete_session("__typename")
        with refuses("NOT_FOUND"):
            feed.next()
