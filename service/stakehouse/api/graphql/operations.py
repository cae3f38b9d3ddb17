"""Runs operations, whichever transport they came by. Subscribers who ask the same thing share one answer."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing
from inspect import isawaitable
from typing import Any, cast

from graphql import ExecutionResult, Executor, OperationType, create_source_event_stream, get_operation_ast
from strawberry.execution import optimized_is_awaitable

from stakehouse.api.graphql.answers import result_json
from stakehouse.api.graphql.context import Context
from stakehouse.api.graphql.documents import Invalid, document_of
from stakehouse.api.graphql.executor import BoundedExecutor
from stakehouse.api.graphql.schema import SCHEMA
from stakehouse.api.services import Services
from stakehouse.live.channel import Renderings
from stakehouse.live.feeds import Feed, Message
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.tables.auth import NOBODY, Caller
from stakehouse.tables.credentials import digest

# An idle session keeps its latest message for hours, while subscribers with new questions come and go.
MOST_SHARED = 256


class Operation:
    """A request's `query`, `variables` and `operationName`, checked and ready to run."""

    __slots__ = ("_caller", "_document", "_name", "_query", "_services", "_variables", "kind")

    def __init__(self, services: Services, caller: Caller, request: object) -> None:
        if not isinstance(request, dict) or not isinstance(request.get("query"), str):
            raise Refusal(
                Code.INVALID_INPUT, 'Send a JSON object with a query: {"query": "{ viewer { role } }"}.'
            )
        for name, kind in (("variables", dict), ("extensions", dict), ("operationName", str)):
            if not isinstance(request.get(name), kind | None):
                raise Refusal(
                    Code.INVALID_INPUT, f"`{name}` must be {'text' if kind is str else 'an object'}."
                )
        self._services, self._caller = services, caller
        self._query, self._variables = request["query"], request.get("variables")
        self._name = request.get("operationName") or None
        self._document = document_of(self._query)
        definition = get_operation_ast(self._document.node, self._name)
        if not definition:
            raise Refusal(Code.INVALID_INPUT, "Give the name of one of the operations in `operationName`.")
        self.kind = definition.operation

    async def run(self) -> str:
        result = self._executor(Context(self._services, self._caller)).execute_operation()
        return result_json(cast(ExecutionResult, await result if isawaitable(result) else result))

    async def stream(self) -> AsyncGenerator[str, None]:
        """Each result as JSON. A subscription that cannot go on raises."""
        if self.kind is not OperationType.SUBSCRIPTION:
            yield await self.run()
            return
        feed, question = await self._feed()
        async with aclosing(feed):
            async for message in feed:
                # The sight is part of the key, so nobody is ever sent what was made for another view.
                key = question, message.projection.sight
                answer = message.renderings.get(key)
                if answer is None:
                    if len(message.renderings) >= MOST_SHARED:
                        del message.renderings[next(iter(message.renderings))]
                    answer = message.renderings[key] = self._render(message, key)
                # Shielded, since the others still want it if this subscriber goes.
                yield answer if isinstance(answer, str) else await asyncio.shield(answer)

    def _executor(self, context: Context, root: object = None) -> Executor[Any]:
        try:
            built = BoundedExecutor.build(
                SCHEMA,
                self._document.node,
                root,
                context,
                self._variables,
                self._name,
                is_awaitable=cast(Any, optimized_is_awaitable),
            )
        except RecursionError:
            raise Refusal(Code.INVALID_INPUT, "`variables` is nested too deeply.") from None
        if isinstance(built, list):
            raise Invalid(built)
        return built

    async def _feed(self) -> tuple[Feed, str]:
        executor = self._executor(Context(self._services, self._caller))
        feed = create_source_event_stream(executor)
        feed = await feed if isawaitable(feed) else feed
        if isinstance(feed, ExecutionResult):
            raise Invalid(feed.errors or [])
        # Subscribers who resumed from different cursors still ask the same question.
        given, shaping = executor.variable_values.coerced, self._document.shaping_variables
        variables = {name: value for name, value in given.items() if name in shaping}
        return cast(Feed, feed), digest(repr([self._query, self._name, variables]))

    def _render(self, message: Message, key: object) -> str | asyncio.Future[str]:
        # No caller: what is made here goes to everyone with the same sight.
        context = Context(self._services, NOBODY, {None: message.projection})
        result: Any = self._executor(context, message.subject).execute_operation()
        return (
            asyncio.ensure_future(_when_done(result, message.renderings, key))
            if isawaitable(result)
            else result_json(result)
        )


async def _when_done(executing: Awaitable[ExecutionResult], renderings: Renderings, key: object) -> str:
    result = await executing
    if result.errors:  # Redis may have been away for a moment, so whoever asks next tries again.
        renderings.pop(key, None)
    return result_json(result)
