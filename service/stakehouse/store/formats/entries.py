"""Log entries are stored as lists, without their fields' names. They are most of what Redis holds.

So the order of the fields of `Entry`, and of all that is in it, is part of the format. A new one goes last.
"""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Struct, convert, defstruct, field, structs

from stakehouse.store.formats.values import decode, pack, untagged
from stakehouse.store.records import Entry


@cache
def _positional(kind: Any) -> Any:
    """The same type, with each record in it written as a list."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _positional(inner[0])
    if origin in (Union, UnionType):
        return _positional(inner[0]) | None
    if origin is list:
        return list[_positional(inner[0])]  # type: ignore[misc]
    if not issubclass(kind, Struct):
        return kind
    fields = [
        (each.name, _positional(each.type), field(default=each.default, default_factory=each.default_factory))  # type: ignore[call-overload]
        for each in structs.fields(kind)
    ]
    return defstruct(kind.__name__, fields, array_like=True, omit_defaults=True)


def pack_entry(entry: Entry) -> bytes:
    return pack(convert(entry, _positional(Entry), from_attributes=True))


def unpack_entry(stored: bytes) -> Entry:
    format, body = untagged(stored)
    if format == 1:  # It wrote the names out.
        return decode(Entry, format, body)
    return convert(decode(_positional(Entry), format, body), Entry, from_attributes=True)
