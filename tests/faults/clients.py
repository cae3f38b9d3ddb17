"""Clients that behave as the manual asks: movers repeat a move with its key, subscribers resume."""

import json
import random
import socket
import threading
import time
import uuid
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

from websockets.exceptions import WebSocketException

from stakehouse.store.records import version_of
from tests.support.api_table import Refused

CUT_OFF = (OSError, HTTPException, WebSocketException)
RETRY_AFTER = 0.1
STEP_BACK = 50


class Client(threading.Thread):
    """It keeps to its own replica, and turns to the other only when cut off."""

    def __init__(self, table, replicas, home):
        super().__init__(daemon=True)
        self.table, self.replicas, self.home = table, replicas, home
        self.leaving = threading.Event()
        self.error = None

    def run(self):
        try:
            self.play()
        except BaseException as error:
            self.error = error


class Acknowledged(NamedTuple):
    key: str
    delta: int
    version: int  # The session's at the answer: the move's own, or a later one if it was a repeat.
    sent: float  # When the try that succeeded began.


class Mover(Client):
    """Puts chips on the table's stack and takes them off, naming each move's key as its reason."""

    def __init__(self, table, replicas, home, pause):
        super().__init__(table, replicas, home)
        self.pause = pause
        self.acknowledged = []
        self.refusals = 0
        self.slowest = 0.0
        self._connections = [HTTPConnection("127.0.0.1", replica.port, timeout=30) for replica in replicas]

    def play(self):
        chance, added = random.Random(self.home), 0
        with closing(self._connections[0]), closing(self._connections[1]):
            while not self.leaving.wait(self.pause):
                delta = chance.randint(1, 9) * (-1 if added > 0 else 1)
                self.acknowledged.append(self._insist(uuid.uuid4().hex, delta))
                added += delta

    def _insist(self, key, delta):
        path = f"/v1/sessions/{self.table.id}/moves/adjust-stack"
        body = json.dumps({"stackId": self.table.stack_id, "delta": delta, "reason": f"key:{key}"}).encode()
        headers = {"Content-Type": "application/json", "Idempotency-Key": key, "Prefer": "return=minimal"}
        at, deadline = self.home, time.monotonic() + 180
        while (sent := time.monotonic()) < deadline:
            at = at if self.replicas[at].in_rotation else 1 - at
            connection = self._connections[at]
            try:
                connection.request("POST", path, body, headers | self.table.dealer.headers)
                response = connection.getresponse()
                answer = response.read()
            except CUT_OFF:
                connection.close()
                response, at = None, 1 - at
            self.slowest = max(self.slowest, time.monotonic() - sent)
            if response and response.status == 204:
                return Acknowledged(key, delta, version_of(response.headers["etag"].strip('"')), sent)
            if response:
                assert (response.status, json.loads(answer)["code"]) == (503, "UNAVAILABLE"), answer
                self.refusals += 1
            time.sleep(RETRY_AFTER)
        raise AssertionError("A move was never accepted.")


class Subscriber(Client):
    """Hears every move since the table began, and goes further back if told that its cursor is unknown."""

    def __init__(self, table, replicas, home):
        super().__init__(table, replicas, home)
        self.heard = [table.first_cursor]
        self.deliveries = self.cut_off = self.told_unknown = 0
        self.replica = self._socket = None

    def play(self):
        at = self.home
        while not self.leaving.is_set():
            self.replica = self.replicas[at]
            try:
                code = self.listen(self.replica)
            except CUT_OFF:
                code = None
            if self.leaving.is_set():
                return
            if code == "CURSOR_UNKNOWN":
                self.told_unknown += 1
                del self.heard[max(1, len(self.heard) - STEP_BACK) :]
            else:
                assert code in (None, "UNAVAILABLE"), code
                self.cut_off += 1
                at = 1 - at
            time.sleep(RETRY_AFTER)

    def hear(self, move):
        assert move["version"] == len(self.heard) + 1, f"{move['id']} came after {self.heard[-1]}"
        self.heard.append(move["id"])
        self.deliveries += 1

    def leave(self):
        self.leaving.set()
        with suppress(OSError, AttributeError):
            self._socket.shutdown(socket.SHUT_RDWR)


class StreamSubscriber(Subscriber):
    def listen(self, replica):
        """The code with which the subscription ended, if it had one."""
        headers = {"Last-Event-ID": self.heard[-1], **self.table.viewer.headers}
        with closing(HTTPConnection("127.0.0.1", replica.port, timeout=60)) as connection:
            connection.request("GET", f"/v1/sessions/{self.table.id}/log/stream", headers=headers)
            self._socket = connection.sock
            with connection.getresponse() as response:
                if response.status != 200:
                    return json.load(response)["code"]
                for line in response:
                    if line.startswith(b"data: ") and line.endswith(b"\n"):
                        data = json.loads(line[6:])
                        if "code" in data:
                            return data["code"]
                        self.hear(data)
        return None


class SocketSubscriber(Subscriber):
    def listen(self, replica):
        query = (
            "subscription($id: ID!, $after: ID) { moveMade(sessionId: $id, after: $after) { id version } }"
        )
        with self.table.viewer.at(replica).socket() as feed:
            self._socket = feed.connection.socket
            feed.start(query, {"id": self.table.id, "after": self.heard[-1]})
            try:
                while True:
                    self.hear(feed.next(60))
            except Refused as refused:
                return refused.code
