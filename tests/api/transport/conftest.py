import pytest

from tests.support.api_table import Table
from tests.support.gauges import after
from tests.support.servers import Service

# The real service, but for shorter deadlines and a signal that makes it count its tasks.
IMPATIENT = after("""
import asyncio, signal
from stakehouse.api.transport import connections
from stakehouse.api.graphql import over_socket
connections.HEAD_WITHIN = over_socket.PROVE_WITHIN = 1
connections.READ_WITHIN = 3
over_socket.INIT_WITHIN /= 5
signal.signal(signal.SIGUSR1, lambda *_: print(f"tasks={len(asyncio.all_tasks())}", flush=True))
""")


@pytest.fixture(scope="module")
def service(redis_url):
    with Service("--redis-url", redis_url, "--open-metrics", program=IMPATIENT) as running:
        yield running
        assert "Traceback" not in running.printed()


@pytest.fixture
def table(service):
    return Table(service, "Ann")
