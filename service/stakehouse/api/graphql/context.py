"""What the resolvers of one execution share."""

from dataclasses import dataclass, field
from typing import Any

import strawberry

from stakehouse.api.services import Services
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.tables.auth import Caller
from stakehouse.tables.projection import Projection

# Ids lead from object to object in circles, so a short query could otherwise ask for millions.
LOOKUP_LIMIT = 5_000


@dataclass(slots=True)
class Context:
    services: Services
    caller: Caller
    # The state behind each top-level field, in which the ids below it are looked up.
    # A subscription has one field, whose state is under None.
    projections: dict[str | int | None, Projection] = field(default_factory=dict)
    lookups: int = 0

    def spend(self, lookups: int) -> None:
        self.lookups += lookups
        if self.lookups > LOOKUP_LIMIT:
            raise Refusal(
                Code.LIMIT_EXCEEDED,
                f"The limit is {LOOKUP_LIMIT:,} linked objects and page entries in one answer. Ask for less.",
            )


Info = strawberry.Info[Context, Any]


def projection_at(info: Info) -> Projection:
    path, projections = info.path, info.context.projections
    while path.prev:
        path = path.prev
    return projections.get(path.key) or projections[None]
