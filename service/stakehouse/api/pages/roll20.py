"""The Roll20 extension, as a zip that knows this service's address."""

import json
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import Response

from stakehouse.api.pages.bundles import RELEASE, bundle, service_url
from stakehouse.api.services import Services

ROLL20 = "https://app.roll20.net"
EDITOR = [f"{ROLL20}/editor", f"{ROLL20}/editor?*", f"{ROLL20}/editor/*"]
# A character sheet or a chat that is popped out is no place for a second table.
POPPED_OUT = [f"{ROLL20}/editor/{window}*" for window in ("popout", "character/", "handout/")]
# A public key, which signs nothing. Chrome derives the extension's id from it rather than from the folder,
# so seats outlive a move to another folder and there is one origin to give to --allow-origin.
KEY = (
    "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA1w1TFJAo/K59nZweR5TXVJjVUFfKnrUKIBZFlASa5z7v+Sc/gWDKXc"
    "uuwN2bZkC+Xpb7qGdvBsnndoNiks8FFoOjHIBdhmghA1zEw8vV8dd45mux9mdjATHTLVkr18ijaqUfxEfhXCJcTWFphG1+Nhrl"
    "/1vZh2a7SA01wr9QbSAjpXkRTFwNTJeX8iE85YqCG8v/wUvYhJ0Tx823Hy+5ZZ/QUdC7z0oaMA3BIF2rTMGxyhyvvRv68Hguto"
    "6AYOQPJTiUkRa6ifj5NrxKp5QFHF/r1SrqKhoqFsSBgCGuVgpL1DscBl7LzKGbnjOXbPNlFZTnCWVJQDM1ugaoGxSYRwIDAQAB"
)
MANIFEST = {
    "manifest_version": 3,
    "name": "Stakehouse for Roll20",
    "description": "Your Stakehouse table inside Roll20, with its moves in the chat.",
    "version": RELEASE,
    "key": KEY,
    "minimum_chrome_version": "120",
    "icons": {"128": "roll20/icon.png"},
    "permissions": ["storage"],
    "content_scripts": [
        {"matches": EDITOR, "exclude_matches": POPPED_OUT, **scripts}
        for scripts in (
            {"js": ["roll20/campaign.js"], "world": "MAIN"},
            {"js": ["roll20/content.js", "roll20/frame.js"]},
        )
    ],
    "web_accessible_resources": [
        {"resources": ["roll20/panel.html", "roll20/frame.css"], "matches": [f"{ROLL20}/*"]}
    ],
}
HEADERS = {"cache-control": "no-store", "content-disposition": 'attachment; filename="stakehouse-roll20.zip"'}


@lru_cache(maxsize=8)
def _zip_for(url: str) -> bytes:
    generated = {"manifest.json": MANIFEST, "roll20/service.json": {"url": url}}
    return bundle("roll20", {name: json.dumps(value, indent=2) for name, value in generated.items()})


# Not a coroutine, so Starlette zips in a thread.
def extension(services: Services, request: Request) -> Response:
    url = service_url(services, request)
    return Response(_zip_for(url), headers=HEADERS, media_type="application/zip")
