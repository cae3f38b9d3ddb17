"""Turning a request to stop into an exit that runs every `finally`."""

import signal
from types import FrameType

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def exit_cleanly_on_signals() -> None:
    """While uvicorn serves it takes these signals itself, and passes them on once it has finished."""
    for number in STOP_SIGNALS:
        signal.signal(number, _exit)
    # A closed terminal is such a request too, unless nohup has said otherwise.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _exit(_number: int, _frame: FrameType | None) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # A second Ctrl-C must not cut the clean-up short.
    raise SystemExit(0)
