"""Peers that say nothing, read nothing, vanish or stay for hours."""

import re
import signal
from contextlib import ExitStack

import pytest
import redis
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from stakehouse.store.keys import channel_of
from tests.api.rest.calls import answer, move
from tests.api.transport.wire import WORDY, dial, open_socket, open_stream, reset, rest_of
from tests.support.api_table import refuses
from tests.support.gauges import megabytes, metric
from tests.support.servers import eventually


def tasks_in(service):
    def counts():
        return re.findall(r"tasks=(\d+)\n", service.printed())

    known = len(counts())
    service.process.send_signal(signal.SIGUSR1)
    return int(eventually(lambda: counts()[known:])[0])


def test_only_peers_that_show_a_good_token_may_stay(table, service):
    with ExitStack() as stack:
        good = stack.enter_context(table.viewer.socket())
        strangers = [stack.enter_context(table.holder(token).socket()) for token in (None, "wrong")]
        mute = stack.enter_context(
            connect(service.socket_url, subprotocols=["graphql-transport-ws"], proxy=None)
        )
        silent, slow = dial(service), dial(service)
        slow.sendall(b"GET /healthz HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\nHo")
        strangers[1].start("{ viewer { role } }")
        with refuses("UNAUTHENTICATED"):
            strangers[1].next()
        assert strangers[1].receive().type == "complete"

        for stranger in strangers:
            with pytest.raises(ConnectionClosed, match=r"4403.*UNAUTHENTICATED"):
                stranger.receive()
        with pytest.raises(ConnectionClosed, match="4408"):
            mute.recv(10)
        assert rest_of(silent) == b""
        assert rest_of(slow).count(b"200 OK") == 1
        good.start("{ viewer { role } }")
        assert good.next().role == "VIEWER"


def test_a_socket_whose_token_is_revoked_is_closed(table):
    with table.viewer.socket() as idle, table.viewer.subscribe("sessionChanged", "version") as following:
        following.next()
        table.dealer.revoke_token(tokenId=table.viewer.identity.tokenId)
        assert following.receive().payload[0].extensions.code == "UNAUTHENTICATED"
        for socket in (following, idle):
            with pytest.raises(ConnectionClosed, match=r"4403.*UNAUTHENTICATED"):
                socket.receive()


def test_a_thousand_abrupt_disconnects_leave_nothing_behind(table, service, redis_url):
    reset(open_stream(table.viewer))  # The first stream starts sse-starlette's one watch for a shutdown.
    eventually(lambda: metric(service, "sockets") == 0)
    at_rest = tasks_in(service)
    with redis.Redis.from_url(redis_url) as store:

        def listeners():
            name = channel_of(table.id)
            return store.pubsub_numsub(name)[0][1] + store.pubsub_shardnumsub(name)[0][1]

        for _ in range(5):
            lines = [opening(table.viewer) for opening in (open_socket, open_stream) * 50]
            eventually(lambda: metric(service, "subscribers") >= 100 and listeners() == 1)
            for line in lines:
                reset(line)
            for opening in (open_socket, open_stream) * 50:  # These go before they have settled.
                reset(opening(table.viewer))
        eventually(lambda: metric(service, "sockets") == metric(service, "subscribers") == listeners() == 0)
    eventually(lambda: tasks_in(service) <= at_rest, 5)


def test_a_subscriber_that_stops_reading_holds_up_nobody_costs_little_and_is_dropped(table, service):
    with ExitStack() as stack, table.viewer.subscribe("sessionChanged", "version") as feed:
        for _ in range(5):
            stack.enter_context(open_socket(table.viewer, WORDY))
        eventually(lambda: metric(service, "subscribers") == 6)
        feed.next()
        before = megabytes(service)
        for _ in range(200):  # 120 MB, if it were all queued.
            made = answer(move(table.dealer, "narrate", {"text": "x" * 4000}))
            assert feed.next().version == made.move.version
            assert megabytes(service) - before < 25
        eventually(lambda: metric(service, "sockets") == metric(service, "subscribers") == 1)


def test_an_event_stream_that_is_not_read_is_dropped(table, service):
    with open_stream(table.viewer):
        for _ in range(350):  # 5.6 MB, which is more than the kernel buffers.
            move(table.dealer, "narrate", {"text": "🎲" * 4000}, {"Prefer": "return=minimal"})
        eventually(lambda: metric(service, "sockets") == 0)


def test_memory_stays_flat_over_the_events_of_open_subscriptions(table, service):
    def play(moves):
        for _ in range(moves):
            move(table.dealer, "narrate", {"text": "Rain."}, {"Prefer": "return=minimal"})
            socket.take(20)

    with table.viewer.socket() as socket:
        for n in range(20):  # All different, so that each move is twenty executions.
            selection = f"v{n}: version players {{ name effort }}"
            socket.start(
                f'subscription {{ sessionChanged(sessionId: "{table.id}") {{ {selection} }} }}', id=str(n)
            )
        socket.take(20)
        play(40)
        before = megabytes(service)
        play(200)
        assert megabytes(service) - before < 2  # Half a KB for each event would show.
