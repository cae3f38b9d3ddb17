"""The table, the overlay and the browser modules. Every address in them is relative, for path prefixes."""

import html
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from stakehouse.api.pages import foundry, npm, roll20
from stakehouse.api.pages.assets import BUILD
from stakehouse.api.pages.documents import POLICY, page, text
from stakehouse.api.pages.hosting import hosting_page
from stakehouse.api.pages.qr import qr_code
from stakehouse.api.pages.reach import reach_for
from stakehouse.api.pages.serving import asset
from stakehouse.api.rest.endpoints import respond
from stakehouse.api.services import Services

# OBS adds a streamer's custom CSS as an inline style element. With nothing to click, the page may be framed.
OVERLAY_POLICY = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")


def _fixed(path: str, body: str, suffix: str, policy: str = POLICY) -> Route:
    async def serve(_: Request) -> Response:
        return text(body, suffix, policy)

    return Route(path, serve)


def routes(services: Services) -> list[Route]:
    settings = services.settings
    public_url = html.escape(settings.public_url or "")

    async def table(request: Request) -> Response:
        body = page("table/index.html").replace("{{public-url}}", public_url)
        body = body.replace("{{network-url}}", reach_for(settings, request).url or "")
        return text(body, ".html", f"{POLICY}; frame-ancestors 'none'")

    async def reach(request: Request) -> Response:
        return respond(reach_for(settings, request))

    def module(name: str) -> str:
        return f'export * from "./assets/{BUILD}/{name}";\n'

    return [
        Route("/", table),
        Route("/reach", reach),
        Route("/hosting", hosting_page),
        _fixed("/overlay", page("overlay/index.html"), ".html", OVERLAY_POLICY),
        _fixed("/client.js", module("client/index.js"), ".js"),
        Route("/client.tgz", npm.package),
        _fixed("/components.js", module("components/index.js"), ".js"),
        Route("/assets/{build}/{name:path}", asset),
        Route("/qr", partial(qr_code, services), methods=["POST"]),
        Route("/foundry/module.json", partial(foundry.module, services)),
        Route("/foundry/module.zip", partial(foundry.module, services)),
        Route("/roll20/extension.zip", partial(roll20.extension, services)),
    ]
