"""The operator's list of sessions."""

from datetime import datetime
from typing import Annotated

from stakehouse.rules.base.shapes import Id, Shape, doc
from stakehouse.store.directory import Directory
from stakehouse.tables.auth import Auth, Caller
from stakehouse.tables.history import Paging, page_info
from stakehouse.tables.views import PageInfo


class SessionSummary(Shape):
    """Enough of a session for its operator to recognise it."""

    id: Annotated[Id, doc("The session's id, which is also its cursor.")]
    name: Annotated[str, doc("What the table is called.")]
    version: Annotated[int, doc("How many moves have been made.")]
    player_names: Annotated[list[str], doc("Who is seated.")]
    last_move_at: Annotated[datetime, doc("When it was last played.")]


class SessionPage(Shape):
    """A page of the server's sessions."""

    nodes: Annotated[list[SessionSummary], doc("The sessions, oldest first.")]
    page_info: Annotated[PageInfo, doc("Where the page lies.")]


async def list_sessions(directory: Directory, auth: Auth, caller: Caller, paging: Paging) -> SessionPage:
    await auth.require_operator(caller, "Listing sessions")
    # Counting rather than finding, so that a cursor still works once its session is deleted.
    total = await directory.count()
    start = await directory.count(through=paging.after) + 1 if paging.after else 1
    stop = await directory.count(before=paging.before) + 1 if paging.before else total + 1
    places = paging.cut(range(start, stop))
    ids = await directory.ids(places)
    nodes = [
        SessionSummary(
            session.id, session.game.name, session.version, [p.name for p in session.game.players], at
        )
        for session, at in await directory.summaries(ids)
    ]
    return SessionPage(nodes, page_info(places, range(1, total + 1), ids))
