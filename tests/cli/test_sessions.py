import re
import shlex

import pytest
import redis

from stakehouse.cli.sessions import _row
from stakehouse.store.embedded.server import embedded_server
from stakehouse.store.keys import keys_of
from tests.cli.commands import client_of, create_session, sentence, stakehouse
from tests.support.api_table import Table
from tests.support.servers import Service, free_port

KEY = "hush"


@pytest.fixture(scope="module")
def operated(redis_url):
    with Service("--redis-url", redis_url, "--operator-key", KEY) as running:
        yield running


def sessions(service, *arguments, key=KEY):
    return stakehouse("sessions", *arguments, "--url", service.url, STAKEHOUSE_OPERATOR_KEY=key)


def row_of(result, id):
    (row,) = [line for line in result.stdout.splitlines() if line.startswith(id)]
    return row


def test_the_list_shows_every_session_once_however_many_pages_they_fill(operated):
    with client_of(operated) as client:
        ids = [create_session(client, KEY)[0] for _ in range(105)]
    table = Table(operated, "Zoë", "李", operator_key=KEY)
    listed = sessions(operated, "list", key=f"{KEY}\n")
    assert listed.stdout.split()[:3] == ["ID", "LAST", "MOVE"]
    assert all(row_of(listed, id).endswith("Night Shift (no players)") for id in ids)
    assert re.fullmatch(r"\w+  \d{4}-\d\d-\d\d \d\d:\d\d +3  Friday \(Zoë, 李\)", row_of(listed, table.id))


def test_the_list_says_when_there_is_nothing_to_list():
    with Service("--operator-key", KEY) as empty:
        assert sessions(empty, "list").stdout == "There are no sessions yet.\n"


def test_names_stay_inert_in_a_terminal_even_if_they_were_stored_untidied():
    session = {"id": "0", "version": 1, "lastMoveAt": "2026-01-01T00:00Z", "problem": None}
    session |= {"name": "A\x1b]0;B\x07\r\nC\x9b2J\u202eD", "playerNames": ["[bold]Ann"]}
    assert _row(session).endswith("A]0;B C2JD ([bold]Ann)")


def test_a_damaged_session_is_listed_with_its_problem_and_can_be_deleted(operated, redis_url):
    table = Table(operated, operator_key=KEY)
    with redis.Redis.from_url(redis_url) as store:
        store.hset(keys_of(table.id).state, mapping={"game.name": "\0", "cursor": "move2_0123456789"})
    assert "is damaged" in row_of(sessions(operated, "list"), table.id)
    assert sessions(operated, "delete", table.id, "--yes").stdout == f"Deleted {table.id}.\n"


def test_a_new_dealer_token_is_printed_as_a_link_that_runs_the_table(operated):
    table = Table(operated, operator_key=KEY)
    address, token = sessions(operated, "new-dealer-token", f" {table.id.upper()} ").stdout.split("#token=")
    assert address == f"{operated.url}/"
    assert table.holder(token.strip()).rename_session(name="Found").move.byRole == "DEALER"


def test_on_the_services_computer_a_session_is_deleted_with_no_key_but_only_when_confirmed(service):
    table = Table(service)
    command = "sessions", "delete", table.id, "--url", service.url
    here = {"STAKEHOUSE_DATA_DIR": str(service.data_dir)}
    unanswered = stakehouse(*command, **here)
    assert (unanswered.returncode, "Friday" in unanswered.stdout) == (1, True)
    assert "Backups that already hold it keep it" in unanswered.stdout
    assert table.dealer.see("name").name == "Friday"
    assert stakehouse(*command, "--yes", **here).stdout == f"Deleted {table.id}.\n"
    assert "no such session" in sentence(stakehouse(*command, **here))


def test_the_data_folder_alone_leads_each_command_to_its_services_port_and_key(service, tmp_path):
    table, folder, file = Table(service), ("--data-dir", service.data_dir), tmp_path / "table.json"
    assert row_of(stakehouse("sessions", "list", STAKEHOUSE_DATA_DIR=str(service.data_dir)), table.id)
    outranked = {"STAKEHOUSE_URL": f"http://127.0.0.1:{free_port()}"}
    assert row_of(stakehouse("sessions", "list", *folder, **outranked), table.id)
    assert stakehouse("export", table.id, "-o", file, *folder).returncode == 0
    assert stakehouse("sessions", "delete", table.id, "--yes", *folder).returncode == 0
    assert "Imported Friday" in stakehouse("import", file, *folder).stdout


def test_a_folder_forgets_the_address_of_a_service_that_has_stopped():
    with Service() as stopped:
        stopped.stop()
        with embedded_server(stopped.data_dir):  # As while `backup` runs.
            said = sentence(stakehouse("sessions", "list", "--data-dir", stopped.data_dir))
    assert said.startswith("No Stakehouse is running on")


def test_the_commands_that_a_restore_into_redis_prints_find_the_key(own_redis, redis, tmp_path):
    store = "--redis-url", own_redis.url
    with Service(*store) as service:
        table, _ = Table(service), Table(service)
        stakehouse("backup", tmp_path / "all", *store)
        said = stakehouse("restore", tmp_path / "all", "--replace", *store).stderr
        for command in said.split("`")[1::2]:
            words = [table.id if word == "ID" else word for word in shlex.split(command)]
            assert stakehouse(*words, program=(), PORT=str(service.port)).returncode == 0
    assert said.count(" sessions ") == 2


def test_an_unknown_session_is_met_with_advice(operated):
    assert "List the sessions" in sentence(sessions(operated, "new-dealer-token", "0" * 24))


@pytest.mark.parametrize("command", [("list",), ("delete", "0" * 24), ("new-dealer-token", "0" * 24)])
def test_a_missing_or_wrong_key_is_met_with_advice(operated, service, command):
    for server, key in [(operated, ""), (operated, "wrong"), (service, KEY)]:
        assert "STAKEHOUSE_OPERATOR_KEY" in sentence(sessions(server, *command, key=key))


def test_the_list_says_to_start_the_service_when_there_is_none():
    nobody = f"http://127.0.0.1:{free_port()}"
    assert "stakehouse serve`" in sentence(stakehouse("sessions", "list", "--url", nobody))
