"""Checks and compiles a query once, however often it is sent."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from graphql import (
    DirectiveNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLSyntaxError,
    OperationDefinitionNode,
    OperationType,
    VariableNode,
    Visitor,
    assert_object_type,
    get_operation_ast,
    strip_ignored_characters,
    visit,
)

from stakehouse.api.graphql.plans import Compiler, FieldPlan
from stakehouse.api.graphql.schema import SCHEMA
from stakehouse.api.graphql.validation import check
from stakehouse.pacing import Locks, in_thread, share_of
from stakehouse.tables.access.credentials import digest

SHORT_QUERY = 500  # Characters. A longer one is checked off the event loop.
LONGEST_CACHED = 16_384
CACHED_QUERIES = 256
CACHED_PLANS = 4  # For each query. One that has `@skip` or `@include` needs a plan for each choice.
FIELD_WEIGHT = 4  # A field of a plan takes as much memory as this many characters of a parsed query.
CACHED_CHARACTERS = 600_000  # A parsed query can be 200 times the size of its text.


class Document:
    """A valid query, and the plans that have been made from it."""

    def __init__(self, query: str) -> None:
        self.node, fields = check(query)
        planned = fields * CACHED_PLANS * FIELD_WEIGHT
        self.weight = max(len(query) + planned, CACHED_CHARACTERS // CACHED_QUERIES)
        self.meaning = _meaning(query)
        finder = _VariableFinder()
        visit(self.node, finder)
        self.shaping_variables, self._switches = finder.shaping, sorted(finder.switches)
        self._plans: LRUCache[object, list[FieldPlan]] = LRUCache(CACHED_PLANS)

    def plan(self, operation: OperationDefinitionNode, variables: Any) -> list[FieldPlan]:
        # A plan outlives its request, so it is given no variable but these.
        held = variables.coerced
        switches = {
            name: held[name] for name in self._switches if isinstance(held.get(name, ""), bool | None)
        }
        key = (id(operation), *switches.items())
        if key not in self._plans:
            root = assert_object_type(SCHEMA.get_root_type(operation.operation))
            compiler = Compiler(self.node, variables._replace(sources={}, coerced=switches))
            self._plans[key] = compiler.fields(root, [operation.selection_set])
        return self._plans[key]


class _VariableFinder(Visitor):
    def __init__(self) -> None:
        super().__init__()
        self.switches: set[str] = set()  # Those of `@skip` and `@include`.
        # Those that can change what a subscription makes of a message, unlike its `sessionId` and `after`.
        self.shaping: set[str] = set()

    def enter_variable(self, node: VariableNode, _key: Any, parent: Any, _path: Any, above: Any) -> None:
        kinds = [type(ancestor) for ancestor in (*above, parent)]
        if DirectiveNode in kinds:
            self.switches.add(node.name.value)
        if kinds.count(FieldNode) > 1 or DirectiveNode in kinds or FragmentDefinitionNode in kinds:
            self.shaping.add(node.name.value)


_cache: LRUCache[str, Document] = LRUCache(CACHED_CHARACTERS, lambda document: document.weight)
# These are held for hours, so those that differ only in spacing and comments are held once.
_subscriptions: WeakValueDictionary[str, Document] = WeakValueDictionary()
_checking = Locks()


def _meaning(query: str) -> str:
    if "subscription" in query:  # No others are compared, and this takes as long as parsing.
        with suppress(GraphQLSyntaxError):
            query = strip_ignored_characters(query)
    return digest(query)


@asynccontextmanager
async def turn_to_check(session_id: str | None) -> AsyncIterator[None]:
    """Tables check long requests in rotation, and between them keep a move waiting for one at most."""
    async with _checking.of(session_id), _checking.of("all"):
        yield


async def document_of(query: str, session_id: str | None) -> Document:
    if document := _cache.get(query):
        return document
    if len(query) <= SHORT_QUERY:
        await share_of(session_id).turn()
        document = _cache[query] = _cache.get(query) or Document(query)
        return document
    async with turn_to_check(session_id):  # Those who wait here with the same query then find it.
        if len(query) > LONGEST_CACHED:
            return await in_thread(partial(Document, query))
        document = _cache[query] = (
            _cache.get(query)
            or _subscriptions.get(await in_thread(partial(_meaning, query)))
            or await in_thread(partial(Document, query))
        )
    if (only := get_operation_ast(document.node)) and only.operation is OperationType.SUBSCRIPTION:
        _subscriptions[document.meaning] = document
    return document
