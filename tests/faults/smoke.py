"""A pass through the API that reaches every kind of call that the store makes to Redis."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from stakehouse.store.connection import connect
from stakehouse.store.expiry import Expiry
from stakehouse.store.sessions import Store
from tests.api.rest.calls import answer, get, refusal, url
from tests.cli.commands import stakehouse
from tests.faults.fault_run import OPERATOR_KEY
from tests.support.api_table import ALL, Seat, Table, http, refuses
from tests.support.endpoints import Endpoint
from tests.support.servers import eventually


def smoke(rig, folder):
    here, there = rig.replicas[0], rig.replicas[-1]
    tables = [Table(here, "Ann", stacks=[20], operator_key=OPERATOR_KEY) for _ in range(4)]
    table, operator = tables[0], Seat(there, OPERATOR_KEY)
    _play(table, there)
    _pair_and_announce(table, there)
    _send_a_webhook(table, there)
    _revoke(table, here, there)
    _crowd(rig.store.urls[0], tables)

    export = get(table.dealer, "/export").content
    copy = answer(http.post(f"{there.url}/v1/sessions/import", content=export, headers=operator.headers), 201)
    dealer = Seat(here, copy.dealerToken, copy.session.id)
    assert [scene.number for scene in answer(get(dealer, "/scenes")).nodes] == [1, 2]
    listed = answer(http.get(f"{there.url}/v1/sessions?last=5", headers=operator.headers)).nodes
    assert [session.id for session in listed] == [*(each.id for each in tables), copy.session.id]

    def command(name, *flags):
        result = stakehouse(name, folder / "backup", "--redis-url", rig.store.urls[0], *flags)
        assert result.returncode == 0, result.stderr

    command("backup")
    with table.dealer.at(there).subscribe("sessionChanged", "version") as feed:
        version = feed.next().version
        table.dealer.delete_session("__typename")
        with refuses("NOT_FOUND"):
            feed.next()
    command("restore", "--keep")
    assert table.version == version

    _expire(rig.store.urls[0], table)
    assert refusal(get(table.dealer)) == (401, "UNAUTHENTICATED")


def _play(table, there):
    ann = table.seats[0].at(there)
    with table.viewer.at(there).subscribe("stakesChanged") as feed:
        feed.next()
        table.stake(8)
        assert feed.next().stakes == 8
    bets = [ann.place_bet("move { id }", chips=2, idempotencyKey="the-same-key-twice") for _ in range(2)]
    assert bets[0] == bets[1]
    table.dealer.settle_action(outcomes=[{"actorId": ann.id, "outcome": "WIN"}])
    table.dealer.end_scene()
    table.stake(4)
    assert table.dealer.undo(ALL).session.scene.number == 1
    assert table.stake(5, selection=ALL).session.scene.number == 2


def _pair_and_announce(table, there):
    dealer = table.dealer
    code = answer(
        http.post(url(dealer, "/pairing-codes"), headers=dealer.headers, json={"role": "VIEWER"})
    ).code
    assert answer(http.post(f"{there.url}/v1/pair", json={"code": code})).sessionId == table.id

    def claim():
        offer = {"chat": "inn", "announcer": "crier"}
        return answer(http.post(url(dealer, "/announcements"), headers=dealer.headers, json=offer)).move

    assert claim() is None
    dealer.narrate(text="Rain.")
    assert claim().name == "NARRATE"


def _send_a_webhook(table, there):
    with Endpoint() as endpoint:
        id = table.dealer.create_webhook(url=endpoint.url).webhookId
        for dealer, text in [(table.dealer, "a"), (table.dealer.at(there), "b")]:
            dealer.narrate(text=text)
        eventually(lambda: answer(get(table.dealer, "/webhooks")).nodes[0].cursor == table.cursor)
        assert endpoint.texts == ["a", "b"]
        table.dealer.delete_webhook(webhookId=id)


def _revoke(table, here, there):
    def listen(replica):
        return table.viewer.at(replica).subscribe("sessionChanged", "version")

    with listen(here) as near, listen(there) as far:
        assert near.next() == far.next()
        table.dealer.revoke_token(tokenId=table.viewer.identity.tokenId)
        for feed in (near, far):
            with refuses("UNAUTHENTICATED"):
                feed.next()


def _with_client(redis_url, job):
    async def connected():
        async with connect(redis_url) as redis:
            return await job(redis)

    with ThreadPoolExecutor() as thread:  # A browser test may have left a loop running in this one.
        return thread.submit(asyncio.run, connected()).result()


def _crowd(redis_url, tables):
    """More calls at once than there are connections, and one pipeline across slots."""
    ids = [table.id for table in tables]

    async def read(redis):
        store = Store(redis)
        sessions = await asyncio.gather(*map(store.load, ids * 40))
        assert [session.cursor for session in sessions] == await store.cursors(ids) * 40

    _with_client(redis_url + "&max_connections=4", read)


def _expire(redis_url, table):
    cursor = table.cursor
    assert _with_client(redis_url, lambda redis: Expiry(redis).expire(table.id, cursor, cutoff=2**40))
