"""A game's JSON cut into parts, so that a move writes only those that it changes.

A part is known by its path, such as `game.players.player_1f0c`. It holds a small value whole, and for a large
record or list it holds only the names of the parts inside.
"""

from collections.abc import Mapping

from msgspec import Raw, Struct, json

ROOT = "game"
# Bytes. The records of a usual table stay below this, so their parts do not come and go.
LARGEST_WHOLE = 2048
# Their items are long and seldom change, and every move pays for each part that there is.
ITEMS_KEPT_WHOLE = ("game.preparation.scenes", "game.preparation.characters")

Parts = dict[str, bytes]


class _Index(Struct, omit_defaults=True, rename={"fields": "$fields", "items": "$items"}):
    fields: list[str] = []
    items: list[str] = []


class _Item(Struct):
    id: str = ""


_fields = json.Decoder(dict[str, Raw]).decode
_items = json.Decoder(list[Raw]).decode
_item = json.Decoder(_Item).decode
_index = json.Decoder(_Index).decode


def split(value: bytes, path: str = ROOT) -> Parts:
    if len(value) <= LARGEST_WHOLE or value[0] not in b"{[":
        return {path: value}
    if value.startswith(b"{"):
        inside = _fields(value)
        parts = {path: json.encode(_Index(fields=list(inside)))}
    else:
        inside = _named(_items(value))
        parts = {path: json.encode(_Index(items=list(inside)))}
    for name, raw in inside.items():
        if len(raw) <= LARGEST_WHOLE or path in ITEMS_KEPT_WHOLE:
            parts[f"{path}.{name}"] = bytes(raw)
        else:
            parts |= split(bytes(raw), f"{path}.{name}")
    return parts


def _named(items: list[Raw]) -> dict[str, Raw]:
    """By id where they have one, so that taking one out does not rewrite those after it."""
    by_id = {_item(item).id: item for item in items if bytes(memoryview(item)[:6]) == b'{"id":'}
    return by_id if len(by_id) == len(items) else {str(place): item for place, item in enumerate(items)}


def _is_index(part: bytes) -> bool:
    return part.startswith(b'{"$')


def join(parts: Mapping[str, bytes], path: str = ROOT) -> bytes:
    """Parts that no index names are passed over."""
    value = parts[path]
    if not _is_index(value):
        return value
    index = _index(value)
    if index.items:
        return b"[%b]" % b",".join([join(parts, f"{path}.{name}") for name in index.items])
    return b"{%b}" % b",".join([b'"%b":%b' % (n.encode(), join(parts, f"{path}.{n}")) for n in index.fields])
