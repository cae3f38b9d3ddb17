"""Stored values are `<format>:<JSON>`. An older one is upgraded as it is read, and a newer one is refused."""

from functools import cache
from typing import Any, TypeVar, cast

from msgspec import convert, json

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.store.formats.upgrades import UPGRADES

FORMAT = 2

T = TypeVar("T")


class NewerFormat(Refusal):
    pass


def tagged(body: bytes, format: int = FORMAT) -> bytes:
    return b"%d:%b" % (format, body)


def untagged(stored: bytes) -> tuple[int, bytes]:
    format, _, body = stored.partition(b":")
    if int(format) > FORMAT:
        raise NewerFormat(
            Code.UNAVAILABLE, "This session was stored by a newer Stakehouse. Upgrade the server."
        )
    return int(format), body


def pack(value: object) -> bytes:
    return tagged(json.encode(value))


def unpack(kind: type[T], stored: bytes) -> T:
    return decode(kind, *untagged(stored))


def decode(kind: type[T], format: int, body: bytes) -> T:
    steps = [step for old in range(format, FORMAT) if (step := UPGRADES[old].get(kind))]
    if not steps:
        return cast(T, _decoder(cast(Any, kind)).decode(body))
    data = json.decode(body)
    for step in steps:
        data = step(data)
    return convert(data, kind)


@cache
def _decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(kind)
