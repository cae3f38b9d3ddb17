"""What a subscriber can follow. Each follower keeps its own pace, so none waits on another."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from msgspec import Struct

from stakehouse import metrics
from stakehouse.live.channel import Channel, Renderings, Update
from stakehouse.live.hub import Hub
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Shape
from stakehouse.rules.state.tokens import TokenInfo
from stakehouse.store.connection import Unreachable
from stakehouse.store.records import Entry
from stakehouse.tables.auth import Auth, Caller, bad_token
from stakehouse.tables.history import History, unknown_cursor
from stakehouse.tables.projection import Projection, present_stakes, sight_of

MOST_BEHIND = 1_000


class Message(Struct):
    subject: Shape
    cursor: str
    projection: Projection
    renderings: Renderings


Feed = AsyncGenerator[Message, None]


class Follower(NamedTuple):
    channel: Channel
    token: TokenInfo
    token_hash: str | None

    def look(self) -> Projection:
        """What this follower may see now. It is asked anew for each message, as tokens get revoked."""
        if ending := self.channel.ending:
            raise ending.with_traceback(None) if isinstance(ending, Refusal) else ending
        present = self.channel.present
        if self.token_hash and self.token_hash not in present.session.tokens:
            raise bad_token()
        return present.projections[sight_of(present.session, self.token)]


class Feeds:
    def __init__(self, hub: Hub, auth: Auth, history: History) -> None:
        self._hub = hub
        self._auth = auth
        self._history = history

    async def sessions(self, caller: Caller, session_id: str) -> Feed:
        async with self._follow(caller, session_id) as follower:
            channel, sent = follower.channel, None
            while True:
                projection, present = follower.look(), channel.present
                if present is sent:
                    await channel.moved()
                else:
                    sent = present
                    yield Message(projection.view, present.session.cursor, projection, present.renderings)

    async def patches(self, caller: Caller, session_id: str) -> Feed:
        async with self._follow(caller, session_id) as follower:
            channel, sent = follower.channel, None
            while True:
                projection = follower.look()
                if projection is sent:
                    await channel.moved()
                else:
                    (patch, renderings), sent = channel.present.patch(sent, projection.sight), projection
                    yield Message(patch, projection.cursor, projection, renderings)

    async def presence(self, caller: Caller, session_id: str) -> Feed:
        async with self._follow(caller, session_id) as follower:
            channel, sent = follower.channel, None
            while True:
                projection, token_ids = follower.look(), self._hub.presences.of(session_id)
                presence = None if token_ids is None else projection.presence(token_ids)
                if presence and presence != sent:
                    sent = presence
                    yield Message(presence, projection.cursor, projection, {})
                else:
                    await channel.moved()

    def stakes(self, caller: Caller, session_id: str, after: str | None) -> Feed:
        return self._log(caller, session_id, after, lambda entry: entry.stakes, start_with_stakes=not after)

    def moves(self, caller: Caller, session_id: str, after: str | None) -> Feed:
        return self._log(caller, session_id, after, lambda entry: entry.move, start_with_stakes=False)

    async def _log(
        self,
        caller: Caller,
        session_id: str,
        after: str | None,
        subject_of: Callable[[Entry], Shape | None],
        *,
        start_with_stakes: bool,
    ) -> Feed:
        async with self._follow(caller, session_id) as follower:
            channel, present = follower.channel, follower.channel.present
            cursor = after or present.session.cursor
            version = await self._history.version_at(session_id, after) if after else present.session.version
            if start_with_stakes:
                yield Message(present_stakes(present.session), cursor, follower.look(), present.renderings)
            del present

            least_behind = channel.version - version  # A reader may start as far back as it likes.
            while True:
                follower.look()
                behind = channel.version - version
                least_behind = min(least_behind, behind)
                if behind > max(least_behind, 0) + MOST_BEHIND:
                    raise Refusal(
                        Code.UNAVAILABLE, "You have fallen too far behind. Resume from your cursor."
                    )
                if behind <= 0:
                    await channel.moved()
                    continue
                for entry, renderings in channel.since(version) or await _patiently(channel, version):
                    if entry.after != cursor:
                        raise unknown_cursor()
                    version, cursor = entry.move.version, entry.move.id
                    if subject := subject_of(entry):
                        yield Message(subject, cursor, follower.look(), renderings)

    @asynccontextmanager
    async def _follow(self, caller: Caller, session_id: str) -> AsyncIterator[Follower]:
        session, token, token_hash = await self._auth.authorize_read(caller, session_id)
        with (
            self._hub.follow(session) as channel,
            self._hub.presences.attending(session_id, token.id),
            metrics.SUBSCRIBERS.track_inprogress(),
        ):
            if channel.present.session.cursor != session.cursor:
                await channel.catch_up()
            del session
            yield Follower(channel, token, token_hash)


async def _patiently(channel: Channel, version: int) -> list[Update]:
    """Subscriptions stay open while Redis is away."""
    try:
        return await channel.read_after(version)
    except Unreachable:
        await asyncio.sleep(1)
        return []
