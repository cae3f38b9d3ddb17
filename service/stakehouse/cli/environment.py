"""Warnings about variables that do not do what their author meant. None shows a value: it may be a secret."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches

from stakehouse.cli.output import warn

PREFIX = "STAKEHOUSE_"
QUOTED = re.compile(r"""(["']).*\1""", re.DOTALL)
HOSTS_REDIS = re.compile(r"(REDIS|VALKEY)\w*_UR[LI]")  # Also REDIS_TLS_URL, REDISCLOUD_URL and the like.


def warn_of_quotes() -> None:
    for name, value in sorted(os.environ.items()):
        if name.startswith(PREFIX) and QUOTED.fullmatch(value.strip()):
            warn(
                f"{name} is in quotes, which count as part of its value. "
                "Remove them where it is set: Docker's --env-file does not."
            )


def warn_of_misspellings(known: Collection[str]) -> None:
    """Only near misses, since Compose and Kubernetes set variables of their own with this prefix."""
    endings = [name.removeprefix(PREFIX) for name in known]
    for name in sorted(os.environ):
        if name.startswith(PREFIX) and name not in known:
            for meant in get_close_matches(name.removeprefix(PREFIX), endings, n=1, cutoff=0.7):
                warn(f"{name} is ignored. Rename it if you meant {PREFIX}{meant}.")


def warn_of_unused_redis() -> None:
    for name, value in sorted(os.environ.items()):
        if value and HOSTS_REDIS.fullmatch(name):
            warn(
                f"{name} is ignored, so the games are on this machine's disk, and are lost if that is "
                f"temporary. To keep them in that Redis, set {PREFIX}REDIS_URL to the same value."
            )


def warn_of_unused_port(port: int) -> None:
    if os.environ.get("PORT", "").strip() not in ("", str(port)):
        warn(f"PORT is ignored, and the port is {port}. To use it, set {PREFIX}PORT to the same value.")
