"""Which portraits' pictures are stored. They lie in a hash beside the state, which commits write."""

from collections.abc import Mapping

from stakehouse.rules.state.game import Game
from stakehouse.store.formats.values import pack
from stakehouse.store.records import KeptPictures, Session


def kept_after(kept: KeptPictures, game: Game, version: int) -> KeptPictures:
    """Those on the table once a move has made this game, and those that an undo could bring back."""
    gone = {id: version if since is None else since for id, since in kept.items()}
    in_reach: KeptPictures = {id: since for id, since in gone.items() if since > game.undo_floor}
    return in_reach | {portrait.id: None for portrait in game.portraits}


def picture_writes(before: Session, after: Session, added: Mapping[str, bytes]) -> dict[str, bytes]:
    """By field of the hash. An empty value deletes one."""
    dropped = dict.fromkeys(before.pictures.keys() - after.pictures.keys(), b"")
    return dropped | {id: pack(picture) for id, picture in added.items()}
