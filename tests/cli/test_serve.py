import os
import signal
from contextlib import closing

import httpx
import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from stakehouse.cli.client import Refused
from stakehouse.store.embedded.server import embedded_server
from tests.cli.commands import client_of, create_session, session_name
from tests.support.servers import RedisServer, Service, eventually, is_listening

STAKES = "subscription($id: ID!) { stakesChanged(sessionId: $id) { version } }"


def embedded_pid(service):
    path = (service.data_dir / "redis" / "server.lock").read_text()
    with Redis.from_url(f"unix://{path}") as client:
        return client.info("server")["process_id"]


def test_it_says_where_to_go_and_where_the_data_is(service):
    assert service.url in service.printed()
    assert str(service.data_dir) in service.printed()
    assert f"Backup {service.data_dir / 'backups'}, daily" in service.printed()
    assert "after a revocation or a strike" in service.printed()
    assert "Warning" not in service.printed()


def test_a_query_string_is_never_logged(service):
    httpx.get(f"{service.url}/healthz?token=hush", trust_env=False)
    with connect(f"{service.socket_url}?token=hush", subprotocols=["graphql-transport-ws"], proxy=None):
        pass
    assert "hush" not in service.printed()


def test_sockets_are_not_compressed_and_take_no_more_than_256_kb(service):
    with connect(service.socket_url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        assert "Sec-WebSocket-Extensions" not in socket.response.headers
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 (either call may be first to notice)
            socket.send("x" * (256 * 1024 + 1))
            socket.recv(5)
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
    ids=["ctrl-c", "sigterm", "closed-terminal"],
)
def test_it_stops_cleanly_with_its_redis_while_a_stream_is_open(send, number, workers):
    with Service("--workers", workers) as service, client_of(service) as client:
        id, token = create_session(client)
        redis = embedded_pid(service)
        with client.subscribe(STAKES, token, id=id) as changes:
            next(changes)
            send(service.process.pid, number)
            assert service.process.wait(5) == 0
        with pytest.raises(ProcessLookupError):
            os.kill(redis, 0)
        assert "Traceback" not in service.printed()


def test_after_a_kill_of_the_service_alone_it_starts_again_with_its_games():
    with Service("--workers", 2) as service:
        with client_of(service) as client:
            session = create_session(client)
        service.process.kill()
        service.process.wait()
        eventually(lambda: not is_listening(service.port))  # One worker can hold it after the other has gone.
        service.start()
        with client_of(service) as client:
            assert session_name(client, *session) == "Night Shift"


def test_play_goes_on_after_the_embedded_redis_dies():
    with Service() as service, client_of(service) as client:
        session = create_session(client)
        os.kill(embedded_pid(service), signal.SIGKILL)
        eventually(lambda: "starting it again" in service.printed() and service.is_ready())
        assert session_name(client, *session) == "Night Shift"


def test_it_waits_for_a_redis_that_is_not_there_yet_and_never_prints_the_password():
    with closing(RedisServer("--requirepass", "hush")) as redis:
        url = redis.url.replace("//", "//:hush@")
        with closing(Service("--redis-url", url)) as service:
            service.launch()
            eventually(lambda: f"Waiting for Redis at {redis.url}" in service.printed())
            redis.start()
            service.wait_until_ready()
            assert "hush" not in service.printed()
            assert not service.data_dir.exists()


def test_ctrl_c_ends_the_wait_for_redis():
    with closing(RedisServer()) as absent, closing(Service("--redis-url", absent.url)) as service:
        service.launch()
        eventually(lambda: "Waiting" in service.printed())
        service.process.send_signal(signal.SIGINT)
        assert service.process.wait(5) == 0
        assert "Traceback" not in service.printed()


def test_it_has_no_warning_for_a_durable_redis_on_a_unix_socket(tmp_path):
    with embedded_server(tmp_path) as url, Service("--redis-url", url) as service:
        assert "Backup" not in service.printed()  # Those of your own Redis are yours to make.
        assert "Warning" not in service.printed()


def test_variables_set_what_flags_do_and_reach_the_workers():
    variables = {
        "STAKEHOUSE_WORKERS": "2",
        "STAKEHOUSE_OPERATOR_KEY": "hush\n",
        "STAKEHOUSE_PUBLIC_URL": "https://table.example/",
        "STAKEHOUSE_ALLOW_ORIGIN": "https://a.example, https://b.example/game",
    }
    with Service(env=variables) as service, client_of(service) as client:
        assert "https://table.example" in service.printed()
        assert create_session(client, "hush")
        with pytest.raises(Refused):
            create_session(client)
        for origin, allowed in [("https://b.example", True), ("https://c.example", False)]:
            answer = httpx.post(
                f"{service.url}/graphql",
                json={"query": "{ __typename }"},
                headers={"Origin": origin},
                trust_env=False,
            )
            assert ("Access-Control-Allow-Origin" in answer.headers) == allowed
