"""Pages of a session's log and of its scenes, as of the state that a view shows."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.state.scenes import Scene, scene_number
from stakehouse.store.sessions import Store
from stakehouse.tables.views import MovePage, PageInfo, ScenePage, SessionView

PAGE_SIZE = 50
PAGE_LIMIT = 200
MOST_MEGABYTES = 100  # Twice the largest import. A usual page is under 100 KB.


class Paging(NamedTuple):
    first: int | None = None
    after: str | None = None
    last: int | None = None
    before: str | None = None

    def size(self) -> int:
        if self.first is not None and self.last is not None:
            raise Refusal(Code.INVALID_INPUT, "Give `first` or `last`, not both.")
        size = next((size for size in (self.first, self.last) if size is not None), PAGE_SIZE)
        if size < 0:
            raise Refusal(Code.INVALID_INPUT, "A page's size cannot be negative.")
        if size > PAGE_LIMIT:
            raise Refusal(Code.LIMIT_EXCEEDED, f"The limit is {PAGE_LIMIT} to a page. Ask for fewer.")
        return size

    async def places(self, total: int, place_of: Callable[[str], Awaitable[int]]) -> range:
        """Which of the places from 1 to `total` are on the page."""
        start = await place_of(self.after) + 1 if self.after else 1
        stop = await place_of(self.before) if self.before else total + 1
        return self.cut(range(start, min(stop, total + 1)))

    def cut(self, between: range) -> range:
        size = self.size()
        forwards = self.first is not None or (self.last is None and self.after)
        return between[:size] if forwards else between[max(0, len(between) - size) :]


def unknown_cursor() -> Refusal:
    return Refusal(
        Code.CURSOR_UNKNOWN, "That cursor is not in this session's history. Start again without it."
    )


def page_info(places: range, total: int, ids: list[str]) -> PageInfo:
    start, end = (ids[0], ids[-1]) if ids else (None, None)
    return PageInfo(places.stop <= total, places.start > 1, start, end)


class History:
    """What one request reads."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = 0

    def _count(self, size: int) -> None:
        self._read += size
        if self._read > MOST_MEGABYTES * 2**20:
            raise Refusal(
                Code.LIMIT_EXCEEDED,
                f"The limit is {MOST_MEGABYTES} MB of past moves and scenes for one answer. Ask for fewer.",
            )

    async def version_at(self, session_id: str, cursor: str) -> int:
        if entry := await self._store.entry(session_id, cursor):
            return entry.move.version
        raise unknown_cursor()

    async def log(self, view: SessionView, paging: Paging) -> MovePage:
        versions = await paging.places(view.version, lambda cursor: self.version_at(view.id, cursor))
        moves = [entry.move for entry in await self._store.entries(view.id, versions, self._count)]
        return MovePage(moves, page_info(versions, view.version, [move.id for move in moves]))

    async def scenes(self, view: SessionView, paging: Paging) -> ScenePage:
        async def number_at(cursor: str) -> int:
            if scene := await self.scene(view, cursor):
                return scene.number
            raise unknown_cursor()

        total = view.scene.number if view.scene else 0
        numbers = await paging.places(total, number_at)
        scenes = await self.numbered(view, numbers)
        return ScenePage(scenes, page_info(numbers, total, [scene.id for scene in scenes]))

    async def scene(self, view: SessionView, scene_id: str) -> Scene | None:
        number = scene_number(scene_id)
        found = await self.numbered(view, range(number, number + 1)) if number else []
        return next((scene for scene in found if scene.id == scene_id), None)

    async def numbered(self, view: SessionView, numbers: range) -> list[Scene]:
        if not view.scene:
            return []
        past = range(numbers.start, min(numbers.stop, view.scene.number))
        present = [view.scene] if view.scene.number in numbers else []
        return await self._store.past_scenes(view.id, past, self._count) + present
