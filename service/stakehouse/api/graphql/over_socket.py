"""GraphQL over a WebSocket. Strawberry speaks graphql-transport-ws, and `operations` does the running."""

import asyncio
import json
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from strawberry.asgi import GraphQL
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.subscriptions.protocols.graphql_transport_ws import handlers

from stakehouse.api.graphql.answers import errors_of
from stakehouse.api.graphql.operations import Operation
from stakehouse.api.graphql.schema import STRAWBERRY
from stakehouse.api.pages.assets import BUILD
from stakehouse.api.services import Services
from stakehouse.api.transport.connection_limit import TooManyConnections
from stakehouse.api.transport.connections import WRITE_NOW
from stakehouse.api.transport.wire import bearer, caller_of, close_reason, parse_json
from stakehouse.pacing import SOCKETS, share_of
from stakehouse.rules.base.refusals import Code, Refusal

OPERATIONS_ON_A_SOCKET = 20
MESSAGES_IN_A_PASS = 32
INIT_WITHIN = timedelta(seconds=10)
PROVE_WITHIN = 10.0
TRY_AGAIN_LATER = 1013
FORBIDDEN = 4403
RAW_SEND = "stakehouse.send"  # Deliveries go round Starlette's wrapper, which repeats uvicorn's checks.
# What sending on a socket raises once it has closed, by which layer noticed first.
CLOSED = (WebSocketDisconnect, WebSocketDisconnected, RuntimeError, OSError)


class Handler(handlers.BaseGraphQLTransportWSHandler[dict[str, Any], None]):
    _auth_deadline: asyncio.Task[None] | None = None
    _messages = 0

    async def handle_connection_init(self, message: Any) -> None:
        await super().handle_connection_init(message)
        if self.connection_acknowledged and not self._auth_deadline:
            self.connection_init_timeout_task = None  # Cancelled, it would keep its traceback.
            self._check_token()

    def _check_token(self) -> None:
        if not self._auth_deadline or self._auth_deadline.done():
            self._auth_deadline = asyncio.create_task(self._close_unless_known())

    async def shutdown(self) -> None:
        try:
            await share_of(SOCKETS).turn()
            await super().shutdown()
        finally:
            if self._auth_deadline:
                self._auth_deadline.cancel()

    async def _close_unless_known(self) -> None:
        """A bad or revoked token may stay only long enough for its operations to say what is wrong."""
        while True:
            await asyncio.sleep(PROVE_WITHIN / 2)
            running = set(self.operations.values())
            await asyncio.sleep(PROVE_WITHIN / 2)
            if running & set(self.operations.values()):
                return  # Only a good token keeps an operation open, and this starts again when one ends.
            try:
                await self.context["services"].auth.viewer(self.context["caller"])
                await asyncio.sleep(2 * PROVE_WITHIN)
            except Refusal as refusal:
                if refusal.code is Code.UNAUTHENTICATED:
                    with suppress(*CLOSED):
                        await self.websocket.close(FORBIDDEN, close_reason(refusal))
                    return

    async def cleanup_operation(self, operation_id: str) -> None:
        await super().cleanup_operation(operation_id)
        self._check_token()

    async def handle_message(self, message: Any) -> None:
        self._messages += 1
        if not self._messages % MESSAGES_IN_A_PASS:  # Thousands can come in one read.
            await asyncio.sleep(0)
        well_formed = isinstance(message, dict) and isinstance(message.get("id", ""), str)
        if well_formed and message.get("payload", {}) is None:
            del message["payload"]
        if not well_formed or not isinstance(message.get("payload", {}), dict):
            await self.handle_invalid_message("Failed to parse message")
        elif message.get("type") == "subscribe" and len(self.operations) >= OPERATIONS_ON_A_SOCKET:
            advice = (
                f"The limit is {OPERATIONS_ON_A_SOCKET} operations at once on a socket. Complete one first."
            )
            errors: Any = errors_of(Refusal(Code.LIMIT_EXCEEDED, advice))
            await self.send_message({"id": message.get("id", ""), "type": "error", "payload": errors})
        else:
            await super().handle_message(message)

    async def handle_invalid_message(self, error_message: str) -> None:
        # It may quote the client, and a close frame holds 123 bytes.
        await super().handle_invalid_message(error_message.encode("ascii", "replace")[:120].decode())

    async def run_operation(self, operation: handlers.Operation[dict[str, Any], None]) -> None:
        scope = self.context["socket"].scope
        send, write_now = scope[RAW_SEND], scope.get("extensions", {}).get(WRITE_NOW)
        request = {"query": operation.query, "variables": operation.variables}
        request["operationName"] = operation.operation_name
        opening = f'{{"id":{json.dumps(operation.id)},"type":"next","payload":'.encode()
        ending: Any = {"id": operation.id, "type": "complete"}
        write = partial(write_now, opening, b"}") if write_now else None
        try:
            ready = await Operation.of(self.context["services"], self.context["caller"], request)
            async with aclosing(ready.stream(write)) as results:
                async for result in results:
                    try:
                        if not (write and write(result)):
                            await send({"type": "websocket.send", "text": f"{(opening + result).decode()}}}"})
                    except CLOSED:
                        return
                    del result  # Later ones go by `write`, so this one would be kept for hours.
        except Exception as failure:
            ending = {"id": operation.id, "type": "error", "payload": errors_of(failure)}
        self._check_token()
        with suppress(*CLOSED):
            await operation.send_operation_message(ending)


class SocketEndpoint(GraphQL[dict[str, Any], None]):
    graphql_transport_ws_handler_class = Handler

    def __init__(self, services: Services) -> None:
        super().__init__(
            STRAWBERRY,
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
            connection_init_wait_timeout=INIT_WITHIN,
            allowed_origins=services.settings.allowed_origins or ["*"],
        )
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._services.connections.require_room()
        except TooManyConnections as full:
            # Accepted first, because a browser is told nothing about a refused handshake.
            socket = WebSocket(scope, receive, send)
            await socket.accept(await self.pick_websocket_subprotocol(socket))
            await socket.close(TRY_AGAIN_LATER, close_reason(full))
            return
        with (
            self._services.connections.counted()
        ):  # At shutdown, uvicorn closes it with 1012: service restart.
            scope[RAW_SEND] = send
            await super().__call__(scope, receive, send)

    async def get_context(self, request: Any, response: Any) -> dict[str, Any]:
        return {"services": self._services, "socket": request}

    async def on_ws_connect(self, context: dict[str, Any]) -> dict[str, object]:
        caller = caller_of(context["socket"])
        given = {name.lower(): value for name, value in context.pop("connection_params").items()}
        context["caller"] = caller._replace(secret=bearer(given.get("authorization")) or caller.secret)
        return {"build": BUILD}  # A page that was loaded from another build knows to reload.

    def decode_json(self, data: str | bytes) -> object:
        try:
            return parse_json(data)
        except Refusal as refusal:
            raise json.JSONDecodeError(str(refusal), "", 0) from None
