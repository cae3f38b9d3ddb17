"""Each socket is an open file, and many systems start a process with room for only 1,024."""

import sys
from contextlib import suppress

SPARE = 256  # For Redis, logs and ordinary requests, which must still work when the sockets are full.


def room_for(sockets: int) -> int:
    """Raise this process's limit, which its workers inherit, and say how many of the sockets fit."""
    if sys.platform == "win32":
        return sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sockets
    wanted = 2 * (sockets + SPARE)
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while wanted > soft:
        with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit that it reports.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
        wanted = wanted * 3 // 4
    return min(sockets, max(soft - SPARE, soft // 2))
