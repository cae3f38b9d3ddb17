"""A slash too many, behind a proxy that takes a prefix off."""

import httpx
import pytest

from stakehouse.app import create_app
from stakehouse.settings import Settings
from tests.api.rest.calls import refusal
from tests.support.api_table import http
from tests.support.proxy import behind_proxy


@pytest.fixture(scope="module")
def prefixed(service):
    with behind_proxy(service, "/games/stakehouse") as url:
        yield url


@pytest.mark.parametrize(
    ("method", "path", "query"),
    [
        ("GET", "/overlay", ""),
        ("GET", "/v1/sessions/any/stakes/stream", "?token=stk_a%2Bb&after=1"),
        ("GET", "/v1/sessions/a%3Fb:c", ""),
        ("POST", "/graphql", ""),
    ],
)
def test_the_redirect_stays_under_the_prefix(prefixed, method, path, query):
    response = http.request(method, prefixed + path + "/" + query)
    assert response.status_code == 307
    assert str(response.next_request.url) == prefixed + path + query


@pytest.mark.parametrize(("public_url", "prefix"), [(None, ""), ("https://example.org/games", "/games")])
async def test_several_slashes_lead_to_the_public_prefix(public_url, prefix):
    app = create_app(Settings("redis://127.0.0.1:1", public_url))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        response = await client.get("http://test/overlay//?theme=midnight")
    assert response.headers["location"] == f"{prefix}/overlay?theme=midnight"


@pytest.mark.parametrize("path", ["/nothing/", "//", "/assets/any", "/overlay%2F"])
def test_what_is_no_route_is_not_redirected(prefixed, path):
    assert refusal(http.get(prefixed + path)) == (404, "NOT_FOUND")
