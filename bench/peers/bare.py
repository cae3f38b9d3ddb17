"""The limit on uvicorn: the same bytes on the wire, with no GraphQL at all, and one loop over the viewers."""

from collections import defaultdict

from msgspec import json
from starlette.types import Message, Receive, Scope, Send

from bench.peers import toy

viewers: dict[str, set[Send]] = defaultdict(set)


def message_for(change: bytes) -> Message:
    text = f'{{"id":"1","type":"next","payload":{{"data":{{"stakesChanged":{change.decode()}}}}}}}'
    return {"type": "websocket.send", "text": text}


async def tell(id: str, change: bytes) -> None:
    message = message_for(change)
    for send in viewers[id]:
        await send(message)


changes = toy.Changes(tell)


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        change = await toy.adjust(**json.decode((await receive())["body"])["variables"])
        body = json.encode({"data": {"adjust": {"version": change["version"]}}})
        headers = [(b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})
        return
    await receive()
    await send({"type": "websocket.accept", "subprotocol": "graphql-transport-ws"})
    await receive()
    await send({"type": "websocket.send", "text": '{"type":"connection_ack"}'})
    id = json.decode((await receive())["text"])["payload"]["variables"]["id"]
    await send(message_for(await changes.follow(id)))
    viewers[id].add(send)
    await receive()
    viewers[id].remove(send)


toy.serve(app)
