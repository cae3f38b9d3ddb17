"""Cutting text only between the letters that people see. An emoji or a syllable can be many code points."""

from collections.abc import Iterator

import regex

LETTERS = regex.compile(r"(?P<last>\X)+")


def start_of(text: str, most: int) -> str:
    """As many of its letters as fit in `most` code points. Only one that is longer by itself is cut."""
    if len(text) <= most:
        return text
    letters = LETTERS.match(text[: most + 1])  # The last of them does not fit.
    return text[: (letters and letters.start("last")) or most]


def pieces_of(text: str, most: int) -> Iterator[str]:
    """All of it, cut at spaces where there are any. No piece is blank, or begins or ends with a space."""
    while text := text.strip():
        piece = start_of(text, most)
        if piece != text:
            piece = piece.rpartition(" ")[0] or piece
        yield piece.rstrip()
        text = text[len(piece) :]
