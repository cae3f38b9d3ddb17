"""When Python looks for cycles. A full scan stops every table, for half a second at 3,000 sockets."""

import gc
import threading
import time

YOUNG_OBJECTS = 3_000  # Few, so that scanning them is quick.
# In scans of the young since the last full one. Each stands for about 6,000 new objects.
DUE, OVERDUE = 200, 1_000
QUIET_SECONDS, QUIET_CPU = 5, 0.1


def collect_in_quiet_moments() -> None:
    """A full scan waits until the worker is nearly idle, unless it is long overdue."""
    gc.freeze()  # What is loaded by now lives for ever.
    gc.set_threshold(YOUNG_OBJECTS, 1, OVERDUE)
    threading.Thread(target=_watch, name="garbage", daemon=True).start()


def _watch() -> None:
    while True:
        cpu = time.process_time()
        time.sleep(QUIET_SECONDS)
        if gc.get_count()[2] > DUE and time.process_time() - cpu < QUIET_CPU * QUIET_SECONDS:
            gc.collect()
