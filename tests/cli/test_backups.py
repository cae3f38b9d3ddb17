import gzip
import shutil
import subprocess

import pytest
import redis

from stakehouse.store.embedded.running import running_server
from tests.cli.commands import sentence, stakehouse
from tests.support.api_table import Table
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
        assert table.invite.at(service).join_session(name="Cy").session.version == 3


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
