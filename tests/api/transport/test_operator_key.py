"""An operator key with letters beyond ASCII, in each form that clients send."""

import json

import pytest
from websockets.frames import Frame, Opcode

from tests.api.transport.wire import UPGRADE, dial
from tests.cli.commands import client_of, create_session
from tests.support.api_table import http
from tests.support.servers import Service

KEY = "clé-voilà"  # In UTF-8 its last byte is Latin-1's no-break space, which is stripped from a header.


@pytest.fixture(scope="module")
def service(redis_url):
    with Service("--redis-url", redis_url, env={"STAKEHOUSE_OPERATOR_KEY": KEY}) as running:
        yield running


def status(service, key):
    return http.get(f"{service.url}/metrics", headers={b"Authorization": b"Bearer " + key}).status_code


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_it_works_in_a_header(service, encoding):
    assert status(service, KEY.encode(encoding)) == 200
    assert status(service, "clè-voilà".encode(encoding)) == 401


def test_it_works_from_the_commands_client(service):
    with client_of(service) as client:
        assert create_session(client, KEY)


@pytest.mark.parametrize("in_header", [True, False])
def test_it_works_on_a_socket(service, in_header):
    header = f"Authorization: Bearer {KEY}\r\n" if in_header else ""
    with dial(service) as line:
        line.sendall(f"GET /graphql HTTP/1.1\r\nHost: test\r\n{UPGRADE}{header}\r\n".encode())
        heard = line.recv(4096)
        for message, awaited in (
            ({"type": "connection_init", "payload": {} if in_header else {"authorization": KEY}}, b"_ack"),
            ({"type": "subscribe", "id": "1", "payload": {"query": "{ viewer { role } }"}}, b'"id"'),
        ):
            line.sendall(Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True))
            while awaited not in heard:
                more = line.recv(4096)
                assert more, heard
                heard += more
    assert b"OPERATOR" in heard
