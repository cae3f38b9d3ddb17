"""A relay in front of Redis that can lose the reply to a commit after the commit has run."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

from stakehouse.store.keys import channel_of


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.upstream)) as redis:
            committing = False
            while True:
                if redis in select.select([self.request, redis], [], [])[0]:
                    reply = redis.recv(65536)
                    if not reply or (committing and not reply.startswith(b"-") and self.server.drops_one()):
                        return
                    self.request.sendall(reply)
                    committing = False
                elif request := self.request.recv(65536):
                    committing |= (
                        b"EVALSHA" in request
                        and b":log\r\n" in request
                        and channel_of("").encode() in request
                    )
                    redis.sendall(request)
                else:
                    return


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.upstream, self.port = upstream, self.server_address[1]
        self.to_drop = 0
        self._counting = threading.Lock()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def get_request(self):
        connection, address = super().get_request()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection, address

    def drops_one(self):
        with self._counting:
            dropping = self.to_drop > 0
            self.to_drop -= dropping
            return dropping

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
