"""The client as the npm package `stakehouse-client`, for `npm install URL`.

Lock files hold the tarball's hash, so its bytes depend on its files alone: not on the address, the clock or
the machine.
"""

import gzip
import io
import json
import tarfile
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution

from starlette.requests import Request
from starlette.responses import Response

from stakehouse.api.pages.assets import CLIENTS
from stakehouse.api.pages.bundles import RELEASE

SOURCES = ("client/*.js", "client/*.d.ts", "npm/declarations/*.d.ts", "npm/package.d.ts", "npm/README.md")
MANIFEST = {
    "name": "stakehouse-client",
    "version": RELEASE,
    "description": "The client of a Stakehouse table server, with types for every move.",
    "license": "MIT",
    "type": "module",
    "main": "./index.js",
    "types": "./package.d.ts",
    "exports": {
        ".": {"types": "./package.d.ts", "default": "./index.js"},
        "./package.json": "./package.json",
    },
    "sideEffects": False,
    "engines": {"node": ">=20"},
}
HEADERS = {
    "cache-control": "no-cache",
    "content-disposition": f'attachment; filename="stakehouse-client-{RELEASE}.tgz"',
    "x-content-type-options": "nosniff",
}


def _files() -> dict[str, str]:
    # Read as text, so that a checkout with Windows line endings gives the same package.
    files = {path.name: path.read_text(encoding="utf-8") for glob in SOURCES for path in CLIENTS.glob(glob)}
    files["package.json"] = json.dumps(MANIFEST, indent=2) + "\n"
    if terms := distribution("stakehouse").read_text("licenses/LICENSE"):
        files["LICENSE"] = terms
    return files


def _tar(files: Mapping[str, str]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry, body = tarfile.TarInfo(f"package/{name}"), files[name].encode()  # Dated 1970, unowned.
            entry.size = len(body)
            archive.addfile(entry, io.BytesIO(body))
    return packed.getvalue()


@cache
def tarball() -> bytes:
    return gzip.compress(_tar(_files()), compresslevel=0, mtime=0)  # Builds of zlib compress differently.


# Not a coroutine, so Starlette reads the files in a thread.
def package(_: Request) -> Response:
    return Response(tarball(), headers=HEADERS, media_type="application/gzip")
