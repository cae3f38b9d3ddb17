"""The embedded store says what happened to it, and loses as little as it can."""

import resource

import pytest
from redis import Redis

from stakehouse.store.embedded.running import running_server
from tests.cli.commands import sentence, stakehouse
from tests.support.api_table import Refused, Table, refuses
from tests.support.gauges import after
from tests.support.servers import Service, eventually

BRIEF = "move { id }"
# The real service, on a disk that is full while a file called `full` is in its working folder.
ON_A_SMALL_DISK = after("""
import os, shutil
usage = shutil.disk_usage
shutil.disk_usage = lambda path: usage(path)._replace(free=0) if os.path.exists("full") else usage(path)
""")
# A write past a limit on a file's size then fails as it does on a full disk, and kills nothing.
WRITES_MAY_FAIL = after("import signal; signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGXFSZ})")


@pytest.fixture
def table():
    with Service() as service:
        table = Table(service, "Ann")
        for number in range(20):
            table.dealer.rename_session(BRIEF, name=f"Evening {number}")
        service.stop()
        yield table


def games_file(service):
    [file] = service.data_dir.rglob("*.incr.aof")
    return file


def evidence(service):
    [kept] = service.data_dir.glob("redis/damaged-*/*.incr.aof")
    return kept.read_bytes()


def test_zeros_at_the_end_of_the_file_cost_no_move(table):
    service, file = table.service, games_file(table.service)
    file.write_bytes(damaged := file.read_bytes() + bytes(4096))
    service.start()
    assert table.version == 22
    assert evidence(service) == damaged
    assert "Every whole move in it is recovered" in service.printed()


@pytest.mark.parametrize("between_moves", [False, True])
def test_a_file_that_was_cut_is_said_to_be_and_kept(table, between_moves):
    service, file = table.service, games_file(table.service)
    half = file.read_bytes()[: file.stat().st_size // 2]
    file.write_bytes(damaged := half[: half.rindex(b"EXEC\r\n") + 6] if between_moves else half)
    service.start()
    assert 2 < table.version < 22
    assert evidence(service) == damaged
    assert "bytes of the latest moves are gone" in service.printed()

    table.dealer.rename_session(BRIEF, name="On we go")
    service.stop()
    service.start()
    assert table.dealer.see("name").name == "On we go"
    assert service.printed().count("was damaged") == 1


def test_a_cut_file_whose_size_was_never_noted_is_not_called_harmless(table):
    service, file = table.service, games_file(table.service)
    file.write_bytes(file.read_bytes()[:-50])
    (service.data_dir / "redis" / "sizes.json").unlink()
    service.start()
    assert "check whether the tables have their latest moves" in service.printed()


def test_without_its_manifest_it_does_not_start_empty(table):
    games_file(table.service).with_name("appendonly.aof.manifest").unlink()
    said = sentence(stakehouse("serve", "--port", 0, "--data-dir", table.service.data_dir))
    assert "manifest is missing" in said


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files.")
def test_a_write_too_large_for_the_room_that_is_left_names_the_disk():
    with Service(program=WRITES_MAY_FAIL) as service:
        table = Table(service, "Ann")
        with Redis.from_url(running_server(service.data_dir)) as store:
            table.dealer.narrate(BRIEF, text="long " * 800)  # So that the limit leaves the log room.
            room = games_file(service).stat().st_size + 1000
            resource.prlimit(store.info()["process_id"], resource.RLIMIT_FSIZE, (room, room))
        with refuses("UNAVAILABLE"):
            table.dealer.narrate(BRIEF, text="long " * 800)
        eventually(lambda: "The disk is full" in service.printed())


def test_damage_in_the_middle_is_left_for_a_person_to_judge(table):
    file = games_file(table.service)
    whole = file.read_bytes()
    middle = whole.index(b"*1\r\n$5\r\nMULTI", len(whole) // 2)
    file.write_bytes(damaged := whole[:middle] + bytes(64) + whole[middle + 64 :])
    said = sentence(stakehouse("serve", "--port", 0, "--data-dir", table.service.data_dir))
    assert "is damaged before its end" in said
    assert file.read_bytes() == damaged


def test_on_a_full_disk_reads_go_on_and_moves_are_refused_by_name_until_there_is_room():
    with Service(program=ON_A_SMALL_DISK) as service:
        table = Table(service, "Ann")

        def read_only():
            with Redis.from_url(running_server(service.data_dir)) as store:
                return store.config_get("min-replicas-to-write") == {"min-replicas-to-write": "1"}

        (service.folder / "full").touch()
        eventually(read_only)
        with refuses("UNAVAILABLE", "disk is full"):
            table.stake()
        with table.viewer.subscribe("sessionChanged", "version") as feed:
            assert feed.next().version == table.version == 2
        assert "The disk is full" in service.printed()

        (service.folder / "full").unlink()
        eventually(lambda: not read_only())
        assert table.stake().move.version == 3


def test_at_its_memory_limit_it_refuses_moves_whole_and_still_reads_and_deletes():
    with Service("--max-memory-mb", 3) as service:
        assert "up to 3 MB" in service.printed()
        spare, table = Table(service), Table(service)
        made = 1

        def fill():
            nonlocal made
            for _ in range(2000):
                table.dealer.narrate(BRIEF, text="long " * 800)
                made += 1

        with pytest.raises(Refused, match=r"UNAVAILABLE.*store is full"):
            fill()
        assert table.version == made
        table.dealer.delete_session("__typename")
        assert spare.stake().move.version == 2
