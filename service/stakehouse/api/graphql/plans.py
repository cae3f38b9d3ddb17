"""Compiles a valid operation into a plan, which says once what graphql-core would work out for each value.

Most of an answer is attributes of records. For such a part the plan holds one function that copies it.
`execution` walks the rest: whatever has a resolver in it, or is too long to copy in one go.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import graphql as gql
from graphql import FieldNode, GraphQLObjectType, SelectionSetNode

from stakehouse.api.graphql.schema import SCHEMA, SOURCES
from stakehouse.api.graphql.translation import Source
from stakehouse.api.names import public_name

COPIED_IN_ONE_GO = 4_000  # Values. That takes about a millisecond.


class TooLong(Exception):
    """The part must be copied piece by piece."""


@dataclass(slots=True)
class Meter:
    values: int = 0
    characters: int = 0
    has_patch: bool = False


Copy = Callable[[Any, Meter], Any]


class Form(NamedTuple):
    """How a value of one type becomes its part of the answer."""

    required: bool
    copy: Copy | None  # None if there is a resolver inside.
    item: "Form | None" = None  # For a list.
    steps: "Callable[[Any], list[Step]] | None" = None  # For an object, given that object.


class Step(NamedTuple):
    """One key of an object in the answer."""

    key: str
    nodes: list[FieldNode]
    field: gql.GraphQLField
    source: Source
    form: Form


class Compiler:
    def __init__(self, document: gql.DocumentNode, variables: Any) -> None:
        """The variables are those of `@skip` and `@include`."""
        self._variables = variables
        self._fragments = {
            node.name.value: node
            for node in document.definitions
            if isinstance(node, gql.FragmentDefinitionNode)
        }

    def steps(self, kind: GraphQLObjectType, selections: Sequence[SelectionSetNode]) -> list[Step]:
        by_key: dict[str, list[FieldNode]] = {}
        spread: set[str] = set()
        for selection in selections:
            for node in self._fields(kind, selection, spread):
                by_key.setdefault((node.alias or node.name).value, []).append(node)
        return [self._step(kind, key, nodes) for key, nodes in by_key.items()]

    def _fields(
        self, kind: GraphQLObjectType, selection: SelectionSetNode, spread: set[str]
    ) -> Iterator[FieldNode]:
        node: Any
        for node in filter(self._included, selection.selections):
            if isinstance(node, FieldNode):
                yield node
                continue
            if isinstance(node, gql.FragmentSpreadNode):
                if node.name.value in spread:
                    continue
                spread.add(node.name.value)
                node = self._fragments[node.name.value]
            wanted: Any = node.type_condition and SCHEMA.get_type(node.type_condition.name.value)
            if not wanted or gql.is_type_sub_type_of(SCHEMA, kind, wanted):
                yield from self._fields(kind, node.selection_set, spread)

    def _included(self, node: Any) -> bool:
        def says(directive: gql.GraphQLDirective, answer: bool) -> bool:
            return gql.get_directive_values(directive, node, self._variables) == {"if": answer}

        return not (says(gql.GraphQLSkipDirective, True) or says(gql.GraphQLIncludeDirective, False))

    def _step(self, kind: GraphQLObjectType, key: str, nodes: list[FieldNode]) -> Step:
        name = nodes[0].name.value
        field: Any = SCHEMA.get_field(kind, name)
        if name == "__typename":  # Any attribute that is never None would do.
            return Step(key, nodes, field, "__class__", Form(True, lambda _class, _meter: kind.name))
        source = SOURCES.get((kind.name, name), field.resolve)  # Introspection brings its own resolvers.
        return Step(key, nodes, field, source, self._form(field.type, nodes))

    def _form(self, kind: Any, nodes: list[FieldNode]) -> Form:
        if gql.is_non_null_type(kind):
            return self._form(kind.of_type, nodes)._replace(required=True)
        if gql.is_list_type(kind):
            item = self._form(kind.of_type, nodes)
            return Form(False, item.copy and _list_copy(item.copy), item)
        if gql.is_leaf_type(kind):
            return Form(False, _leaf_copy(kind))

        selections = [node.selection_set for node in nodes if node.selection_set]

        @cache
        def steps_for(name: str) -> list[Step]:
            return self.steps(gql.assert_object_type(SCHEMA.get_type(name)), selections)

        if gql.is_abstract_type(kind):  # Compiled as each type is met, since nested ones would multiply.
            return Form(False, None, steps=lambda thing: steps_for(public_name(type(thing).__name__)))
        try:
            copy = _object_copy(steps_for(kind.name))
        except gql.GraphQLError:  # A directive was given null. That fails each object that it applies to.
            copy = None
        return Form(False, copy, steps=lambda _: steps_for(kind.name))


def _object_copy(steps: list[Step]) -> Copy | None:
    attributes = [(step.key, step.source) for step in steps if isinstance(step.source, str)]
    copies = [(step.key, step.form.copy) for step in steps if step.form.copy]
    if not len(steps) == len(attributes) == len(copies):
        return None
    copies = [(key, copy) for key, copy in copies if copy is not _as_it_is]

    def copy_object(thing: Any, meter: Meter) -> dict[str, Any]:
        meter.values += len(attributes)
        answer = {key: getattr(thing, name) for key, name in attributes}
        for key, copy in copies:
            if (value := answer[key]) is not None:
                answer[key] = copy(value, meter)
        return answer

    return copy_object


def _list_copy(copy: Copy) -> Copy:
    def copy_list(items: Any, meter: Meter) -> Any:
        if not items:
            return []
        meter.values += len(items)
        if meter.values > COPIED_IN_ONE_GO:
            raise TooLong
        return items if copy is _as_it_is else [None if item is None else copy(item, meter) for item in items]

    return copy_list


def _as_it_is(value: Any, _: Meter) -> Any:
    return value


def _text(text: str, meter: Meter) -> str:
    meter.characters += len(text)
    return text


def _patch(patch: Any, meter: Meter) -> Any:
    """One patch may be as large as its session, but not its aliases too."""
    meter.characters += len(patch) * meter.has_patch
    meter.has_patch = True
    return patch


LEAVES: Mapping[str, Copy] = {"String": _text, "JSON": _patch}


def _leaf_copy(kind: Any) -> Copy:
    """The schema is made from the records' own types, so few values need converting and none checking."""
    if kind.name == "DateTime" or gql.is_introspection_type(kind):
        return lambda value, _: kind.coerce_output_value(value)
    return LEAVES.get(kind.name, _as_it_is)
