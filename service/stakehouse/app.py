"""The ASGI application."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from stakehouse.api import health, pages, rest
from stakehouse.api.graphql.over_http import answer
from stakehouse.api.graphql.over_socket import SocketEndpoint
from stakehouse.api.pages.astray import no_such_page, refused
from stakehouse.api.rest.moves import MOVE_ROUTE
from stakehouse.api.services import Services
from stakehouse.api.transport.request_ids import RequestIds
from stakehouse.api.transport.slashes import redirect_within_prefix
from stakehouse.rules.base.refusals import Refusal
from stakehouse.settings import Settings
from stakehouse.store.connection import connect
from stakehouse.store.expiry import Expiry


def create_app(settings: Settings) -> ASGIApp:
    redis = connect(settings.redis_url)
    services = Services(redis, settings)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with (
            redis,
            services.hub.running(),
            services.dispatcher.running() if settings.webhooks else nullcontext(),
            Expiry(redis).running(settings.expire_idle_days),
        ):
            yield

    graphql = Route("/graphql", partial(answer, services), methods=["GET", "POST"])
    rest_routes = rest.routes(services)
    router = Starlette(
        routes=[
            graphql,
            *rest_routes,
            *pages.routes(services),
            *health.routes(services),
        ],
        lifespan=lifespan,
        exception_handlers={404: no_such_page, 405: no_such_page, Refusal: refused},
    )
    redirect_within_prefix(router.router, settings.public_url)
    sockets = SocketEndpoint(services)

    # These answer their own errors, so they need none of Starlette's layers.
    busiest = [graphql, *(route for route in rest_routes if route.path == MOVE_ROUTE)]

    def dispatch(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "websocket" and scope["path"] == graphql.path:
            return sockets(scope, receive, send)
        if scope.get("method") == "POST":
            for route in busiest:
                if found := route.path_regex.match(scope["path"]):
                    scope["path_params"] = found.groupdict()
                    return _serve(route, scope, receive, send)
        return router(scope, receive, send)

    # There are no cookies, so a page on another origin can do nothing without a token or the key.
    shared = CORSMiddleware(
        dispatch,
        allow_origins=settings.allowed_origins or ["*"],
        allow_methods=["*"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["*"],
        max_age=7200,
    )
    return RequestIds(shared, access_log=settings.access_log)


async def _serve(route: Route, scope: Scope, receive: Receive, send: Send) -> None:
    response = await route.endpoint(Request(scope, receive))
    await response(scope, receive, send)
