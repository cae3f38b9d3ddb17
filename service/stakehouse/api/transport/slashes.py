"""Redirecting an address that has a slash too many at its end."""

from urllib.parse import urlsplit

from starlette.responses import RedirectResponse
from starlette.routing import Match, Router
from starlette.types import Receive, Scope, Send


def redirect_within_prefix(router: Router, public_url: str | None) -> None:
    """Starlette's own redirect names a whole URL, which lacks a proxy's prefix and can lack its HTTPS."""
    prefix = urlsplit(public_url or "").path

    async def unmatched(scope: Scope, receive: Receive, send: Send) -> None:
        location = _without_slashes(router, scope, prefix) if scope["type"] == "http" else None
        await (RedirectResponse(location) if location else router.not_found)(scope, receive, send)

    router.redirect_slashes = False
    router.default = unmatched


def _without_slashes(router: Router, scope: Scope, prefix: str) -> str | None:
    sent = scope["raw_path"].decode("latin-1")  # Still escaped, as the client will resolve against it.
    path, query = sent.rstrip("/"), scope["query_string"].decode("latin-1")
    meant = {**scope, "path": scope["path"].rstrip("/")}
    if path == sent or all(route.matches(meant)[0] is Match.NONE for route in router.routes):
        return None
    # A relative address is right with or without the proxy, but clients disagree on what ".." does to "//".
    location = prefix + path if sent.endswith("//") else f"../{path.rpartition('/')[2]}"
    return f"{location}?{query}" if query else location
