"""The embedded store backs itself up."""

import asyncio
import gzip
import re
import shlex
import shutil
from pathlib import Path

import pytest
from redis import Redis

from stakehouse.cli.output import Failure
from stakehouse.cli.server import automatic_backups, backing_up
from stakehouse.store.backups import file as backup_file
from stakehouse.store.backups.copying import Copier
from stakehouse.store.backups.rotation import Rotation
from stakehouse.store.formats.values import FORMAT
from stakehouse.store.keys import keys_of
from tests.cli.commands import sentence, stakehouse
from tests.support.api_table import Seat, Table, refuses
from tests.support.gauges import after
from tests.support.servers import Service, eventually

FORMATS = Path(__file__).parents[1] / "compatibility"
QUICK_TO_NOTICE = after("from stakehouse.cli.server import automatic_backups as it; it.CHECK_SECONDS = 0.01")


@pytest.fixture(scope="module")
def service(own_redis):
    with Service("--redis-url", own_redis.url) as running:
        yield running


@pytest.fixture
def admin(own_redis):
    with Redis.from_url(own_redis.url) as client:
        client.flushall()
        yield client


@pytest.fixture
def rotation(tmp_path):
    return Rotation(tmp_path)


@pytest.fixture
def back_up(own_redis, admin, rotation):
    def run():
        asyncio.run(backing_up.back_up(own_redis.url, rotation))
        return rotation.newest_first()

    return run


def held(file):
    with file.open("rb") as opened:
        return {copy.id: copy for copy in backup_file.read(opened)}


def fill_the_disk(monkeypatch):
    usage = shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(path)._replace(free=2**21))


def test_a_folder_whose_files_are_gone_comes_back_as_it_stopped_by_the_command_that_it_prints():
    with Service() as service:
        table, rotation = Table(service, "Ann", "Thief"), Rotation(service.data_dir)
        service.stop()
        service.start()
        table.dealer.revoke_token(tokenId=table.seats[1].identity.tokenId)
        service.stop()
        assert [file.stat().st_mode & 0o077 for file in rotation.newest_first()] == [0, 0]
        assert "The key is new" not in service.printed()
        shutil.rmtree(service.data_dir / "redis")

        said = sentence(stakehouse("serve", "--port", 0, "--data-dir", service.data_dir))
        command = shlex.split(said.split("`")[1])
        assert sentence(stakehouse(*command, "--session", table.id, program=())) == said
        restored = stakehouse(*command, program=())
        assert "Restored 1 session" in restored.stdout
        assert re.search(r"is from 20\d\d-.*\nLinks that were revoked since work again", restored.stderr)
        assert f"operator-key --data-dir {service.data_dir}` prints a new one" in restored.stderr
        new_link = shlex.split(restored.stderr.split("`")[1])
        assert f"serve --data-dir {service.data_dir}`" in sentence(stakehouse(*new_link, program=()))

        shutil.rmtree(rotation.folder)
        service.flags.append("--no-backups")
        service.start()
        assert table.seats[0].player.name == "Ann"
        with refuses("UNAUTHENTICATED"):
            table.seats[1].see()
        assert service.printed().count("The key is new") == 1
        assert service.printed().count("  Backup ") == 2
        link = stakehouse(*new_link, program=()).stdout
        assert table.holder(link.strip().removeprefix(f"{service.url}/#token=")).identity.role == "DEALER"
        service.stop()
        assert not rotation.folder.exists()


def test_a_revocation_is_backed_up_soon_and_such_backups_push_out_no_other():
    with Service(program=QUICK_TO_NOTICE) as service:
        table, rotation = Table(service, "Ann", "Bob"), Rotation(service.data_dir)
        service.stop()
        service.start()

        def numbers():
            return [int(file.name[:4]) for file in rotation.newest_first()]

        for number, seat in enumerate(table.seats, 2):
            table.dealer.revoke_token(tokenId=seat.identity.tokenId)
            eventually(lambda number=number: numbers() == [number, 1])
        table.join("Cy")
        service.stop()
        assert numbers() == [4, 1]


def test_the_only_backup_of_a_deleted_table_outlasts_the_next_and_many_restarts(
    service, own_redis, admin, back_up, rotation, monkeypatch
):
    monkeypatch.setattr(automatic_backups, "CHECK_SECONDS", 0.01)
    played = Table(service)
    with automatic_backups.running(own_redis.url, rotation.folder.parent):
        eventually(rotation.newest_first)
        deleted = Table(service, "Ann")
        rotation.revocation_note.touch()
        eventually(lambda: len(rotation.newest_first()) == 2)
        deleted.dealer.delete_session()
    for number in range(4):
        played.join(f"Guest {number}")
        files = back_up()
    [holder] = [file for file in files if deleted.id in held(file)]
    assert holder.name.endswith("-before-deletion.gz")
    assert len(files) == 5


def test_backups_from_before_a_deletion_are_bounded_in_number_and_age(rotation):
    def add(day):
        file = rotation.folder / f"{rotation.next_file().name[:4]}-2030-01-{day}-format-{FORMAT}.gz"
        file.touch()
        rotation.prune()
        return file

    rotation.folder.mkdir()
    for _ in range(30):
        rotation.keep_for_deletion(add(10))
    for day in range(11, 17):
        add(day)
    marked = sorted(int(file.name[:4]) for file in rotation.folder.glob("*-before-deletion.gz"))
    assert marked == [1, *range(21, 31)]
    add(17)
    assert not list(rotation.folder.glob("*-before-deletion.gz"))


def test_a_stop_gives_up_a_slow_backup_and_spoils_none(service, own_redis, back_up, rotation, monkeypatch):
    table = Table(service)
    files = back_up()
    table.join("Ann")
    monkeypatch.setattr(automatic_backups, "STOP_SECONDS", 0.05)
    monkeypatch.setattr(Copier, "copy", lambda *_: asyncio.Event().wait())
    with automatic_backups.running(own_redis.url, rotation.folder.parent):
        pass
    assert list(rotation.folder.glob("*.gz")) == files
    assert not list(rotation.folder.glob(".stakehouse-*"))


def test_a_practice_table_is_in_no_backup(service, back_up):
    table = Table(service)
    Seat(service).create_session(name="A first hand", practice=True)
    assert [list(held(file)) for file in back_up()] == [[table.id]]


def test_a_backup_is_kept_only_if_something_has_changed(service, back_up):
    assert back_up() == []
    table = Table(service)
    [first] = back_up()
    assert back_up() == [first]

    table.dealer.delete_session()
    assert [list(held(file)) for file in back_up()] == [[], [table.id]]


def test_it_goes_on_each_day_and_tries_again_after_a_failure(
    service, own_redis, admin, rotation, monkeypatch
):
    monkeypatch.setattr(automatic_backups, "DAY", 0.01)
    monkeypatch.setattr(automatic_backups, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(automatic_backups, "CHECK_SECONDS", 0.01)
    table = Table(service)
    rotation.folder.mkdir()
    (in_the_way := rotation.folder / ".stakehouse-new").mkdir()
    with automatic_backups.running(own_redis.url, rotation.folder.parent):
        table.join("Ann")
        assert rotation.newest_first() == []
        in_the_way.rmdir()
        eventually(rotation.newest_first)
        table.join("Bob")
        eventually(lambda: len(rotation.newest_first()) == 2)


def test_a_damaged_sessions_last_good_copy_outlasts_every_rotation(service, admin, back_up):
    damaged, played = Table(service, "Ann"), Table(service)
    good = held(back_up()[0])[damaged.id]
    admin.lset(keys_of(damaged.id).log, 0, bytes(40))
    for number in range(6):
        played.join(f"Guest {number}")
        files = back_up()
    assert [held(file)[damaged.id] for file in files] == [good] * 4

    files[0].write_bytes(files[0].read_bytes()[:-9])
    assert held(back_up()[0])[damaged.id] == good


def test_rotation_keeps_the_newest_each_days_first_and_what_is_not_its_own(rotation):
    rotation.folder.mkdir()
    others = {rotation.before_upgrade.name, "mine.gz", f"0000-2030-01-01-format-{FORMAT + 1}.gz"}
    names = [f"{number:04}-2030-01-{10 + number // 5}-format-{FORMAT}.gz" for number in range(50)]
    for name in [*others, *names]:
        (rotation.folder / name).touch()
        rotation.prune()
    assert {file.name for file in rotation.folder.iterdir()} == {*others, *names[15::5], *names[-3:]}
    assert rotation.next_file().name.startswith("0050-")


def test_a_backup_leaves_the_last_of_the_disk_for_play(service, back_up, rotation, monkeypatch):
    table = Table(service)
    [file] = back_up()
    table.join("Ann")
    fill_the_disk(monkeypatch)
    with pytest.raises(OSError, match="nearly full"):
        back_up()
    assert list(rotation.folder.iterdir()) == [file]


@pytest.mark.parametrize("format", range(1, FORMAT))
def test_before_an_upgrade_it_makes_a_backup_that_the_old_release_takes(
    own_redis, admin, rotation, monkeypatch, format
):
    def start():
        with automatic_backups.running(own_redis.url, rotation.folder.parent):
            return rotation.before_upgrade.read_bytes()

    released = FORMATS / f"format_{format}" / "backup.gz"
    assert stakehouse("restore", released, "--redis-url", own_redis.url).returncode == 0
    with monkeypatch.context() as full:
        fill_the_disk(full)
        with pytest.raises(Failure, match="make room"):
            start()

    made = start()
    assert gzip.decompress(made).startswith(b"stakehouse-backup %d\n" % format)
    [copy], [original] = held(rotation.before_upgrade).values(), held(released).values()
    assert (copy.cursor, copy.keys["log"]) == (original.cursor, original.keys["log"])

    admin.hset(keys_of(copy.id).state, "restored", "later")
    assert start() == made
