"""A subscriber's place in a session, and the next message that is due to it."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable

from msgspec import Struct

from stakehouse.live.channel import Channel, Renderings, Update
from stakehouse.live.presence import Presences
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Shape
from stakehouse.store.connection import Unreachable
from stakehouse.store.records import version_of
from stakehouse.tables.access.auth import Access, bad_token, has_expired
from stakehouse.tables.story.history import unknown_cursor
from stakehouse.tables.views.projection import Projection, present_stakes
from stakehouse.tables.views.shapes import Presence

MOST_BEHIND = 1_000


class Message(Struct):
    subject: Shape
    cursor: str
    projection: Projection
    renderings: Renderings


# Delivers a message if that needs no waiting, and says whether it did.
Shortcut = Callable[[Message], bool]
ListWebhooks = Callable[[Access], Awaitable[Shape]]


class Follower(ABC):
    must_fetch = False  # Whether there is news that only `fetch` can bring.

    def __init__(self, channel: Channel, access: Access) -> None:
        self.channel, self._token, self._token_hash = channel, access.token, access.token_hash
        self._broadcast = channel.broadcast

    def opening(self) -> Message | None:
        return self.next()

    @abstractmethod
    def next(self) -> Message | None:
        """The next message, if there is one at hand."""

    async def fetch(self) -> None:
        await self.projection().prepared()

    def projection(self) -> Projection:
        """What this follower may see now. It is asked anew for each message, as tokens get revoked."""
        if ending := self.channel.ending:
            raise ending.with_traceback(None) if isinstance(ending, Refusal) else ending
        projection = self.channel.snapshot.seen_by(self._token, self._token_hash)
        if not projection or has_expired(self._token):
            raise bad_token()
        return projection

    async def wait(self, shortcut: Shortcut | None) -> Message | None:
        """Waits for as long as `shortcut` takes every message. Returns the one that it did not take."""
        woken: asyncio.Future[Message | None] = asyncio.get_running_loop().create_future()

        def serve() -> bool:
            if woken.done():
                return True
            try:
                while (message := self.next()) and shortcut and shortcut(message):
                    if message.cursor == message.projection.cursor:
                        return True
            except Exception as error:
                woken.set_exception(error)
                return False
            if message or self.must_fetch:
                woken.set_result(message)
                return False
            return True

        self._broadcast.waiting[serve] = None
        expiry = self._token.expires_at
        try:
            return await (_until(expiry.timestamp(), woken) if expiry else woken)
        finally:
            del self._broadcast.waiting[serve]


async def _until(moment: float, woken: "asyncio.Future[Message | None]") -> Message | None:
    """Stops waiting when a token expires, which no move announces."""
    await asyncio.wait([woken], timeout=moment - time.time())
    return woken.result() if woken.done() else None


class SessionFollower(Follower):
    _sent = ""

    def next(self) -> Message | None:
        projection = self.projection()
        self.must_fetch = not projection.is_prepared
        if self.must_fetch or projection.cursor == self._sent:
            return None
        self._sent = projection.cursor
        renderings = self.channel.snapshot.renderings[projection.sight]
        return Message(projection.view, projection.cursor, projection, renderings)


class PatchFollower(Follower):
    _sent: Projection | None = None

    def next(self) -> Message | None:
        projection = self.projection()
        self.must_fetch = projection is not self._sent and not projection.is_prepared
        if self.must_fetch or projection is self._sent:
            return None
        (patch, renderings), self._sent = (
            self.channel.snapshot.patch(self._sent, projection.sight),
            projection,
        )
        return Message(patch, projection.cursor, projection, renderings)


class PresenceFollower(Follower):
    _sent: Presence | None = None

    def __init__(self, channel: Channel, access: Access, presences: Presences) -> None:
        super().__init__(channel, access)
        self._presences, self._broadcast = presences, channel.presence_broadcast

    def next(self) -> Message | None:
        projection, token_ids = self.projection(), self._presences.of(self.channel.session_id)
        presence = None if token_ids is None else projection.presence(token_ids)
        if not presence or presence == self._sent:
            return None
        self._sent = presence
        return Message(presence, projection.cursor, projection, {})


class WebhookFollower(Follower):
    _listed: Shape | None = None
    _sent: Shape | None = None
    _listed_at: object = None

    def __init__(self, channel: Channel, access: Access, list_webhooks: ListWebhooks) -> None:
        super().__init__(channel, access)
        self._list_webhooks = list_webhooks

    def _moment(self) -> object:
        return self.channel.snapshot.session.webhooks, self.channel.progress_news

    def next(self) -> Message | None:
        projection = self.projection()
        self.must_fetch = self._listed_at != self._moment()
        if not self._listed or self._listed == self._sent:
            return None
        self._sent = self._listed
        return Message(self._listed, projection.cursor, projection, {})

    async def fetch(self) -> None:
        moment, access = self._moment(), Access(self.channel.snapshot.session, self._token, self._token_hash)
        try:
            self._listed, self._listed_at = await self._list_webhooks(access), moment
        except Unreachable:  # Subscriptions stay open while Redis is away.
            await asyncio.sleep(1)


class MoveFollower(Follower):
    def __init__(self, channel: Channel, access: Access, after: str | None) -> None:
        super().__init__(channel, access)
        self._resuming = bool(after)
        self._cursor = after or channel.snapshot.session.cursor
        self._version = version_of(self._cursor) or 0
        # A reader may start as far back as it likes.
        self._least_behind = max(channel.version - self._version, 0)
        self._fetched: list[Update] = []  # Newest first.
        self._strikes = channel.strikes

    def subject(self, update: Update) -> Shape | None:
        return update.move

    def next(self) -> Message | None:
        projection = self.projection()
        if self._strikes != self.channel.strikes:
            self._fetched, self._strikes = [], self.channel.strikes
        while (behind := self.channel.version - self._version) > 0:
            if behind < self._least_behind:
                self._least_behind = behind
            elif behind > self._least_behind + MOST_BEHIND:
                raise Refusal(
                    Code.UNAVAILABLE,
                    "This screen has fallen too far behind, and must reconnect.",
                    "",
                    "Resume from your cursor.",
                )
            update = self._fetched.pop() if self._fetched else self.channel.after(self._version)
            if not update:
                break
            entry, _, renderings = update
            if entry.after != self._cursor:
                raise unknown_cursor()
            self._version, self._cursor = entry.move.version, entry.move.id
            if subject := self.subject(update):
                return Message(subject, self._cursor, projection, renderings)
        self.must_fetch = behind > 0
        return None

    async def fetch(self) -> None:
        try:
            self._fetched = (await self.channel.read_after(self._version))[::-1]
        except Unreachable:  # Subscriptions stay open while Redis is away.
            await asyncio.sleep(1)


class StakesFollower(MoveFollower):
    def opening(self) -> Message | None:
        if self._resuming:
            return self.next()
        snapshot, projection = self.channel.snapshot, self.projection()
        renderings = snapshot.renderings[projection.sight]
        return Message(present_stakes(snapshot.session), self._cursor, projection, renderings)

    def subject(self, update: Update) -> Shape | None:
        return update.entry.stakes
