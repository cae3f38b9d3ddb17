"""From the bytes of a file, however an editor saved it, to its parts.

The parts stay unparsed until they are needed, one at a time, which bounds both the memory that an import
takes and how long any one step holds the interpreter.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from stakehouse.rules.base import limits
from stakehouse.rules.base.inputs import read
from stakehouse.rules.base.prose import excerpt
from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.base.shapes import Shape
from stakehouse.rules.invariants.checks import require
from stakehouse.store.formats.values import upgrade_steps
from stakehouse.tables.exports.layout import FORMAT, FORMAT_VERSION

PART_LIMIT = 8 * 2**20
MOVES_LIMIT = 500_000

T = TypeVar("T")
S = TypeVar("S", bound=Shape)


class NotJson(Refusal):
    pass


class _Label(Shape):
    format: str = ""
    format_version: float = 0


class _Record(Struct, gc=False):
    id: str


class _Evening(Shape):
    last_version: float


class _Portrait(Shape):
    actor_id: str


class _Outline(Shape):
    scenes: Annotated[list[_Record], Meta(max_length=MOVES_LIMIT)]
    log: Annotated[list[_Record], Meta(min_length=1, max_length=MOVES_LIMIT)]
    evenings: Annotated[list[_Evening], Meta(max_length=MOVES_LIMIT)] = []
    portraits: Annotated[list[_Portrait], Meta(max_length=limits.PLAYERS + limits.OBSTACLES)] = []


class Parts(_Label, kw_only=True, forbid_unknown_fields=True):
    version: float  # Some tools write every number as 1.0.
    game: Raw
    scenes: list[Raw]
    log: list[Raw]
    evenings: list[Raw] = []
    portraits: list[Raw] = []


def parts_of(file: bytes) -> Parts:
    text = _as_utf8(file)
    label = _decode(text, _Label)
    if label.format != FORMAT:
        raise Refusal(
            Code.INVALID_INPUT,
            "It is not a Stakehouse export. Choose a file that a table exported.",
            "",
            f"An export's `format` is “{FORMAT}”.",
        )
    if label.format_version > FORMAT_VERSION:
        raise Refusal(
            Code.INVALID_INPUT,
            "It was made by a newer Stakehouse. Upgrade the server.",
            "",
            f"It is in the newer format {label.format_version:g}, and this server reads {FORMAT_VERSION}.",
        )
    require(
        label.format_version in range(1, FORMAT_VERSION + 1),
        "formatVersion",
        f"must be 1 to {FORMAT_VERSION}",
    )
    _decode(text, _Outline)  # Stops at the first thing that is no record, where `Parts` would keep millions.
    return _decode(text, Parts)


def read_part(shape: type[S], part: Raw, place: str, format: int = FORMAT_VERSION) -> S:
    if len(part) > PART_LIMIT:
        raise Refusal(Code.LIMIT_EXCEEDED, f"`{place}` is past the limit of {PART_LIMIT // 2**20} MB.")

    def each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
            raise Refusal(Code.INVALID_INPUT, f"`{place}` gives the field {excerpt(name)} twice.")
        return fields

    try:
        data = json.loads(bytes(part), object_pairs_hook=each_once)
    except (ValueError, RecursionError):
        raise NotJson(Code.INVALID_INPUT, f"`{place}` holds a number too long or a nest too deep.") from None
    with suppress(AttributeError, LookupError, TypeError):  # Reading it then says what is wrong.
        for step in upgrade_steps(shape, format):
            data = step(data)
    return read(shape, data, place, stored=True)


def _as_utf8(file: bytes) -> bytes:
    encoding = json.detect_encoding(file)
    try:
        text = file.decode(encoding).encode()
    except UnicodeError:
        name = encoding.removesuffix("-sig").upper()
        problem = f"It is cut short, or is not all in {name}. Save the original as UTF-8."
        raise NotJson(Code.INVALID_INPUT, problem) from None
    if not text or text.isspace():
        raise NotJson(
            Code.INVALID_INPUT,
            "It is empty. Choose a file that a table exported.",
            "",
            "Send the export as the request's body.",
        )
    return text


def _decode(text: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        problem = "".join(filter(str.isprintable, str(error)[:200])).replace(" - at `$.", ", at `")
        problem = problem.replace("`float`", "a number").replace("`str`", "text")
        raise Refusal(Code.INVALID_INPUT, f"It is not laid out as an export is. {problem}.") from None
    except RecursionError:
        problem = "it is nested too deeply"
    except msgspec.DecodeError as error:
        problem = "it is cut short"
        if fault := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error)):
            before = text[: int(fault[2])]
            line, column = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
            halved = "surrogate" in fault[1] or "end of hex escape" in fault[1]
            problem = f"{'half of a character' if halved else fault[1]} at line {line}, column {column}"
    raise NotJson(Code.INVALID_INPUT, f"It cannot be read as JSON: {problem}.")
