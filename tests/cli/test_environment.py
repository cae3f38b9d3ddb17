"""Variables that do not do what their author meant."""

import json
import os

import pytest

from stakehouse.cli import environment
from tests.cli.commands import stakehouse
from tests.support.servers import Service


@pytest.fixture
def warnings(monkeypatch, capsys):
    def given(check, *arguments, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            check(*arguments)
        return [line.split()[1] for line in capsys.readouterr().err.splitlines()]

    return given


class OnTheImagesPort(Service):
    def command(self):
        self.env["STAKEHOUSE_PORT"] = str(self.port)
        return [*self.program, "serve", *self.flags]


def test_serve_names_each_in_its_log_shows_no_secret_and_carries_on():
    variables = {
        "STAKEHOUSE_DATA_DIR": '"games"',
        "STAKEHOUSE_OPERATOR_KEY": "'hush'",
        "STAKEHOUSE_REDIS": "redis://:hush@127.0.0.1:1",
        "PORT": "1",
        "REDIS_URL": "redis://:hush@127.0.0.1:1",
    }
    with OnTheImagesPort("--log-format", "json", env=variables) as service:
        assert (service.folder / '"games"').is_dir()
        printed = service.printed()
    entries = [json.loads(line) for line in printed.splitlines()]
    assert [entry["event"].split()[1] for entry in entries if entry["level"] == "warning"] == [*variables]
    assert "hush" not in printed


def test_other_commands_warn_too(tmp_path):
    result = stakehouse("backup", "-", STAKEHOUSE_DATA_DIR=f'"{tmp_path}"', REDIS_URL="redis://127.0.0.1:1")
    assert "STAKEHOUSE_DATA_DIR is in quotes" in result.stderr
    assert "REDIS_URL is ignored" in result.stderr
    assert result.stdout == ""


def test_what_is_as_meant_gets_no_warning(warnings):
    assert warnings(environment.warn_of_quotes, STAKEHOUSE_OPERATOR_KEY="'tis", OTHER='"x"') == []
    assert warnings(environment.warn_of_unused_port, 8000, PORT="8000") == []
    assert warnings(environment.warn_of_unused_redis, REDIS_URL="", REDIS_PASSWORD="x") == []
    known = ["STAKEHOUSE_HOST", "STAKEHOUSE_PORT", "STAKEHOUSE_REDIS_URL", "STAKEHOUSE_PUBLIC_URL"]
    others = {f"STAKEHOUSE_{name}": "x" for name in ("URL", "TOKEN", "DOMAIN", "SERVICE_HOST", "PORT")}
    assert warnings(environment.warn_of_misspellings, known, **others) == []


@pytest.mark.parametrize("name", ["REDIS_TLS_URL", "REDISCLOUD_URL", "VALKEY_URL"])
def test_other_hosts_names_for_redis_are_known(warnings, name):
    assert warnings(environment.warn_of_unused_redis, **{name: "redis://cache"}) == [name]
