"""A page is bounded in entries, and an entry can be large, so what a request reads is bounded in bytes."""

import pytest
from redis import Redis

from tests.api.rest.calls import answer, get
from tests.support.api_table import refuses
from tests.support.gauges import megabytes
from tests.support.large_tables import long_winded
from tests.support.servers import Service


@pytest.fixture(scope="module")
def dealer(own_redis):
    with Service("--redis-url", own_redis.url) as service:
        yield long_winded(service)


def test_many_long_pages_are_refused_without_swelling_redis_or_the_service(dealer, own_redis):
    with Redis.from_url(own_redis.url) as redis:
        stored, held = redis.info("memory")["used_memory"], megabytes(dealer.service)
        with refuses("LIMIT_EXCEEDED", "100 MB"):
            dealer.see(" ".join(f"a{n}: log(last: 200) {{ nodes {{ id }} }}" for n in range(23)))
        assert redis.info("memory")["used_memory_peak"] - stored < 10 * 2**20
    assert megabytes(dealer.service) - held < 100


def test_the_longest_page_that_an_import_can_hold_is_still_given_whole(dealer):
    versions = list(range(2, 202))
    assert [move.version for move in dealer.see("log(last: 200) { nodes { version } }").log.nodes] == versions
    assert [move.version for move in answer(get(dealer, "/log", last=200)).nodes] == versions
