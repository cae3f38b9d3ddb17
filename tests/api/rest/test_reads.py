import pytest

from tests.api.rest.calls import answer, get, move, refusal, stream, url
from tests.support.api_table import http, in_utc

PARTS = ["", "/players", "/scenes", "/log", "/recap", "/stakes", "/stakes.txt"]


def test_each_role_reads_what_graphql_gives_it(table):
    table.dealer.prepare_scene(title="The vault", notes="It is empty")
    for seat in (table.dealer, table.seats[0], table.viewer):
        response = get(seat)
        assert answer(response).keys() >= {"players", "scene"}
        assert in_utc(answer(response)).items() <= in_utc(seat.see()).items()
        assert ("It is empty" in response.text) == (seat is table.dealer)
        assert response.headers["cache-control"] == "no-store"
    assert refusal(get(table.invite)) == (403, "FORBIDDEN")


def test_the_players_scenes_and_stakes_have_addresses_of_their_own(table):
    assert answer(get(table.viewer, "/players")) == table.viewer.see().players
    assert answer(get(table.viewer, "/scenes")).nodes == [table.scene]
    stakes = answer(get(table.viewer, "/stakes"))
    assert (stakes.title, stakes.stakes, stakes.cursor) == ("The gate", 8, table.cursor)


def test_the_log_pages_both_ways(table):
    oldest = answer(get(table.viewer, "/log", first=2))
    rest = answer(get(table.viewer, "/log", first=2, after=oldest.pageInfo.endCursor))
    assert [made.version for made in oldest.nodes + rest.nodes] == [1, 2, 3]
    assert (oldest.pageInfo.hasNextPage, rest.pageInfo.hasNextPage) == (True, False)
    assert answer(get(table.viewer, "/log", last=2, before=table.cursor)).nodes == oldest.nodes


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"first": "ten"}, "INVALID_INPUT"),
        ({"first": -1}, "INVALID_INPUT"),
        ({"last": 201}, "LIMIT_EXCEEDED"),
        ({"after": "move2_lost"}, "CURSOR_UNKNOWN"),
    ],
)
def test_a_bad_page_is_422(table, query, code):
    assert refusal(get(table.viewer, "/log", **query)) == (422, code)


def test_the_stakes_are_also_one_line_of_plain_text(table):
    table.dealer.edit_scene(goal="Get in\nquietly")
    for response in (
        get(table.viewer, "/stakes.txt"),
        get(table.viewer, "/stakes", {"Accept": "text/plain"}),
    ):
        assert response.headers["content-type"] == "text/plain; charset=utf-8"
        assert response.text == "Scene 1, The gate: stakes 8 of 8. Goal: Get in quietly"


@pytest.mark.parametrize("part", PARTS)
def test_if_none_match_is_304_until_the_next_move(table, part):
    held = {"If-None-Match": get(table.viewer, part).headers["etag"]}
    assert get(table.viewer, part, held).status_code == 304
    assert refusal(get(table.holder(None), part, held)) == (401, "UNAUTHENTICATED")
    table.dealer.adjust_stakes(delta=-1)
    assert get(table.viewer, part, held).status_code == 200


@pytest.mark.parametrize("part", [*PARTS, "/stakes/stream", "/log/stream"])
def test_only_a_viewer_token_may_be_in_the_url(table, part):
    nobody = table.holder(None)
    with http.stream("GET", url(nobody, part), params={"token": table.viewer.token}) as response:
        assert response.status_code == 200
    for seat in (table.dealer, table.seats[0], table.invite):
        assert refusal(get(nobody, part, token=seat.token)) == (403, "FORBIDDEN")


def test_no_move_takes_a_token_in_the_url(table):
    assert refusal(move(table.holder(None), f"end-scene?token={table.dealer.token}")) == (403, "FORBIDDEN")


def test_no_log_or_refusal_prints_a_token_from_the_url(table, service):
    nobody, secrets = table.holder(None), [table.viewer.token, table.dealer.token]
    said = [get(nobody, part, token=token).text for token in secrets for part in ("/stakes", "/nothing")]
    with stream(nobody, "/stakes/stream", token=table.viewer.token) as events:
        next(events)
    assert not any(token in text for token in secrets for text in [*said, service.printed()])
