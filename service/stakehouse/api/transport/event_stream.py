"""A response of server-sent events, with keep-alives, that ends when its reader or the server goes."""

from collections.abc import AsyncGenerator, Awaitable

import anyio
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.types import Message, Receive, Scope, Send

from stakehouse.api.transport.connection_limit import ConnectionLimit

KEEP_ALIVE_EVERY = 10.0
RETRY = b"retry: 1000\n\n"  # Each stream opens with it, which also sends the headers through a proxy.
MEDIA_TYPE = "text/event-stream"


def event(data: str | None = None, *, name: str | None = None, id: str | None = None) -> bytes:
    return ServerSentEvent(data, event=name, id=id, sep="\n").encode()


class _KeepAlive(ServerSentEvent):
    def encode(self) -> bytes:
        return b":\n\n"  # The library's own comment carries the time, which nobody reads.


class EventStream(EventSourceResponse):
    def __init__(self, limit: ConnectionLimit, events: AsyncGenerator[bytes, None], farewell: bytes) -> None:
        """`farewell` is the last that is sent when the server stops."""
        limit.require_room()
        self._limit, self._farewell, self._stopping = limit, farewell, anyio.Event()
        super().__init__(
            events,
            headers={"cache-control": "no-store, no-transform"},
            ping=KEEP_ALIVE_EVERY,
            ping_message_factory=_KeepAlive,
            shutdown_event=self._stopping,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def send_with_farewell(message: Message) -> Awaitable[None]:
            if message.get("more_body") is False and self._stopping.is_set():
                message["body"] = self._farewell
            return send(message)

        with self._limit.counted():
            await super().__call__(scope, receive, send_with_farewell)
