"""Moves that both games share: seats, tokens, names and undo."""
