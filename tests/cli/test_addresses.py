import pytest

from stakehouse.cli.addresses import base_url, origins
from stakehouse.cli.output import Failure
from stakehouse.cli.server.own_redis import describe


@pytest.mark.parametrize(
    ("typed", "sent_by_a_browser"),
    [
        (["HTTPS://Table.Example:443/game?x=1"], ("https://table.example",)),
        (["http://localhost:30000/", "null"], ("http://localhost:30000", "null")),
        (["http://a.example,http://[::1]:8080"], ("http://a.example", "http://[::1]:8080")),
        (["http://a.example", "*"], ()),
    ],
)
def test_origins_are_written_as_browsers_send_them(typed, sent_by_a_browser):
    assert origins(typed) == sent_by_a_browser


def test_a_base_url_keeps_its_path_and_loses_its_last_slash():
    assert base_url(" https://example.org/table/ ", "--url") == "https://example.org/table"


@pytest.mark.parametrize(
    "text", ["localhost:8000", "ftp://a.example", "http://", "http://a:b", "http://a:b@c"]
)
def test_what_is_not_a_web_address_is_refused(text):
    with pytest.raises(Failure, match="--url needs a whole address"):
        base_url(text, "--url")


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("rediss://ada:hu@sh@db.example:6380/2", "rediss://db.example:6380/2"),
        ("redis://db.example?password=hush", "redis://db.example"),
        ("unix://:hush@/run/redis.sock", "unix:///run/redis.sock"),
    ],
)
def test_a_redis_url_is_shown_without_its_password(url, shown):
    assert describe(url) == shown
