"""`stakehouse backup` and `stakehouse restore`: the whole server, straight from its store."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated, cast

import typer
from redis.asyncio import Redis

from stakehouse.cli.files import PIPE, data_folder, draft_of
from stakehouse.cli.operator_key import will_be_new
from stakehouse.cli.output import Failure, complain, runnable, say
from stakehouse.cli.rows import HEADING, ROW, row
from stakehouse.cli.stores import DataDir, RedisUrl, chosen_redis, flag_for, opened_store, run_on
from stakehouse.cli.volume import RequireVolume, check_volume
from stakehouse.rules.base.prose import count
from stakehouse.rules.base.refusals import Refusal
from stakehouse.store.backups import file as backup_file
from stakehouse.store.backups.copies import Copy
from stakehouse.store.backups.every import every_copy, going_on_without
from stakehouse.store.backups.restoring import Restorer
from stakehouse.store.embedded.errors import GamesLost
from stakehouse.store.embedded.server import embedded_server
from stakehouse.store.formats.entries import unpack_entry
from stakehouse.store.formats.states import session_from
from stakehouse.store.formats.values import Damaged, NewerFormat
from stakehouse.store.records import Session

AFTER_RESTORE = """The last move restored is from {:%Y-%m-%d %H:%M}. Any later moves and links are gone.
Links that were revoked since work again, so have dealers revoke them again, or use “Shut out a thief”.
Once the service runs, `stakehouse sessions new-dealer-token {} {}` replaces a lost dealer's link."""


class _Failed(list[str]):
    """The ids of the sessions that failed, each named as it does."""

    def add(self, id: str, refusal: Refusal) -> None:
        complain(f"Session {id} failed. {refusal}")
        self.append(id)


def backup(
    file: Annotated[Path, typer.Argument(help="The file to make, or - for a pipe.", readable=False)],
    data_dir: DataDir = None,
    redis_url: RedisUrl = "",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")] = False,
) -> None:
    """Save every session, with all that keeps its links working. Play can go on meanwhile."""
    failed = _Failed()
    with (
        _output(file, force, failed) as output,
        opened_store(redis_url, data_dir, create=False) as (url, place),
    ):
        saved = run_on(url, place, lambda redis: backup_file.write(output, every_copy(redis, failed.add)))
    (complain if file == PIPE else say)(f"Saved {count(saved, 'session')} from {place}.")
    if failed:
        raise Failure(f"The backup lacks {count(len(failed), 'session')}, named above.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for a pipe.", readable=False)],
    data_dir: DataDir = None,
    redis_url: RedisUrl = "",
    replace: Annotated[
        bool, typer.Option("--replace", help="Put sessions that are there back as the backup has them.")
    ] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Leave sessions that are there as they are.")] = False,
    session: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Restore only this session. Repeatable.")
    ] = None,
    only_list: Annotated[
        bool, typer.Option("--list", help="Show the sessions that the backup holds, and restore nothing.")
    ] = False,
    require_volume: RequireVolume = False,
) -> None:
    """Put a backup's sessions back. Sessions that it does not hold are never touched."""
    if replace and keep:
        raise Failure("Choose one of --replace and --keep.")
    chosen, failed = {id.strip().lower() for id in session or []}, _Failed()

    last_moves: dict[str, datetime] = {}  # Of the sessions that were restored, by id.

    def copies() -> Iterator[Copy]:
        return (copy for copy in backup_file.read(source) if not chosen or copy.id in chosen)

    async def put_back(redis: Redis) -> int:
        restorer = Restorer(redis, replace=replace, keep=keep)
        if not (replace or keep) and (changed := await restorer.in_another_state(cursors)):
            raise Failure(
                f"Nothing was restored: {place} has {count(len(changed), 'session')} in another state than "
                f"the backup's, such as {changed[0]}. "
                "Add --keep to leave those, or --replace to overwrite them."
                + ("" if chosen else " To restore one session alone, add --session and its id.")
            )
        for copy in copies():
            async with going_on_without(redis, copy.id, failed.add):
                if await restorer.restore(copy):
                    last_moves[copy.id] = _last_move(copy)
        return len(last_moves)

    with _input(file) as source:
        cursors = {copy.id: copy.cursor for copy in copies()}  # Checks the whole file.
        if missing := sorted(chosen - cursors.keys()):
            raise Failure(f"The backup holds no session {missing[0]!r}. See what it holds with --list.")
        if only_list:
            say(HEADING)
            for copy in copies():
                say(_row(copy))
            return
        if require_volume and not chosen_redis(redis_url, data_dir):
            check_volume(data_folder(data_dir))
        with _store_to_restore(redis_url, data_dir, whole=not chosen) as (url, place):
            restored = run_on(url, place, put_back)
            new_key = will_be_new(url)
    left = len(cursors) - restored - len(failed)
    say(
        f"Restored {count(restored, 'session')} to {place}."
        + (f" Left {left} already there." if left else "")
    )
    store = flag_for(None if place == str(data_folder(data_dir)) else url, data_dir)
    if restored:
        id = next(iter(last_moves)) if restored == 1 else "ID"
        complain(runnable(AFTER_RESTORE.format(max(last_moves.values()), id, store)))
    if restored > 1:
        complain(runnable(f"`stakehouse sessions list {store}` shows each table's ID."))
    if new_key:
        advice = f"No backup holds the operator key. `stakehouse operator-key {store}` prints a new one."
        complain(runnable(advice))
    if failed:
        raise Failure(
            f"That leaves out {count(len(failed), 'session')}, named above. Mend that and run this again."
        )


def _last_move(copy: Copy) -> datetime:
    return unpack_entry(copy.keys["log"].items[-1].encode()).move.at.astimezone()


def _row(copy: Copy) -> str:
    try:
        copy.verify()
    except (Damaged, NewerFormat) as refusal:
        return ROW.format(
            copy.id, "", "", "damaged" if isinstance(refusal, Damaged) else "from a newer release"
        )
    session = cast(Session, session_from(copy.id, copy.keys["state"].fields()))
    players = (player.name for player in session.game.players)
    return row(copy.id, _last_move(copy), session.version, session.game.name, players)


@contextmanager
def _store_to_restore(redis_url: str, data_dir: Path | None, *, whole: bool) -> Iterator[tuple[str, str]]:
    """A data directory that has lost its games opens too, though not for just some of a backup."""
    with ExitStack() as stack:
        try:
            opened = stack.enter_context(opened_store(redis_url, data_dir, create=True))
        except GamesLost:
            if not whole:
                raise
            folder = data_folder(data_dir)
            opened = stack.enter_context(embedded_server(folder, restoring=True)), str(folder)
        yield opened


@contextmanager
def _output(file: Path, force: bool, failed: list[str]) -> Iterator[IO[bytes]]:
    try:
        if file == PIPE:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
            return
        if file.exists() and not (force and file.is_file()):
            raise Failure(f"{file} is there already, so choose another name or replace a file with --force.")
        # The earlier backup may hold the only good copy of a session that fails now.
        target = file.with_name(f"{file.name}.incomplete") if file.exists() else file
        with draft_of(target) as draft:
            yield draft
        if target != file and failed:
            complain(f"{file} is left as it was, and the new backup is {target}.")
        else:
            target.replace(file)
    except OSError as error:
        raise Failure(f"Cannot make {file}: {error.strerror}.") from error


@contextmanager
def _input(file: Path) -> Iterator[IO[bytes]]:
    """A private copy, as it is read twice: a pipe allows only once, and a file could change in between."""
    try:
        with TemporaryFile() as copy:
            with sys.stdin.buffer if file == PIPE else file.open("rb") as source:
                shutil.copyfileobj(source, copy)
            yield copy
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from error
    except backup_file.BadBackup as error:
        raise Failure(f"Nothing was restored: {'the input' if file == PIPE else file} {error}.") from error
