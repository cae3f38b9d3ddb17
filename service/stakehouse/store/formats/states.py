"""A session's state as the fields of a Redis hash, and the entries of its undo list.

An undo entry holds the parts that one move changed, as they were before it. Laying the newest so many over
the present parts gives an earlier game.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Raw, json

from stakehouse.rules.state.game import Game
from stakehouse.rules.state.tokens import TokenInfo
from stakehouse.rules.state.webhooks import Webhook
from stakehouse.store.formats.parts import ROOT, Parts, changes, join, split
from stakehouse.store.formats.values import FORMAT, decode, pack, tagged, unpack, untagged
from stakehouse.store.progress import Progress, progress_field
from stakehouse.store.records import KeptPictures, Session, version_of

SNAPSHOTS_IN_FORMAT_1 = 50

_undo_entry = json.Decoder(dict[str, Raw]).decode


class Writes(NamedTuple):
    parts: Parts  # All of them, after the move.
    changed: dict[str, bytes]  # By field of the hash.
    removed: list[str]
    undo: bytes  # Empty if the game is as it was.


def session_from(id: str, fields: Mapping[bytes, bytes]) -> Session | None:
    if b"cursor" not in fields:
        return None
    format, root = untagged(fields[ROOT.encode()])
    parts = {name.decode(): value for name, value in fields.items() if name.startswith(ROOT.encode())}
    parts[ROOT] = root
    cursor, game = fields[b"cursor"].decode(), decode(Game, format, join(parts))
    version = version_of(cursor) or 0
    if format == 1:  # Every move had an undo entry.
        game.undo_floor = max(game.undo_floor, version - SNAPSHOTS_IN_FORMAT_1)
        game.undo_versions = list(range(game.undo_floor + 1, version + 1))
    tokens = unpack(dict[str, TokenInfo], fields[b"tokens"])
    webhooks = unpack(tuple[Webhook, ...], fields[b"webhooks"]) if b"webhooks" in fields else ()
    pictures = pictures_in(fields)
    return Session(id, version, cursor, game, tokens, webhooks, format, parts, pictures)


def pictures_in(fields: Mapping[bytes, bytes]) -> KeptPictures:
    return unpack(KeptPictures, fields[b"pictures"]) if b"pictures" in fields else {}


def writes_for(before: Session, after: Session) -> Writes:
    """The first move in a new format writes everything, and its undo entry holds all of the old parts."""
    old, upgrading = before.parts, before.format < FORMAT
    touched: dict[str, bytes | None]
    if upgrading or not old:
        touched = dict.fromkeys(old) | dict(split(json.encode(after.game)))
    else:
        differences = dict(changes(old, before.game, after.game))
        touched = {path: part for path, part in differences.items() if part != old.get(path)}
    changed = {path: part for path, part in touched.items() if part is not None}
    parts, removed = old | changed, [path for path in touched if path not in changed]
    for path in removed:
        del parts[path]
    if ROOT in changed:  # The format stands where every release looks for it.
        changed[ROOT] = tagged(parts[ROOT])
    if after.tokens != before.tokens or not old:
        changed["tokens"] = pack(after.tokens)
    if after.webhooks != before.webhooks:
        had, has = ({progress_field(webhook.id) for webhook in state.webhooks} for state in (before, after))
        changed["webhooks"] = pack(after.webhooks)
        changed |= dict.fromkeys(has - had, pack(Progress(after.cursor)))
        removed += had - has
    if after.pictures != before.pictures:
        changed["pictures"] = pack(after.pictures)
    changed["cursor"] = after.cursor.encode()

    undo = b""
    if old and after.game.undo_versions[-1:] == [after.version]:
        were = {path: Raw(old[path]) for path in touched if path in old}
        undo = tagged(old[ROOT] if before.format == 1 else json.encode(were), before.format)
    return Writes(parts, changed, removed, undo)


def is_whole_game(undo_entry: bytes) -> bool:
    return undo_entry.startswith(b"1:")


def game_before(session: Session, undo_entries: Iterable[bytes]) -> Game:
    """The entries are newest first."""
    parts, format = dict(session.parts), session.format
    for entry in undo_entries:
        format, body = untagged(entry)
        parts |= {ROOT: body} if is_whole_game(entry) else {p: bytes(v) for p, v in _undo_entry(body).items()}
    return decode(Game, format, join(parts))
