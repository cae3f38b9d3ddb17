"""The Foundry VTT module: its manifest, and the zip that the manifest points to."""

import json
from functools import lru_cache
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import Response

from stakehouse.api.pages.assets import BUILD, CHANGED_AT
from stakehouse.api.pages.bundles import bundle, service_url
from stakehouse.api.services import Services

# Foundry offers an update only if the version is greater, and hashes have no order, so the time comes first.
VERSION = f"{version('stakehouse')}.{CHANGED_AT}.{BUILD}"
HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


def _manifest(url: str) -> bytes:
    manifest = {
        "id": "stakehouse",
        "title": "Stakehouse",
        "description": "The table for Jackrealms wagers and Agora conflicts, with its moves in chat.",
        "version": VERSION,
        "compatibility": {"minimum": "13"},
        "esmodules": ["foundry/main.js"],
        "languages": [{"lang": "en", "name": "English", "path": "foundry/lang/en.json"}],
        "socket": True,
        "url": f"{url}/",
        "manifest": f"{url}/foundry/module.json",
        "download": f"{url}/foundry/module.zip",
        "flags": {"stakehouse": {"serviceUrl": f"{url}/", "build": BUILD}},
    }
    return json.dumps(manifest, indent=2).encode()


@lru_cache(maxsize=4)
def _zip(url: str) -> bytes:
    return bundle("foundry", {"module.json": _manifest(url)})


# Not a coroutine, so Starlette zips in a thread.
def module(services: Services, request: Request) -> Response:
    url = service_url(services, request)
    if request.url.path.endswith(".zip"):
        return Response(_zip(url), headers=HEADERS, media_type="application/zip")
    return Response(_manifest(url), headers=HEADERS, media_type="application/json")
