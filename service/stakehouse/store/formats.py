"""Stored values are `<format>:<JSON>`. A change that older data cannot follow needs a new format."""

from functools import cache
from typing import Any, TypeVar, cast

from msgspec import json

from stakehouse.rules.base.refusals import Code, Refusal

FORMAT = 1
_PREFIX = b"%d:" % FORMAT

T = TypeVar("T")


def pack(value: object) -> bytes:
    return _PREFIX + json.encode(value)


def unpack(kind: type[T], stored: bytes) -> T:
    if not stored.startswith(_PREFIX):
        raise Refusal(Code.UNAVAILABLE, "This session was stored by a newer Stakehouse. Upgrade the server.")
    return cast(T, _decoder(cast(Any, kind)).decode(stored[len(_PREFIX) :]))


@cache
def _decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(kind)
