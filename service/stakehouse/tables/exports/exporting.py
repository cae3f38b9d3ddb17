"""Writing a session out as one move left it, whatever moves land meanwhile."""

from collections.abc import AsyncIterator, Iterator
from functools import cache
from typing import Any

from msgspec import NODEFAULT, json, structs, to_builtins

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Shape
from stakehouse.rules.state.tokens import Role
from stakehouse.store.records import Entry, Session
from stakehouse.store.sessions import Store
from stakehouse.tables.auth import Access
from stakehouse.tables.exports.layout import FORMAT, FORMAT_VERSION, LoggedMove

PAGE = 200


async def export(store: Store, access: Access) -> bytes:
    """JSON with the game indented, and a line for each past scene and each move."""
    if not (access.token.is_host or access.token.role is Role.OPERATOR):
        raise Refusal(
            Code.FORBIDDEN, "An export shows the deck, so only the dealer's own token can make one."
        )
    session = access.session
    scenes = await _past_scenes(store, session)
    log = [_line(LoggedMove.of(entry)) async for entry in whole_log(store, session)]
    game = to_builtins(session.game)
    for name in ("undoable", "stepBack", "stepForward", "undoFloor", "undoVersions"):
        del game[name]  # No undo crosses an import.
    head = {"format": FORMAT, "formatVersion": FORMAT_VERSION, "version": session.version, "game": game}
    opening = json.format(json.encode(head)).removesuffix(b"\n}")
    return b'%b,\n  "scenes": [%b\n  ],\n  "log": [%b\n  ]\n}\n' % (
        opening,
        b",".join(scenes),
        b",".join(log),
    )


async def whole_log(store: Store, session: Session) -> AsyncIterator[Entry]:
    """The log only grows, so it is enough to stop at the session's version."""
    cursor = None
    for versions in _pages(session.version):
        for entry in await store.entries(session.id, versions):
            cursor = entry.move.id
            yield entry
    if cursor != session.cursor:
        raise Refusal(Code.UNAVAILABLE, "The session was deleted or rolled back as it was read. Try again.")


async def _past_scenes(store: Store, session: Session) -> list[bytes]:
    count = session.game.scene.number - 1 if session.game.scene else 0
    lines = {
        scene.number: _line(scene)
        for numbers in _pages(count)
        for scene in await store.past_scenes(session.id, numbers)
    }
    # An undo may have reopened one of them since, and a later move shelved it with another ending.
    as_they_were = await store.overwritten(session.id, session.version + 1)
    lines |= {scene.number: _line(scene) for scene in as_they_were if scene.number <= count}
    return list(lines.values())


def _pages(total: int) -> Iterator[range]:
    return (range(start, min(start + PAGE, total + 1)) for start in range(1, total + 1, PAGE))


def _line(record: Shape) -> bytes:
    return b"\n    " + json.encode(_without_defaults(record))


def _without_defaults(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_defaults(item) for item in value]
    if not isinstance(value, Shape):
        return value
    fields = zip(value.__struct_encode_fields__, structs.astuple(value), _defaults(type(value)), strict=True)
    return {name: _without_defaults(held) for name, held, default in fields if held != default}


@cache
def _defaults(shape: type[Shape]) -> list[object]:
    return [
        field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in structs.fields(shape)
    ]
