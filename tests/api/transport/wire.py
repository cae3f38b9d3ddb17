"""Clients that can misbehave, on plain TCP."""

import json
import socket
import struct

from websockets.frames import Frame, Opcode

from tests.support.api_table import PATIENCE, Data, http

UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Protocol: graphql-transport-ws\r\n"
)
WORDY = f"events {{ {' '.join(f'a{n}: summary' for n in range(30))} }}"  # 120 KB for a long narration.


def dial(service):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)  # So that not reading is soon felt.
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", service.port))
    return line


def _get(service, path, headers=""):
    line = dial(service)
    line.sendall(f"GET {path} HTTP/1.1\r\nHost: test\r\n{headers}\r\n".encode())
    assert line.recv(12) in (b"HTTP/1.1 200", b"HTTP/1.1 101")
    return line


def open_stream(seat):
    return _get(seat.service, f"/v1/sessions/{seat.session_id}/log/stream?token={seat.token}")


def open_socket(seat, selection="id"):
    line = _get(seat.service, "/graphql", UPGRADE)
    query = f'subscription {{ moveMade(sessionId: "{seat.session_id}") {{ {selection} }} }}'
    for message in (
        {"type": "connection_init", "payload": seat.headers},
        {"type": "subscribe", "id": "1", "payload": {"query": query}},
    ):
        line.sendall(Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True))
    return line


def reset(line):
    line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    line.close()


def rest_of(line):
    """All that comes until the server hangs up."""
    with line, line.makefile("rb") as reader:
        return reader.read()


def post(seat, path, body, **headers):
    headers = seat.headers | {"Content-Type": "application/json"} | headers
    return http.post(seat.service.url + path, content=body, headers=headers)


def errors_on_both(seat, query, variables=None):
    """The first error over HTTP, and over a socket."""
    response = post(seat, "/graphql", json.dumps({"query": query, "variables": variables}))
    assert response.status_code < 500
    with seat.socket() as connection:
        connection.start(query, variables)
        message = connection.receive()
    on_socket = message.payload if message.type == "error" else message.payload.errors
    return response.json(object_hook=Data).errors[0], on_socket[0]
