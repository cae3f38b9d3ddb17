"""The fields that follow a session. Each one's docstring is its description."""

from strawberry import UNSET

from stakehouse.api.graphql.context import Info
from stakehouse.api.graphql.queries import After, SessionId
from stakehouse.live.feeds import Feed


async def stakes_changed(root: None, info: Info, session_id: SessionId, after: After = UNSET) -> Feed:
    """One message for each move that changes which scene is on the table, its stakes or its status.

    Without `after`, the first message is the present state. With it, every change since, none skipped.
    """
    return info.context.services.feeds.stakes(
        info.context.caller, session_id, after or None, info.context.shortcut
    )


async def session_changed(root: None, info: Info, session_id: SessionId) -> Feed:
    """The session now, then after each move. A slow reader may skip versions but always gets the latest."""
    return info.context.services.feeds.sessions(info.context.caller, session_id, info.context.shortcut)


async def move_made(root: None, info: Info, session_id: SessionId, after: After = UNSET) -> Feed:
    """Every move after the cursor, or from now, in order and each once."""
    return info.context.services.feeds.moves(
        info.context.caller, session_id, after or None, info.context.shortcut
    )


async def presence_changed(root: None, info: Info, session_id: SessionId) -> Feed:
    """Who is following the session now, then whenever that changes. Any subscription or stream counts."""
    return info.context.services.feeds.presence(info.context.caller, session_id, info.context.shortcut)


async def session_patched(root: None, info: Info, session_id: SessionId) -> Feed:
    """As `sessionChanged`, but a message holds only what has changed, and no session is too large."""
    return info.context.services.feeds.patches(info.context.caller, session_id, info.context.shortcut)
