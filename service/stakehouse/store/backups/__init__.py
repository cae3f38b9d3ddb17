"""Whole sessions, out of Redis and into it: for backups, restores and imports."""
