"""Bounds an answer as it is made: lists multiply, so a query's own size says little about its answer's."""

from typing import Any

from graphql import Executor, GraphQLNonNull
from msgspec import Raw

from stakehouse.rules.base.refusals import Code, Refusal

VALUES = 100_000
CHARACTERS = 5_000_000


class BoundedExecutor(Executor[Any]):
    _values = 0
    _characters = 0
    _has_patch = False

    def complete_value(
        self, return_type: Any, details: Any, info: Any, path: Any, result: Any, position: Any
    ) -> Any:
        if not isinstance(return_type, GraphQLNonNull):  # That comes here again, unwrapped.
            self._values += 1
            if isinstance(result, str):
                self._characters += len(result)
            elif isinstance(
                result, Raw
            ):  # One patch may be as large as its session, but not its aliases too.
                self._characters += len(result) * self._has_patch
                self._has_patch = True
            if self._values > VALUES or self._characters > CHARACTERS:
                raise Refusal(
                    Code.LIMIT_EXCEEDED,
                    f"The limit is {VALUES:,} values and {CHARACTERS:,} characters of text in one answer. "
                    "Ask for less.",
                )
        return super().complete_value(return_type, details, info, path, result, position)
