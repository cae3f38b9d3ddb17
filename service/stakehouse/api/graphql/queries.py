"""The fields that read. Each one's docstring is its description."""

from typing import Annotated, Any

import strawberry
from strawberry import UNSET

from stakehouse.api.graphql.context import Info
from stakehouse.api.graphql.links import READ_COST
from stakehouse.rules.steps.odds import Odds
from stakehouse.tables import directory
from stakehouse.tables import recap as recaps
from stakehouse.tables.history import PAGE_LIMIT, PAGE_SIZE, Paging
from stakehouse.tables.views import MovePage, ScenePage, SessionView, Viewer

SessionId = Annotated[strawberry.ID, strawberry.argument(description="The session's id.")]
First = Annotated[int | None, strawberry.argument(description=f"The oldest so many, up to {PAGE_LIMIT}.")]
Last = Annotated[
    int | None,
    strawberry.argument(description=f"The newest so many, up to {PAGE_LIMIT}. By default {PAGE_SIZE}."),
]
After = Annotated[strawberry.ID | None, strawberry.argument(description="Only what follows this cursor.")]
Before = Annotated[strawberry.ID | None, strawberry.argument(description="Only what precedes this cursor.")]
PlaySession = Annotated[
    int | None, strawberry.argument(description="Another play session to tell of, from 1.")
]


async def viewer(root: None, info: Info) -> Viewer | None:
    """Who this token is. Null when there is no token."""
    caller = info.context.caller
    return await info.context.services.auth.viewer(caller) if caller.secret else None


async def session(root: None, info: Info, id: SessionId) -> SessionView:
    """A session, as this token may see it."""
    access = await info.context.services.auth.authorize_read(info.context.caller, id)
    projection = info.context.projection = await access.projection().prepared()
    return projection.view


async def sessions(
    root: None,
    info: Info,
    first: First = UNSET,
    after: After = UNSET,
    last: Last = UNSET,
    before: Before = UNSET,
) -> directory.SessionPage:
    """Every session on the server, in pages. For the operator alone."""
    services, paging = info.context.services, _paging(info, first, after, last, before)
    return await directory.list_sessions(services.directory, services.auth, info.context.caller, paging)


async def recap(root: SessionView, info: Info, play_session: PlaySession = UNSET) -> recaps.Recap:
    """The last play session, to open the next with. The same just before and after `beginPlaySession`."""
    info.context.spend(READ_COST + PAGE_LIMIT)
    return await recaps.recap(info.context.history, root, None if play_session is UNSET else play_session)


def odds(root: SessionView, info: Info) -> list[Odds]:
    """One for each hand while an action is PLAYING, in seat order. Otherwise empty."""
    return info.context.present.odds


async def log(
    root: SessionView,
    info: Info,
    first: First = UNSET,
    after: After = UNSET,
    last: Last = UNSET,
    before: Before = UNSET,
) -> MovePage:
    """Every move so far, in pages. Without arguments, the latest page."""
    return await info.context.history.log(root, _paging(info, first, after, last, before))


async def scenes(
    root: SessionView,
    info: Info,
    first: First = UNSET,
    after: After = UNSET,
    last: Last = UNSET,
    before: Before = UNSET,
) -> ScenePage:
    """Every scene so far, the one on the table last, in pages. Without arguments, the latest page."""
    return await info.context.history.scenes(root, _paging(info, first, after, last, before))


def _paging(info: Info, *arguments: Any) -> Paging:
    paging = Paging(*(None if argument is UNSET else argument for argument in arguments))
    info.context.spend(READ_COST + paging.size())
    return paging
