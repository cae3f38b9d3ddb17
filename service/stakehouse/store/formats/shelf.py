"""The shelf as the fields of a hash: `7` for a past scene, `evening:3`, and `sequel:7` for scene 7's."""

from collections.abc import Mapping

from stakehouse.rules.state.periods import Evening
from stakehouse.rules.state.scenes import Scene, scene_number
from stakehouse.rules.state.shelf import Sequel, Shelved
from stakehouse.store.formats.values import unpack

PREFIXES: dict[type[Shelved], str] = {Scene: "", Evening: "evening:", Sequel: "sequel:"}
_KINDS = {prefix: kind for kind, prefix in PREFIXES.items()}


def field_of(item: Shelved) -> str:
    if isinstance(item, Sequel):
        return f"{PREFIXES[Sequel]}{scene_number(item.scene_id)}"
    return f"{PREFIXES[type(item)]}{item.number if isinstance(item, Scene) else item.period.play_session}"


def unpack_shelved(field: bytes, stored: bytes) -> Shelved:
    return unpack(_KINDS[field.decode().rstrip("0123456789")], stored)


def overwritten_since(replaced: Mapping[bytes, bytes], version: int) -> dict[bytes, bytes]:
    """The fields that this move or a later one overwrote, as they were before it."""
    names = [(name.split(b":", 1), old) for name, old in replaced.items()]
    overwrites = sorted(((int(by), field, old) for (by, field), old in names), reverse=True)
    return {field: old for by, field, old in overwrites if by >= version}
