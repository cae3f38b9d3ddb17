"""The GraphQL schema, put together."""

import inspect
from collections.abc import Callable
from typing import Any

import strawberry
from graphql import GraphQLEnumType, GraphQLObjectType, GraphQLSchema, print_schema
from strawberry.tools import create_type

from stakehouse.api.graphql import queries, subscriptions
from stakehouse.api.graphql.mutations import mutations
from stakehouse.api.graphql.translation import Translation
from stakehouse.store.records import MoveRecord, StakesChange
from stakehouse.tables.directory import SessionPage
from stakehouse.tables.recap import Recap
from stakehouse.tables.views import MovePage, Presence, ScenePage, SessionPatch, SessionView, Viewer


def _field(resolver: Callable[..., Any], kind: Any, *, is_subscription: bool = False) -> Any:
    return strawberry.field(
        resolver, description=inspect.getdoc(resolver), graphql_type=kind, is_subscription=is_subscription
    )


def _build() -> GraphQLSchema:
    types = Translation()
    output = types.output
    reading = [
        _field(queries.viewer, output(Viewer) | None),
        _field(queries.session, output(SessionView)),
        _field(queries.sessions, output(SessionPage)),
    ]
    following = [
        _field(subscriptions.stakes_changed, output(StakesChange), is_subscription=True),
        _field(subscriptions.session_changed, output(SessionView), is_subscription=True),
        _field(subscriptions.move_made, output(MoveRecord), is_subscription=True),
        _field(subscriptions.presence_changed, output(Presence), is_subscription=True),
        _field(subscriptions.session_patched, output(SessionPatch), is_subscription=True),
    ]
    moving = mutations(types)
    history = {
        "scenes": _field(queries.scenes, output(ScenePage)),
        "recap": _field(queries.recap, output(Recap)),
        "log": _field(queries.log, output(MovePage)),
    }
    types.finish({SessionView: history})
    return strawberry.Schema(
        create_type("Query", reading, description="Send a token as `Authorization: Bearer TOKEN`."),
        create_type(
            "Mutation", moving, description="The moves. A refusal is an error with `extensions.code`."
        ),
        create_type(
            "Subscription", following, description="Live updates, with the token in `connection_init`."
        ),
    )._schema


def _unwrapped(schema: GraphQLSchema) -> GraphQLSchema:
    """Call plain fields and mutations directly. Strawberry would first turn each input into objects."""
    for kind in schema.type_map.values():
        if kind.name.startswith("__"):
            continue
        if isinstance(kind, GraphQLEnumType):
            # The text of each member is its name. Strawberry would search the members for it.
            kind.coerce_output_value = str  # type: ignore[method-assign,assignment]
        elif isinstance(kind, GraphQLObjectType):
            for field in kind.fields.values():
                declared = field.extensions["strawberry-definition"]
                if kind is schema.mutation_type:
                    field.resolve = declared.base_resolver.wrapped_func
                elif declared.is_basic_field:
                    field.resolve = lambda root, _info, name=declared.python_name: getattr(root, name)
    return schema


# Strawberry builds the schema; `operations` runs it on graphql-core, so that subscribers can share the work.
SCHEMA = _unwrapped(_build())


def sdl() -> str:
    return print_schema(SCHEMA) + "\n"
