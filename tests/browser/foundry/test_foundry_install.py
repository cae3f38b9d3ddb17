"""The manifest and the zip."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from stakehouse.api.pages.assets import ASSETS, BUILD
from tests.support.api_table import http
from tests.support.servers import Service

CLIENTS = Path(__file__).parents[3] / "clients"


def fetch_zip(service):
    return http.get(f"{service.url}/foundry/module.zip").content


def test_the_zip_holds_the_manifest_and_is_the_same_each_time(service, module):
    manifest = http.get(f"{service.url}/foundry/module.json").json()
    assert json.loads((module / "module.json").read_text()) == manifest
    assert manifest["manifest"] == f"{service.url}/foundry/module.json"
    assert "styles" not in manifest
    assert "verified" not in manifest["compatibility"]
    assert fetch_zip(service) == fetch_zip(service)


def test_the_manifest_and_the_zip_follow_the_public_url():
    with Service("--public-url", "https://games.example.org/stakes/") as service:
        manifest = http.get(f"{service.url}/foundry/module.json").json()
        packed = zipfile.ZipFile(io.BytesIO(fetch_zip(service)))
    assert manifest["download"] == "https://games.example.org/stakes/foundry/module.zip"
    assert manifest["flags"]["stakehouse"]["serviceUrl"] == "https://games.example.org/stakes/"
    assert json.loads(packed.read("module.json")) == manifest
    assert {entry.date_time[0] for entry in packed.infolist()} == {1980}


@pytest.mark.parametrize("host", ['a"b', "example.org/path", "user@example.org", "<b>"])
def test_a_host_header_that_is_no_host_is_refused(service, host):
    answer = http.get(f"{service.url}/foundry/module.json", headers={"host": host})
    assert (answer.status_code, answer.json()["code"]) == (422, "INVALID_INPUT")


def test_the_version_rises_when_any_browser_code_is_changed(service):
    *_, changed_at, build = http.get(f"{service.url}/foundry/module.json").json()["version"].split(".")
    assert build == BUILD
    assert int(changed_at) == int(max((CLIENTS / name).stat().st_mtime for name in ASSETS))


def test_the_language_file_has_the_strings_that_the_code_names_and_no_others(module):
    strings = json.loads((module / "foundry/lang/en.json").read_text())["STAKEHOUSE"]
    groups = {group: names for group, names in strings.items() if isinstance(names, dict)}
    code = "".join(path.read_text() for path in (module / "foundry").glob("*.js"))
    named = set(re.findall(r'"(?:STAKEHOUSE\.)?([A-Z][a-z]+\.[A-Z]\w+)"', code))
    assert named == {f"{group}.{name}" for group, names in groups.items() for name in names}
