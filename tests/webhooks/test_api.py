"""Webhooks through the public APIs of a real service."""

import re
import uuid
from pathlib import Path

import pytest
from redis import Redis
from standardwebhooks import Webhook, WebhookVerificationError

from stakehouse.rules.base import limits
from stakehouse.store.keys import keys_of
from tests.cli.commands import stakehouse
from tests.support.api_table import ALL, Data, Refused, Table, http, in_utc, refuses
from tests.support.endpoints import ON_LOOPBACK, PRIVATE_PART, Answer
from tests.support.servers import Service, eventually
from tests.tables.exports.campaigns import download, imported

FIELDS = "id label host format kinds state cursor createdAt lastDeliveredAt lastFailure lastFailedAt"
FIELDS += " mentions { playerId discordId }"


@pytest.fixture(scope="module")
def service(own_redis):
    with Service("--redis-url", own_redis.url, *ON_LOOPBACK, "--open-metrics", "--access-log") as running:
        yield running


@pytest.fixture
def table(service):
    made = Table(service, "Ann")
    yield made
    made.dealer.delete_session("move { id }")  # Or its webhooks would go on trying.


def listed(seat):
    query = f"query($id: ID!) {{ webhooks(sessionId: $id) {{ enabled nodes {{ {FIELDS} }} }} }}"
    return seat.ask(query, id=seat.session_id).webhooks


def rest(seat, path, body=None):
    url = f"{seat.service.url}/v1/sessions/{seat.session_id}/{path}"
    return http.request("GET" if body is None else "POST", url, json=body, headers=seat.headers)


def the_manuals_receiver():
    manual = (Path(__file__).parents[2] / "docs/api/webhooks.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names := {})
    return names["receive"]


def test_a_program_gets_what_a_viewer_reads_signed_for_the_reference_library(table, endpoint):
    start = table.cursor
    secret = table.dealer.create_webhook(url=f" {endpoint.url}\n").secret
    table.stake(4)
    table.seats[0].place_bet(chips=1)
    table.dealer.deal()
    eventually(lambda: len(endpoint.received) == 3)

    receive = the_manuals_receiver()
    _, *log = rest(table.viewer, f"log?after={start}").json()["nodes"]
    assert [receive(secret, request.body, request.headers) for request in endpoint.received] == log
    last = endpoint.received[-1]
    data = {"sessionId": table.id, "move": log[-1]}
    assert last.json == {"type": "move.made", "timestamp": log[-1]["at"], "data": data}
    with pytest.raises(WebhookVerificationError):
        Webhook(table.dealer.create_webhook(url=endpoint.url).secret).verify(last.body, last.headers)


def test_both_apis_list_and_test_alike(table, endpoint, channel):
    fields = {"url": endpoint.url, "kinds": ["BET_WON"], "label": "Tally"}
    made = rest(table.dealer, "moves/create-webhook", fields).json(object_hook=Data)
    assert table.dealer.create_webhook(url=channel.url).secret is None
    eventually(lambda: {webhook.cursor for webhook in listed(table.dealer).nodes} == {table.cursor})
    assert in_utc(listed(table.dealer)) == rest(table.dealer, "webhooks").json()
    assert [(w.label, w.host, w.format, w.kinds, w.state) for w in listed(table.dealer).nodes] == [
        ("Tally", "127.0.0.1", "STANDARD", ["BET_WON"], "ACTIVE"),
        (None, "127.0.0.1", "DISCORD", None, "ACTIVE"),
    ]

    version, endpoint.script = table.version, [Answer(500)]
    failed = rest(table.dealer, "webhook-tests", {"webhookId": made.webhookId}).json()
    assert failed == {"delivered": False, "failure": "It answered with an error (500)."}
    assert table.dealer.test_webhook(webhookId=made.webhookId) == {"delivered": True, "failure": None}
    test = endpoint.received[-1]
    assert Webhook(made.secret).verify(test.body, test.headers)["type"] == "webhook.test"
    assert table.version == version


def test_only_the_dealers_own_token_has_anything_to_do_with_webhooks(table, endpoint):
    id, ann = table.dealer.create_webhook(url=endpoint.url).webhookId, table.seats[0]
    table.dealer.set_can_deal(playerId=ann.id, canDeal=True)
    bot = table.holder(table.dealer.create_token(role="DEALER", moves=["NARRATE"]).token)
    for seat in (ann, bot, table.viewer, table.invite):
        for attempt, fields in [
            (seat.create_webhook, {"url": endpoint.url}),
            (seat.delete_webhook, {"webhookId": id}),
            (seat.test_webhook, {"webhookId": id}),
            (listed, {"seat": seat}),
        ]:
            with refuses("FORBIDDEN"):
                attempt(**fields)
        assert rest(seat, "webhooks").status_code == 403
        assert rest(seat, "webhook-tests", {"webhookId": id}).status_code == 403


def test_a_repeat_gives_the_same_secret_even_once_the_webhook_is_gone(table, endpoint, channel):
    for url in (endpoint.url, channel.url):
        asked = {"url": url, "idempotencyKey": str(uuid.uuid4())}
        first = table.dealer.create_webhook(**asked)
        assert table.dealer.create_webhook(**asked) == first
        table.dealer.delete_webhook(webhookId=first.webhookId)
        assert table.dealer.create_webhook(**asked) == first
    assert listed(table.dealer).nodes == []


def test_undo_neither_removes_a_webhook_nor_brings_one_back(table, endpoint):
    old = table.dealer.create_webhook(url=endpoint.url).webhookId
    opened = table.stake(4).move.id
    new = table.dealer.create_webhook(url=endpoint.url).webhookId
    table.dealer.delete_webhook(webhookId=old)
    assert table.dealer.see("undoable { id }").undoable.id == opened
    assert table.dealer.undo(ALL).session.scene is None
    assert [webhook.id for webhook in listed(table.dealer).nodes] == [new]


def test_bad_input_is_refused_at_its_field(table, endpoint, channel):
    table.dealer.create_webhook(url=channel.url)
    for fields, field, advice in [
        ({"url": f"http://[::1]:{endpoint.port}/"}, "url", "--webhook-network"),
        ({"url": channel.url}, "url", "already"),
        ({"url": endpoint.url, "kinds": ["NARRATED", "BET_WIN"]}, "kinds[1]", "Did you mean BET_WON?"),
        ({"url": endpoint.url, "kinds": []}, "kinds", "at least 1"),
    ]:
        with refuses("INVALID_INPUT", advice) as refused:
            table.dealer.create_webhook(**fields)
        assert refused.value.errors[0].extensions.field == field
    for attempt in (table.dealer.delete_webhook, table.dealer.test_webhook):
        with refuses("NOT_FOUND"):
            attempt(webhookId="webhook_0")
    for _ in range(limits.WEBHOOKS - 1):
        table.dealer.create_webhook(url=endpoint.url)
    with refuses("LIMIT_EXCEEDED", f"{limits.WEBHOOKS} webhooks"):
        table.dealer.create_webhook(url=endpoint.url)


def test_the_address_and_the_secret_go_nowhere_else(service, table, endpoint, own_redis):
    endpoint.usual = Answer(410, body=endpoint.url)
    made = table.dealer.create_webhook(url=endpoint.url, idempotencyKey=str(uuid.uuid4()))
    table.stake(4)
    eventually(lambda: "webhook switched off" in service.printed())
    ways_out = [
        service.printed(),
        metrics := http.get(f"{service.url}/metrics").text,
        listed(table.dealer),
        table.dealer.see(),
        table.dealer.test_webhook(webhookId=made.webhookId),
        *(rest(table.dealer, path).text for path in ("log", "export", "transcript")),
    ]
    for query, variables in [
        (
            "mutation($in: CreateWebhookInput!) { createWebhook(input: $in) { secret } }",
            {"url": endpoint.url},
        ),
        (f'mutation {{ createWebhook(input: {{url: ["{endpoint.url}"]}}) {{ secret }} }}', None),
    ]:
        with pytest.raises(Refused) as refused:
            table.dealer.ask(query, **{"in": variables})
        ways_out.append(refused.value.errors)
    with Redis.from_url(own_redis.url) as redis:
        keys = keys_of(table.id)
        ways_out += [redis.lrange(keys.undo, 0, -1), *map(redis.hgetall, keys.receipts)]
    assert 'stakehouse_webhook_requests_total{format="STANDARD",result="GONE"}' in metrics
    assert [way for way in ways_out if PRIVATE_PART in str(way) or made.secret[6:] in str(way)] == []
    assert listed(imported(service, download(table.dealer).content)).nodes == []


def test_a_backup_keeps_webhooks_and_a_server_with_them_off_sends_nothing(
    table, endpoint, own_redis, tmp_path
):
    made = table.dealer.create_webhook(url=endpoint.url)
    stakehouse("backup", tmp_path / "games.gz", "--redis-url", own_redis.url).check_returncode()
    stakehouse("restore", tmp_path / "games.gz", "--data-dir", tmp_path / "data").check_returncode()

    with Service("--data-dir", tmp_path / "data", *ON_LOOPBACK, "--no-webhooks") as off:
        dealer = table.dealer.at(off)
        dealer.narrate(text="a")
        assert listed(dealer).enabled is False
        with refuses("FORBIDDEN", "turned off"):
            dealer.create_webhook(url=endpoint.url)
        with refuses("FORBIDDEN", "turned off"):
            dealer.test_webhook(webhookId=made.webhookId)
    assert endpoint.connections == 0

    with Service("--data-dir", tmp_path / "data", *ON_LOOPBACK):
        [request] = eventually(lambda: endpoint.received)
    assert endpoint.texts == ["a"]
    Webhook(made.secret).verify(request.body, request.headers)


def test_the_dealer_alone_hears_how_each_webhook_fares_on_any_replica(table, own_redis, endpoint):
    endpoint.script = [Answer(410)]
    with (
        Service("--redis-url", own_redis.url, "--no-webhooks") as other,
        table.dealer.at(other).subscribe("webhooksChanged") as feed,
    ):

        def until(*states):
            while [webhook.state for webhook in feed.next().nodes] != list(states):
                pass

        assert feed.next().nodes == []
        id = table.dealer.create_webhook("webhookId", url=endpoint.url).webhookId
        until("ACTIVE")
        table.dealer.narrate(text="Dusk.")
        until("SWITCHED_OFF")
        rest(table.dealer, "webhook-tests", {"webhookId": id})
        until("ACTIVE")
        table.dealer.delete_webhook(webhookId=id)
        until()
    with table.seats[0].subscribe("webhooksChanged") as feed, refuses("FORBIDDEN"):
        feed.next()
