import re

from tests.cli.commands import sentence, stakehouse
from tests.support.api_table import Seat
from tests.tables.exports.campaigns import download


def test_a_session_goes_out_to_a_file_and_comes_back(service, campaign, good_file, tmp_path):
    saved = stakehouse("export", "-o", tmp_path, "--url", service.url, STAKEHOUSE_TOKEN=campaign.dealer.token)
    file = tmp_path / f"friday-v{campaign.version}.json"
    assert (saved.stdout, list(tmp_path.iterdir())) == (f"Saved {file}\n", [file])
    assert file.read_bytes() == good_file

    printed = stakehouse("import", file, "--url", service.url).stdout

    id, token = re.search(r"Session: (\w+)\nDealer: +(\w+)", printed).groups()
    copy = Seat(service, token, id).see()
    assert copy.version == campaign.version
    assert f"{copy.players[0].id}  Ann" in printed


def test_a_file_is_replaced_only_by_force(service, campaign, tmp_path):
    file = tmp_path / "story.md"
    file.write_text("My notes")
    command = ("export", "--markdown", "-o", file, "--url", service.url, "--token", campaign.viewer.token)

    assert "--force" in sentence(stakehouse(*command))
    assert file.read_text() == "My notes"
    assert stakehouse(*command, "--force").returncode == 0
    assert file.read_bytes() == download(campaign.viewer, "transcript").content


def test_a_failure_is_one_sentence_with_the_cause(service, good_file, tmp_path):
    file = tmp_path / "half.json"
    assert "Cannot read" in sentence(stakehouse("import", file, "--url", service.url))
    file.write_bytes(good_file[:500])
    assert "cut short" in sentence(stakehouse("import", file, "--url", service.url))
    assert "--token" in sentence(stakehouse("export", "--url", service.url))
