"""The log as Markdown, in which whatever a player typed stays text."""

import re

from stakehouse.rules.state.events import Kind
from stakehouse.store.records import Entry, Session
from stakehouse.store.sessions import Store
from stakehouse.tables.exports.exporting import whole_log

# Markup of CommonMark, GFM and their common extensions, and what would turn an address into a link.
MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$^={}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
LIST_MARKER = re.compile(r"^([0-9]+(?=[.)])|(?=[-+:]))")
# GFM finds e-mail addresses after it has read the escapes, so only an invisible word joiner stops it.
AT_SIGN = "\u2060@\u2060"


async def transcript(store: Store, session: Session) -> str:
    parts = [f"# {_as_text(session.game.name)}\n"]
    parts += [_told(entry) async for entry in whole_log(store, session)]
    return "".join(parts)


def _told(entry: Entry) -> str:
    move, headings = entry.move, ""
    for event in move.events:
        if event.kind in (Kind.SESSION_CREATED, Kind.PLAY_SESSION_BEGAN):
            headings += f"\n## Evening of {move.at:%Y-%m-%d} (times in UTC)\n\n"
        elif event.kind == Kind.SCENE_OPENED and entry.stakes and entry.stakes.title:
            headings += f"\n### {_as_text(entry.stakes.title)}\n\n"
    return f"{headings}- {move.at:%H:%M} {_as_text(' '.join(event.summary for event in move.events))}\n"


def _as_text(words: str) -> str:
    lines = MARKUP.sub(r"\\\g<0>", words).replace("@", AT_SIGN).split("\n")
    return "\\\n  ".join(LIST_MARKER.sub(r"\1\\", line.strip()) for line in lines)
