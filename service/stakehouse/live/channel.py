"""This process's place in one session's log, shared by all who follow that session."""

import asyncio
import time
from collections import defaultdict, deque
from functools import partial
from typing import Any, NamedTuple

from stakehouse import metrics
from stakehouse.live.broadcast import Broadcast
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.state.account import undone
from stakehouse.rules.state.tokens import TokenInfo
from stakehouse.store.records import Entry, Session
from stakehouse.store.sessions import Store
from stakehouse.tables.story.history import unknown_cursor
from stakehouse.tables.story.log import Log
from stakehouse.tables.views.projection import Projection, Sight, sight_of
from stakehouse.tables.views.shapes import MoveView, SessionPatch

KEPT = 32  # A reader that is further back than this reads the log for itself.
PAGE = 200

# What subscribers have made of one subject, by how they asked for it. The first to need one fills it in.
Renderings = dict[Any, Any]


class Update(NamedTuple):
    entry: Entry
    move: MoveView
    renderings: Renderings


class Snapshot:
    """The latest state known, with what has been made of it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.projections = {sight: Projection(session, sight) for sight in Sight}
        self.renderings: defaultdict[Sight, Renderings] = defaultdict(dict)
        self._seen_by: dict[str | None, Projection] = {}
        self._patches: dict[tuple[object, ...], tuple[SessionPatch, Renderings]] = {}

    def seen_by(self, token: TokenInfo, token_hash: str | None) -> Projection | None:
        """None if the token has been revoked. A crowd shares one token, so it is looked into once."""
        if token_hash not in self._seen_by and (not token_hash or token_hash in self.session.tokens):
            self._seen_by[token_hash] = self.projections[sight_of(self.session, token)]
        return self._seen_by.get(token_hash)

    def patch(self, earlier: Projection | None, sight: Sight) -> tuple[SessionPatch, Renderings]:
        """Followers who saw the same before, and see the same now, share one."""
        key = (sight, earlier.cursor, earlier.sight) if earlier else (sight,)
        if key not in self._patches:
            self._patches[key] = self.projections[sight].patch_from(earlier), {}
        return self._patches[key]


class Channel:
    def __init__(self, store: Store, session: Session) -> None:
        self._store = store
        self._recent: deque[Update] = deque(maxlen=KEPT)
        self._reading = asyncio.Lock()
        self._unmeasured: list[float] = []  # When each move that is being broadcast was made.
        self.broadcast = Broadcast(partial(_measure_lag, self._unmeasured))
        self.presence_broadcast = Broadcast()  # Apart, as few moves change who is seen to be here.
        self.session_id = session.id
        self.snapshot = Snapshot(session)
        # How far the log has been read. In a burst, the present state is ahead of this.
        self.version = session.version
        self.cursor = session.cursor
        self.strikes = 0
        self.followers = 0
        self.progress_news = 0  # How often the webhooks' progress may have changed, which is no move.
        self.ending: Exception | None = None

    async def catch_up(self) -> None:
        async with self._reading:
            while not self.ending:
                versions = range(self.version + 1, self.version + 1 + KEPT)
                session, entries = await self._store.follow(self.session_id, versions)
                if self.version + 1 != versions.start:
                    # Moves from this process overtook the read.
                    if session and session.version <= self.version:
                        return
                    continue
                if not session:
                    self.end(Refusal(Code.NOT_FOUND, "This table has been deleted."))
                elif (entries[0].after if entries else session.cursor) != self.cursor:
                    self.end(unknown_cursor())  # A failover lost moves that followers have seen.
                elif entries:
                    self._advance(session, entries)
                if len(entries) < KEPT:
                    return

    def offer(self, session: Session, entry: Entry) -> None:
        """Take a move straight from this process's commit, if it is the next one."""
        if entry.after == self.cursor == self.snapshot.session.cursor:
            self._advance(session, [entry])

    def after(self, version: int) -> Update | None:
        """The update that follows `version`, if it is still kept here."""
        behind = self.version - version
        return self._recent[-behind] if behind <= len(self._recent) else None

    async def read_after(self, version: int) -> list[Update]:
        """Some of the updates that follow `version`, for a reader who is too far back to share them."""
        versions = range(version + 1, min(version + PAGE, self.version) + 1)
        entries = await self._store.some_entries(self.session_id, versions)
        if not entries:
            raise unknown_cursor()
        return [
            Update(*line, {})
            for line in await Log(self._store, self.session_id).marked(entries, self.version)
        ]

    def end(self, why: Exception) -> None:
        self.ending = why
        self.broadcast.start()
        self.presence_broadcast.start()

    def _advance(self, session: Session, entries: list[Entry]) -> None:
        other_tokens = session.tokens != self.snapshot.session.tokens
        if session.cursor != self.snapshot.session.cursor:
            self.snapshot = Snapshot(session)
        if any(entry.strikes for entry in entries):  # What is kept here may hold the words.
            self._recent.clear()
            self.strikes += 1
        self._recent.extend(Update(entry, MoveView.of(entry), {}) for entry in entries)
        if any(entry.reversal for entry in entries):
            gone = undone(update.entry.past for update in self._recent)
            for update in self._recent:
                update.move.undone = update.move.version in gone
        self.version, self.cursor = entries[-1].move.version, entries[-1].move.id
        self._unmeasured += [entry.move.at.timestamp() for entry in entries]
        self.broadcast.start()
        if other_tokens:
            self.presence_broadcast.start()


def _measure_lag(made_at: list[float]) -> None:
    while made_at:
        metrics.DELIVERY_LAG.observe(max(time.time() - made_at.pop(), 0))
