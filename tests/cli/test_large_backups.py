"""Whatever can be stored can be backed up and restored."""

import gzip

from redis import Redis

from stakehouse.rules.base import limits
from stakehouse.store.keys import keys_of
from tests.cli.commands import stakehouse
from tests.support.api_table import Table
from tests.support.large_tables import IMPORTING_ANYTHING, at_every_limit, well_prepared
from tests.support.servers import RedisServer, Service
from tests.tables.exports.campaigns import download


def test_a_table_at_every_limit_comes_back_whole_in_small_steps(tmp_path):
    file = tmp_path / "backup.gz"
    with (
        RedisServer() as store,
        Service("--redis-url", store.url, program=IMPORTING_ANYTHING) as service,
        Redis.from_url(store.url) as admin,
    ):
        dealer = at_every_limit(service)
        first = dealer.rename_session("move { id }", name="Evening").move.id
        for number in range(4):
            dealer.rename_session("move { id }", name=f"Evening {number}")
        export = download(dealer).content
        assert len(export) > limits.PLAYERS * 400_000

        assert stakehouse("backup", file, "--redis-url", store.url).returncode == 0
        admin.flushall()
        admin.config_set("client-query-buffer-limit", "4mb")  # It hangs up on any larger command.
        assert stakehouse("restore", file, "--redis-url", store.url).returncode == 0

        assert download(dealer).content == export
        assert dealer.undo("session { name }", moveId=first).session.name == "Friday"


def test_a_session_that_fails_is_named_and_does_not_stop_the_rest(tmp_path):
    file = tmp_path / "backup.gz"
    with (
        RedisServer() as store,
        Service("--redis-url", store.url) as service,
        Redis.from_url(store.url) as admin,
    ):
        damaged, large, small = Table(service), well_prepared(service), Table(service, "Ann")
        admin.delete(keys_of(damaged.id).log)

        saved = stakehouse("backup", file, "--redis-url", store.url)
        assert (saved.returncode, saved.stdout) == (1, f"Saved 3 sessions from {store.url}.\n")
        assert f"Session {damaged.id} failed" in saved.stderr
        assert damaged.id.encode() not in gzip.decompress(file.read_bytes())

        earlier = file.read_bytes()
        again = stakehouse("backup", file, "--force", "--redis-url", store.url)
        assert f"the new backup is {file}.incomplete" in again.stderr
        assert file.read_bytes() == earlier

        admin.flushall()
        admin.config_set("maxmemory", admin.info("memory")["used_memory"] + 500_000)
        restored = stakehouse("restore", file, "--redis-url", store.url)
        assert restored.returncode == 1
        assert f"Session {large.session_id} failed. The server's store is full" in restored.stderr
        assert small.version == 2
