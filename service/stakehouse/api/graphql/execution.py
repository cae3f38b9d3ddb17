"""Runs a plan, one field at a time, and bounds the answer as it is made.

Lists multiply, so a query's own size says little about its answer's.
"""

from collections.abc import Coroutine
from contextlib import suppress
from inspect import iscoroutine
from typing import Any

from graphql import GraphQLError, get_argument_values, located_error

from stakehouse.api.graphql.answers import MOST_ERRORS, result_json
from stakehouse.api.graphql.context import Context
from stakehouse.api.graphql.plans import Form, Meter, Step, TooLong
from stakehouse.api.graphql.schema import SCHEMA
from stakehouse.api.names import snake
from stakehouse.pacing import share_of
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.store.connection import Unreachable

VALUES = 100_000
CHARACTERS = 5_000_000
EFFORT_IN_A_TURN = 2_000  # In values copied. One that is walked counts as ten.

Path = tuple[str | int, ...]


def copied(step: Step, subject: object) -> bytes | None:
    """A subscription's answer, if it can be made in one go."""
    meter = Meter()
    with suppress(TooLong):
        if step.form.copy:
            data = {step.key: step.form.copy(subject, meter)}
            return result_json(data) if meter.characters <= CHARACTERS else None
    return None


class Execution:
    """Resolvers get this as their `info`."""

    schema = SCHEMA

    def __init__(self, context: Context, variables: Any) -> None:
        self.context = context
        self.errors: list[GraphQLError] = []
        self._variables = variables
        self._failure: tuple[object, ...] = ()
        self._values = self._characters = self._effort = 0

    async def answer(self, steps: list[Step]) -> bytes:
        data = None
        try:
            data = await self._object(steps, None, ())
        except GraphQLError as error:
            self.errors.append(error)
        return result_json(data, self.errors)

    def resolve(self, step: Step, thing: object) -> Any:
        if isinstance(step.source, str):
            return getattr(thing, step.source)
        if not step.field.args:
            return step.source(thing, self)
        arguments = get_argument_values(step.field, step.nodes[0], self._variables)
        if step.source is not step.field.resolve:
            arguments = {snake(name): value for name, value in arguments.items()}
        return step.source(thing, self, **arguments)

    async def _object(self, steps: list[Step], thing: object, path: Path) -> dict[str, Any]:
        answer = {}
        for step in steps:
            here = (*path, step.key)
            try:
                value = self.resolve(step, thing)
                value = await self._awaited(value) if iscoroutine(value) else value
                answer[step.key] = await self._complete(step, step.form, value, here)
            except Exception as error:
                answer[step.key] = self._fail(error, step, step.form, here)
        return answer

    async def _awaited(self, resolving: Coroutine[Any, Any, Any]) -> Any:
        """Once Redis has failed, the other fields do not each wait to find the same."""
        if self._failure:
            resolving.close()
            raise Unreachable(*self._failure)
        try:
            return await resolving
        except Unreachable as failure:
            self._failure = failure.args
            raise

    async def _list(self, step: Step, form: Form, items: Any, path: Path) -> list[Any]:
        answer = []
        for place, item in enumerate(items):
            try:
                answer.append(await self._complete(step, form, item, (*path, place)))
            except Exception as error:
                answer.append(self._fail(error, step, form, (*path, place)))
        return answer

    async def _complete(self, step: Step, form: Form, value: Any, path: Path) -> Any:
        self._count(1, 0, effort=10)
        if self._effort > EFFORT_IN_A_TURN:
            self._effort, projection = 0, self.context.projection
            await share_of(projection.session_id if projection else None).turn()
        if value is None:
            return None
        if form.copy:
            meter = Meter()
            try:
                answer = form.copy(value, meter)
            except TooLong:
                self._effort += meter.values
            else:
                self._count(meter.values, meter.characters, effort=meter.values)
                return answer
        if form.item:
            return await self._list(step, form.item, value, path)
        assert form.steps
        return await self._object(form.steps(value), value, path)

    def _count(self, values: int, characters: int, effort: int) -> None:
        self._values += values
        self._characters += characters
        self._effort += effort
        if self._values > VALUES or self._characters > CHARACTERS:
            raise Refusal(
                Code.LIMIT_EXCEEDED,
                f"The limit is {VALUES:,} values and {CHARACTERS:,} characters of text in one answer. "
                "Ask for less.",
            )

    def _fail(self, error: Exception, step: Step, form: Form, path: Path) -> Any:
        """Null in place of the value, or of the nearest one above it that may be null."""
        self._effort += 100
        located = located_error(error, step.nodes, list(path))
        if form.required:
            raise located
        if len(self.errors) < MOST_ERRORS:
            self.errors.append(located)
        return None
