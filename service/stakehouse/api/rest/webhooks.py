"""Seeing and testing a session's webhooks. Adding and deleting one are moves."""

from starlette.requests import Request
from starlette.responses import Response

from stakehouse.api.rest.endpoints import JSON, SESSION, Endpoint, fields_in, holder_of, respond
from stakehouse.api.services import Services
from stakehouse.rules.base.inputs import read
from stakehouse.webhooks.admin import TestWebhookInput, WebhookList, WebhookTest


async def list_webhooks(services: Services, request: Request) -> Response:
    access = await services.auth.authorize(holder_of(request), request.path_params["id"])
    return respond(await services.webhooks.list(access))


async def test_webhook(services: Services, request: Request) -> Response:
    asked = read(TestWebhookInput, await fields_in(request))
    access = await services.auth.authorize(holder_of(request), request.path_params["id"])
    return respond(await services.webhooks.test(access, asked))


ENDPOINTS = [
    Endpoint(
        "GET",
        SESSION + "/webhooks",
        list_webhooks,
        "listWebhooks",
        "The session's webhooks, and how each is faring. For the dealer's own token alone.",
        "Webhooks",
        {JSON: WebhookList},
    ),
    Endpoint(
        "POST",
        SESSION + "/webhook-tests",
        test_webhook,
        "testWebhook",
        "Send a webhook a test now. One that succeeds switches it back on. It is no move.",
        "Webhooks",
        {JSON: WebhookTest},
        body=TestWebhookInput,
    ),
]
