import pytest
from redis import Redis

from tests.support.endpoints import ON_LOOPBACK, Endpoint
from tests.support.servers import RedisServer, Service


@pytest.fixture(scope="session")
def redis_url():
    """A real Redis that the whole run shares, so a test must not flush or stop it."""
    with RedisServer() as server:
        yield server.url


@pytest.fixture(scope="session")
def service():
    """A real `stakehouse serve` that the whole run shares, with no rate limit.

    Generated input is sent to it, so it has webhooks off and can be made to call nobody.
    """
    with Service("--no-webhooks") as running:
        yield running


@pytest.fixture(scope="session")
def sending_service():
    """One with webhooks on. Give it only the addresses of `tests.support.endpoints`."""
    with Service(*ON_LOOPBACK) as running:
        yield running


@pytest.fixture
def endpoint():
    with Endpoint() as listening:
        yield listening


@pytest.fixture(scope="module")
def own_redis():
    """A real Redis for one module, which may flush or damage it."""
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis(own_redis):
    with Redis.from_url(own_redis.url) as client:
        yield client


LONGEST_FILES = (
    "test_table_random.py",
    "test_any_game.py",
    "test_schemathesis.py",
    "test_table_moves.py",
    "test_standbys.py",
    "test_table_play.py",
    "test_install.py",
)


# The rules, the path of a move and the API, less their generated games and what starts services of its own.
QUICK = ("tests/rules/", "tests/tables/", "tests/api/", "tests/compatibility/")
SLOW_AMONG_THEM = (
    "tests/api/graphql/test_plans.py",
    "tests/api/rest/",
    "tests/api/test_campaign.py",
    "tests/api/test_evenings.py",
    "tests/api/test_long_pages.py",
    "tests/api/test_operator.py",
    "tests/api/test_portraits.py",
    "tests/api/test_secrets.py",
    "tests/api/transport/",
    "tests/compatibility/test_side_by_side.py",
    "tests/rules/test_any_game.py",
    "tests/tables/exports/",
    "tests/tables/test_rates.py",
    "tests/tables/test_remembered_state.py",
    "tests/tables/test_tokens.py",
)


@pytest.hookimpl(tryfirst=True)  # Before pytest picks tests by their marks.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(QUICK) and not item.nodeid.startswith(SLOW_AMONG_THEM):
            item.add_marker("quick")
    # A file runs on one process, so the longest go first, and the run does not end on one of them alone.
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)
