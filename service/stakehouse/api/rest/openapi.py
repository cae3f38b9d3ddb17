"""The OpenAPI document, made from the endpoints and their shapes."""

import re
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from msgspec import json

from stakehouse.api.names import public_name
from stakehouse.api.rest.endpoints import JSON, Endpoint, Parameter
from stakehouse.api.rest.etags import IF_NONE_MATCH
from stakehouse.api.rest.moves import PREFER
from stakehouse.api.transport import problems
from stakehouse.rules.base.refusals import Code
from stakehouse.rules.move import Move
from stakehouse.rules.state.events import Kind

COMPONENTS = "#/components/schemas/"
REFUSALS = {
    400: "The body is not JSON.",
    401: "No token, or a wrong or revoked one.",
    403: "The token may not do this.",
    404: "An id names nothing.",
    409: "The rules refuse the move now.",
    412: "The session has moved on from `If-Match`.",
    413: "The body is too large.",
    422: "A field or a cursor is wrong, or past a limit.",
    429: "Too many requests. Wait for `Retry-After` seconds.",
    500: "A fault in the server. `detail` holds an id for its operator.",
    503: "The store cannot be reached. Try again, with the same idempotency key.",
}
ONLY_FOR_WRITES = {400, 409, 412, 413}
FILE = {"type": "string", "format": "binary"}
SESSION_ID = Parameter("id", "path", "The session's id.")
# For code generators. No field refers to them: `kind` is text, and `code` was released as a `Code`.
VOCABULARIES = {
    "EventKind": (Kind, "Every `MoveEvent.kind` so far. The field stays text, since new kinds may appear."),
    "ErrorCode": (Code, "Why a request was refused: every `Problem.code`, under its name in GraphQL."),
}


def describe(endpoints: list[Endpoint]) -> dict[str, Any]:
    answers = list(dict.fromkeys([problems.Problem, *(k for e in endpoints for k in e.answers.values())]))
    bodies = [endpoint.body for endpoint in endpoints if endpoint.body and endpoint.body not in answers]
    answer_refs, answer_schemas = json.schema_components(answers, ref_template=COMPONENTS + "{name}")
    body_refs, body_schemas = json.schema_components(bodies, ref_template=COMPONENTS + "{name}")
    refs = dict(zip([*answers, *bodies], [*answer_refs, *body_refs], strict=True))
    refs[bytes] = FILE  # msgspec would describe it as base64.

    moves = {body.__name__ for body in bodies if issubclass(body, Move)}
    names = {name: f"{name}Input" if name in moves else name for name in body_schemas}
    schemas = {}
    for name, schema in body_schemas.items():
        schemas[names[name]] = _renamed(_as_input(schema), names)
    public = {name: public_name(name) for name in answer_schemas}
    for name, schema in answer_schemas.items():  # An answer always has all of its fields.
        complete = {"required": list(schema["properties"])} if "properties" in schema else {}
        if any(endpoint.body in answers and endpoint.body.__name__ == name for endpoint in endpoints):
            complete = {}  # An export is a request too, and an older one lacks the later fields.
        schemas[public[name]] = _renamed({**schema, **complete}, public)
    for name, (words, description) in VOCABULARIES.items():
        schemas[name] = {"description": description, "enum": sorted(words)}
    for name, schema in schemas.items():
        schema["title"] = name

    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        operation = _operation(endpoint, {kind: _renamed(refs[kind], public) for kind in answers})
        if endpoint.body is bytes:
            content = {"application/octet-stream": {"schema": FILE}}
            operation["requestBody"] = {"required": True, "content": content}
        elif endpoint.body:
            body = _renamed(refs[endpoint.body], public if endpoint.body in answers else names)
            required = bool(schemas[body["$ref"].removeprefix(COMPONENTS)]["required"])
            operation["requestBody"] = {"required": required, "content": {JSON: {"schema": body}}}
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = operation

    problem = {problems.MEDIA_TYPE: {"schema": refs[problems.Problem]}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Stakehouse",
            "version": version("stakehouse"),
            "description": "The same moves, field names, codes and tokens as the GraphQL API at /graphql.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "."}],
        "security": [{"token": []}, {}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                f"Refused{s}": {"description": why, "content": problem} for s, why in REFUSALS.items()
            },
            "schemas": dict(sorted(schemas.items())),
        },
    }


def _as_input(schema: dict[str, Any]) -> dict[str, Any]:
    if "properties" not in schema:
        return schema
    fields = {name: _default_in_words(field) for name, field in schema["properties"].items()}
    return {**schema, "properties": fields, "additionalProperties": False}


def _default_in_words(field: dict[str, Any]) -> dict[str, Any]:
    """openapi-typescript takes a field that has a `default` to be required."""
    field = dict(field)
    if (default := field.pop("default", None)) is not None:
        field["description"] += f" By default `{json.encode(default).decode()}`."
    return field


def _operation(endpoint: Endpoint, refs: dict[Any, Any]) -> dict[str, Any]:
    content = {media_type: {"schema": refs[kind]} for media_type, kind in endpoint.answers.items()}
    responses = {
        str(endpoint.status): {"description": HTTPStatus(endpoint.status).phrase, "content": content}
    }
    if PREFER in endpoint.parameters:
        responses["204"] = {"description": "The move was made, and `Prefer` asked for no body."}
    if IF_NONE_MATCH in endpoint.parameters:
        responses["304"] = {"description": "The session has not moved."}
    for status in REFUSALS:
        if endpoint.method != "GET" or status not in ONLY_FOR_WRITES:
            responses[str(status)] = {"$ref": f"#/components/responses/Refused{status}"}
    parameters = [SESSION_ID] if "{id}" in endpoint.path else []
    return {
        "operationId": endpoint.operation_id,
        "tags": [endpoint.tag],
        "summary": re.sub(r"([A-Z])", r" \1", endpoint.operation_id).capitalize(),
        "description": endpoint.description,
        "parameters": [
            {
                "name": parameter.name,
                "in": parameter.place,
                "required": parameter.place == "path",
                "description": parameter.description,
                "schema": parameter.schema or {"type": "string"},
            }
            for parameter in (*parameters, *endpoint.parameters)
        ],
        "responses": responses,
    }


def _renamed(schema: Any, names: dict[str, str]) -> Any:
    if isinstance(schema, list):
        return [_renamed(item, names) for item in schema]
    if not isinstance(schema, dict):
        return schema
    renamed = {key: _renamed(value, names) for key, value in schema.items()}
    if "$ref" in schema:
        renamed["$ref"] = COMPONENTS + names[schema["$ref"].removeprefix(COMPONENTS)]
    return renamed
