"""What Prometheus reads. With several workers each counts in a file, and whichever is asked adds them up."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.utils import INF

from stakehouse.settings import METRICS_FOLDER_VARIABLE

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, INF)

_own = CollectorRegistry()

MOVES = Counter("stakehouse_moves", "Moves committed.", ["move"], registry=_own)
REFUSALS = Counter("stakehouse_refusals", "Errors sent to clients, by code.", ["code"], registry=_own)
RESPONSES = Counter("stakehouse_http_responses", "HTTP responses begun.", ["status"], registry=_own)
WEBHOOK_REQUESTS = Counter(
    "stakehouse_webhook_requests", "Requests to webhooks.", ["format", "result"], registry=_own
)
COMMIT_TIME = Histogram(
    "stakehouse_commit_seconds", "How long Redis took to answer a commit.", buckets=SECONDS, registry=_own
)
DELIVERY_LAG = Histogram(
    "stakehouse_delivery_lag_seconds",
    "From a move being decided until a worker has offered it to all of its subscribers.",
    buckets=SECONDS,
    registry=_own,
)
SUBSCRIBERS = Gauge(
    "stakehouse_subscribers", "Subscriptions on any transport.", multiprocess_mode="livesum", registry=_own
)
SOCKETS = Gauge(
    "stakehouse_sockets", "Open WebSockets and event streams.", multiprocess_mode="livesum", registry=_own
)


def exposition() -> bytes:
    if METRICS_FOLDER_VARIABLE not in os.environ:
        return generate_latest(_own)
    everyone = CollectorRegistry()
    MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
    return generate_latest(everyone)
