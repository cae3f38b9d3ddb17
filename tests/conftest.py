import gc
from contextlib import ExitStack
from functools import cache

import pytest
from redis import Redis

from tests.support.endpoints import ON_LOOPBACK, Endpoint
from tests.support.servers import RedisServer, Service

pytest_plugins = ["tests.support.durations"]

# With Python's own settings, looking for cycles takes a third of the generated tests' time.
gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def redis_url():
    """A real Redis that the whole run shares, so a test must not flush or stop it."""
    with RedisServer() as server:
        yield server.url


@pytest.fixture(scope="session")
def service_with():
    """Takes what `Service` does, and gives one that the whole run shares, so a test must not stop it."""

    @cache
    def shared(*flags, **options):
        service = running.enter_context(Service(*flags, **options))
        running.callback(service.kill)  # Asked to stop, it would back up hundreds of tables first.
        return service

    with ExitStack() as running:
        yield shared


@pytest.fixture(scope="session")
def service(service_with):
    """A real `stakehouse serve` that the whole run shares, with no rate limit.

    Generated input is sent to it, so it has webhooks off and can be made to call nobody.
    """
    return service_with("--no-webhooks")


@pytest.fixture(scope="session")
def sending_service(service_with):
    """One with webhooks on. Give it only the addresses of `tests.support.endpoints`."""
    return service_with(*ON_LOOPBACK)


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
