"""Standard Webhooks: one signed request for each move."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import json
from standardwebhooks import Webhook as Signer

from stakehouse.store.deliveries import Standing
from stakehouse.store.records import MoveRecord
from stakehouse.webhooks.formats import VERSION, Parcel, Request, Result, Verdict, pause_in
from stakehouse.webhooks.sender import Reply


def parcel(standing: Standing, moves: Sequence[MoveRecord]) -> Parcel:
    for move in moves:
        if any(map(standing.webhook.wants, move.events)):
            return Parcel(_signed(standing, move.id, "move.made", move), move.id)
    return Parcel(None, moves[-1].id)


def test(standing: Standing, table_name: str) -> Request:
    return _signed(standing, f"test_{secrets.token_hex(10)}", "webhook.test", None)


def verdict(reply: Reply) -> Verdict:
    status = reply.status
    if 200 <= status < 300:
        return Verdict(Result.DELIVERED)
    if status == 410:
        return Verdict(Result.GONE, "It answered that it is gone (410).")
    if 300 <= status < 400:
        return Verdict(Result.FAILED, f"It answered with a redirect ({status}). Add the address it leads to.")
    pause = pause_in(reply.headers.get("retry-after"))
    return Verdict(Result.FAILED, f"It answered with an error ({status}).", pause)


def _signed(standing: Standing, id: str, type: str, move: MoveRecord | None) -> Request:
    now = datetime.now(UTC)
    data = {"sessionId": standing.session_id, "move": move}
    body = json.encode({"type": type, "timestamp": move.at if move else now, "data": data})
    headers = {
        "user-agent": f"Stakehouse/{VERSION}",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(standing.webhook.secret).sign(id, now, body),
    }
    return Request(headers, body)
