"""Parses, measures and validates a query once, however often it is sent."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from graphql import (
    DirectiveNode,
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLSyntaxError,
    InlineFragmentNode,
    OperationDefinitionNode,
    OperationType,
    SelectionSetNode,
    VariableNode,
    Visitor,
    assert_object_type,
    get_operation_ast,
    parse,
    strip_ignored_characters,
    validate,
    visit,
)
from graphql.validation.rules import overlapping_fields_can_be_merged as merging

from stakehouse.api.graphql.plans import Compiler, Step
from stakehouse.api.graphql.schema import SCHEMA
from stakehouse.pacing import in_thread, share_of
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.tables.credentials import digest

DEPTH = 12
ALIASES = 30
FIELDS = 1_000
TOKENS = 5_000
DEFINITIONS = 100
SPREADS = 200
ALIAS_LENGTH = 120
SHORT_QUERY = 500  # Characters. A longer one is checked off the event loop.
LONGEST_CACHED = 16_384
CACHED_QUERIES = 256
CACHED_PLANS = 4  # For each query. One that has `@skip` or `@include` needs a plan for each choice.
CACHED_CHARACTERS = 400_000  # A parsed query can be 200 times the size of its text.

# Fields that share a name are compared in pairs. The library's own budget allows seconds of that.
merging.MAX_FIELD_COMPARISONS = 2_500


class Invalid(Exception):
    """A request that cannot be run at all."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors


class Document:
    """A valid query, and the plans that have been made from it."""

    def __init__(self, query: str) -> None:
        self.node = _check(query)
        self.weight = max(len(query), CACHED_CHARACTERS // CACHED_QUERIES)
        self.meaning = _meaning(query)
        finder = _VariableFinder()
        visit(self.node, finder)
        self.shaping_variables, self._switches = finder.shaping, sorted(finder.switches)
        self._plans: LRUCache[object, list[Step]] = LRUCache(CACHED_PLANS)

    def plan(self, operation: OperationDefinitionNode, variables: Any) -> list[Step]:
        key = (id(operation), *map(variables.coerced.get, self._switches))
        if key not in self._plans:
            root = assert_object_type(SCHEMA.get_root_type(operation.operation))
            self._plans[key] = Compiler(self.node, variables).steps(root, [operation.selection_set])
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


def _meaning(query: str) -> str:
    with suppress(GraphQLSyntaxError):
        query = strip_ignored_characters(query)
    return digest(query)


async def document_of(query: str, session_id: str | None) -> Document:
    if document := _cache.get(query):
        return document
    share = share_of(session_id)
    if len(query) <= SHORT_QUERY:
        await share.turn()
        document = _cache[query] = _cache.get(query) or Document(query)
        return document
    async with share.thread:  # Those who wait here with the same query then find it.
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


def _too_much(limit: str) -> Refusal:
    return Refusal(
        Code.LIMIT_EXCEEDED, f"The limit is {limit} in one query, fragments included. Ask for less."
    )


def _check(query: str) -> DocumentNode:
    """graphql-core gives its two limits no error class of their own, so they are known by their words."""
    try:
        document = parse(query, max_tokens=TOKENS)
        _SizeCheck(document).check()  # First, because validating a large query is itself slow.
        errors = validate(SCHEMA, document, max_errors=10)
    except GraphQLSyntaxError as error:
        if f"{TOKENS} tokens" in error.message:
            raise _too_much(f"{TOKENS:,} words and marks") from None
        errors = [error]
    except RecursionError:
        raise _too_much(f"a depth of {DEPTH}") from None
    if any(f"exceeded {merging.MAX_FIELD_COMPARISONS} field comparisons" in e.message for e in errors):
        raise _too_much(f"{merging.MAX_FIELD_COMPARISONS:,} pairs of repeated fields")
    if errors:
        raise Invalid(errors)
    return document


class _Size(NamedTuple):
    depth: int = 0
    aliases: int = 0
    fields: int = 0
    spreads: int = 0


class _SizeCheck:
    """Measures a document as if its fragments were written out, without writing them out."""

    def __init__(self, document: DocumentNode) -> None:
        self._definitions = document.definitions
        self._fragments = {
            d.name.value: d for d in self._definitions if isinstance(d, FragmentDefinitionNode)
        }
        self._measured: dict[str, _Size] = {}

    def check(self) -> None:
        if len(self._definitions) > DEFINITIONS:
            raise _too_much(f"{DEFINITIONS} operations and fragments")
        for definition in self._definitions:
            if isinstance(definition, OperationDefinitionNode | FragmentDefinitionNode):
                size = self._measure(definition.selection_set)
                if size.depth > DEPTH:
                    raise _too_much(f"a depth of {DEPTH}")
                if size.aliases > ALIASES:
                    raise _too_much(f"{ALIASES} aliases")
                if size.fields > FIELDS:
                    raise _too_much(f"{FIELDS:,} fields")
                if size.spreads > SPREADS:
                    raise _too_much(f"{SPREADS} uses of fragments")

    def _measure(self, selections: SelectionSetNode | None) -> _Size:
        sizes = [_Size()]
        for node in selections.selections if selections else ():
            if isinstance(node, FieldNode):
                if node.alias and len(node.alias.value) > ALIAS_LENGTH:  # The answer repeats it.
                    raise _too_much(f"{ALIAS_LENGTH} characters for an alias")
                inner = self._measure(node.selection_set)
                # The standard introspection query is deeper than the limit, but only in this chain.
                step = node.name.value != "ofType"
                aliases = inner.aliases + bool(node.alias)
                sizes.append(_Size(inner.depth + step, aliases, inner.fields + 1, inner.spreads))
            elif isinstance(node, InlineFragmentNode):
                sizes.append(self._measure(node.selection_set))
            elif isinstance(node, FragmentSpreadNode):
                inner = self._fragment(node.name.value)
                sizes.append(inner._replace(spreads=inner.spreads + 1))
        depths, *counts = zip(*sizes, strict=True)
        return _Size(max(depths), *map(sum, counts))

    def _fragment(self, name: str) -> _Size:
        if name not in self._measured:
            self._measured[name] = _Size()  # Validation reports a fragment that is unknown or holds itself.
            if name in self._fragments:
                self._measured[name] = self._measure(self._fragments[name].selection_set)
        return self._measured[name]
