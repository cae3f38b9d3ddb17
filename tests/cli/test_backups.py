import gzip
import json
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest
import redis

from stakehouse.store.embedded.running import running_server
from stakehouse.store.keys import keys_of
from tests.cli.commands import sentence, stakehouse
from tests.support.api_table import ALL, Table
from tests.support.servers import STAKEHOUSE, RedisServer, Service, environment, free_port
from tests.tables.exports.campaigns import download


@pytest.fixture(scope="module")
def home():
    """On the bundled Valkey, whose snapshots an older Redis cannot read."""
    with Service(env={"PATH": ""}) as service:
        yield service


@pytest.fixture(scope="module")
def saved(home, tmp_path_factory):
    """Two tables, and a backup that was made while their service ran."""
    tables, file = [Table(home, "Ann"), Table(home, "Bob")], tmp_path_factory.mktemp("backups") / "games.gz"
    result = stakehouse("backup", file, "--data-dir", home.data_dir)
    assert result.stdout == f"Saved 2 sessions from {home.data_dir}.\n", result
    return tables, file


def test_restored_on_another_server_every_link_works_and_play_goes_on(saved):
    (table, _), file = saved
    assert file.stat().st_mode & 0o077 == 0
    assert b"stk_" not in gzip.decompress(file.read_bytes())
    with RedisServer() as store, Service("--redis-url", store.url) as service:
        result = stakehouse("restore", file, STAKEHOUSE_REDIS_URL=store.url)

        assert result.stdout == f"Restored 2 sessions to {store.url}.\n"
        dealer = table.dealer.at(service)
        assert download(dealer).content == download(table.dealer).content
        assert table.seats[0].at(service).player.name == "Ann"
        assert table.invite.at(service).join_session(ALL, name="Cy").session.version == 3


def test_it_goes_through_pipes_into_and_out_of_a_directory_that_no_service_is_using(saved, tmp_path):
    tables, file = saved

    def piped(command, content=b""):
        words = [*STAKEHOUSE, command, "-", "--data-dir", tmp_path / "new"]
        return subprocess.run(words, input=content, env=environment(), capture_output=True, check=True).stdout

    assert b"Restored 2 sessions" in piped("restore", file.read_bytes())
    again = gzip.decompress(piped("backup")).decode()
    assert all(f'{{"id":"{table.id}"' in again for table in tables)


def test_a_session_that_has_moved_on_is_overwritten_only_on_request(home, saved):
    (deleted, played), file = saved
    restore = ("restore", file, "--data-dir", home.data_dir)
    deleted.dealer.delete_session()
    played.stake(3)

    assert played.id in sentence(stakehouse(*restore))
    assert download(deleted.dealer).status_code == 401

    assert "Left 1 already there" in stakehouse(*restore, "--keep").stdout
    assert (deleted.version, played.scene.stakes) == (2, 3)

    assert "Restored 2 sessions" in stakehouse(*restore, "--replace").stdout
    assert played.scene is None


def test_a_file_damaged_at_its_very_end_restores_nothing(saved, tmp_path):
    (tmp_path / "cut").write_bytes(saved[1].read_bytes()[:-1])
    with RedisServer() as store, redis.Redis.from_url(store.url) as client:
        assert "damaged" in sentence(stakehouse("restore", tmp_path / "cut", "--redis-url", store.url))
        assert client.keys() == []


def test_a_backup_that_cannot_be_made_leaves_the_last_one_alone(tmp_path):
    file = tmp_path / "games.gz"
    file.write_text("The last one")

    assert "--force" in sentence(stakehouse("backup", file, "--data-dir", tmp_path))
    assert "no games" in sentence(stakehouse("backup", file, "--force", "--data-dir", tmp_path / "typo"))
    for url in (f"redis://:hush@127.0.0.1:{free_port()}", "redis://:hush/hush@127.0.0.1"):
        failed = stakehouse("backup", file, "--force", "--redis-url", url)
        assert failed.returncode == 1
        assert "hush" not in failed.stderr
        assert "Traceback" not in failed.stderr
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "The last one")]


def test_a_copy_of_a_data_directory_is_not_taken_for_the_original(home, tmp_path):
    copy = shutil.copytree(home.data_dir, tmp_path / "copy", ignore=shutil.ignore_patterns("*.sock"))
    assert running_server(home.data_dir)
    assert running_server(copy) is None


def test_one_table_is_found_in_a_backup_and_restored_alone(saved, tmp_path):
    (_, chosen), file = saved
    [row] = [row for row in stakehouse("restore", file, "--list").stdout.splitlines() if "(Bob)" in row]
    assert row.startswith(chosen.id)

    restore = ("restore", file, "--data-dir", tmp_path, "--session")
    assert "--list" in sentence(stakehouse(*restore, "typo"))
    assert stakehouse(*restore, chosen.id).stdout == f"Restored 1 session to {tmp_path}.\n"


def test_a_damaged_session_spoils_no_backup_and_a_restore_mends_it(home, tmp_path):
    table, file = Table(home, "Cy"), tmp_path / "games.gz"
    where, keys = ("--data-dir", home.data_dir), keys_of(table.id)
    stakehouse("backup", file, *where)
    good, export = file.read_bytes(), download(table.dealer).content
    with redis.Redis.from_url(running_server(home.data_dir)) as store:
        store.lset(keys.log, 1, store.lindex(keys.log, 1).replace(b"Cy", b"Cx"))

        forced = stakehouse("backup", file, "--force", *where)
        assert (forced.returncode, file.read_bytes()) == (1, good)
        assert f"Session {table.id} failed. This table is damaged" in forced.stderr
        assert table.id.encode() not in gzip.decompress((tmp_path / "games.gz.incomplete").read_bytes())
        assert "--keep leaves it" in stakehouse("restore", file, "--keep", *where).stderr
        assert "Restored 1 session" in stakehouse("restore", file, *where).stdout
        assert download(table.dealer).content == export

        store.hset(keys.state, "cursor", b"\xff\0")
        assert "--replace" in sentence(stakehouse("restore", file, *where))
        assert stakehouse("restore", file, "--session", table.id, "--replace", *where).returncode == 0
        assert download(table.dealer).content == export


def test_an_old_backup_that_holds_a_damaged_session_restores_the_rest(tmp_path):
    released = Path(__file__).parents[1] / "compatibility/format_2/backup.gz"
    heading, line, _ = gzip.decompress(released.read_bytes()).splitlines(keepends=True)
    damaged = json.loads(line) | {"id": "0" * 24}
    damaged["keys"]["log"]["items"][0] = "2:\0\0\0"
    content = heading + json.dumps(damaged).encode() + b"\n" + line
    (file := tmp_path / "old").write_bytes(content + b"sha256 %b\n" % sha256(content).hexdigest().encode())

    result = stakehouse("restore", file, "--data-dir", tmp_path / "data")
    assert (result.returncode, result.stdout) == (1, f"Restored 1 session to {tmp_path / 'data'}.\n")
    assert f"Session {damaged['id']} failed. It is damaged in this backup" in result.stderr
    assert "damaged" in stakehouse("restore", file, "--list").stdout
