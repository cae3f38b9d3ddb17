import pytest
import redis

from tests.support.api_table import ALL, Seat, Table, refuses
from tests.support.servers import RedisServer, Service

KEY = "the operator's own key"


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob")


@pytest.fixture(scope="module")
def guarded():
    with Service(env={"STAKEHOUSE_OPERATOR_KEY": KEY}) as service:
        yield service


def test_each_token_knows_who_it_is(table):
    ann = table.seats[0]
    known = [seat.identity for seat in (table.dealer, table.invite, table.viewer, ann)]
    assert [who.role for who in known] == ["DEALER", "INVITE", "VIEWER", "PLAYER"]
    assert [who.playerId for who in known] == [None, None, None, ann.id]
    assert {who.sessionId for who in known} == {table.id}
    assert table.holder(None).identity is None


@pytest.mark.parametrize("token", [None, "nonsense", "stk_{session}_" + "0" * 40])
def test_a_missing_or_wrong_token_neither_reads_nor_moves(table, token):
    stranger = table.holder(token and token.format(session=table.id))
    with refuses("UNAUTHENTICATED"):
        stranger.see()
    with refuses("UNAUTHENTICATED"):
        stranger.narrate(text="Hello")


def test_an_invite_only_joins(table):
    with refuses("FORBIDDEN", "only lets you join"):
        table.invite.see()
    with refuses("FORBIDDEN"):
        table.invite.narrate(text="Hello")
    with table.invite.subscribe("sessionChanged") as feed, refuses("FORBIDDEN"):
        feed.next()


def test_a_viewer_only_reads(table):
    assert table.viewer.see().name == "Friday"
    with refuses("FORBIDDEN"):
        table.viewer.narrate(text="Hello")
    with refuses("FORBIDDEN"):
        table.viewer.join_session(name="Cy")


def test_a_player_acts_only_as_themselves_and_the_dealer_as_anyone(table):
    ann, bob = table.seats
    table.stake(8)
    with refuses("FORBIDDEN"):
        ann.place_bet(actorId=bob.id, chips=1)
    own, on_behalf = ann.place_bet(chips=1).move, table.dealer.place_bet(actorId=bob.id, chips=1).move
    assert (own.actorId, own.byRole, own.byPlayerId) == (ann.id, "PLAYER", ann.id)
    assert (on_behalf.actorId, on_behalf.byRole, on_behalf.byPlayerId) == (bob.id, "DEALER", None)


def test_a_player_who_may_deal_has_the_dealers_moves_but_not_the_tokens(table):
    ann = table.seats[0]
    with refuses("FORBIDDEN"):
        ann.open_scene(title="The gate")
    table.dealer.set_can_deal(playerId=ann.id, canDeal=True)
    assert ann.open_scene(ALL, title="The gate").session.tokens is None
    with refuses("FORBIDDEN"):
        ann.create_token(role="DEALER")


def test_only_the_dealer_lists_tokens(table):
    made = table.dealer.create_token(role="VIEWER", label="Stream")
    listed = table.dealer.see().tokens
    assert [token.role for token in listed] == ["DEALER", "INVITE", "VIEWER", "PLAYER", "PLAYER", "VIEWER"]
    assert (listed[-1].id, listed[-1].label) == (made.tokenId, "Stream")
    assert table.viewer.see().tokens is None
    assert table.seats[0].see().tokens is None


def test_a_second_token_for_a_player_works_until_it_is_revoked(table):
    ann = table.seats[0]
    made = table.dealer.create_token(role="PLAYER", playerId=ann.id)
    phone = table.holder(made.token)
    assert phone.narrate(text="Hello").move.actorId == ann.id
    table.dealer.revoke_token(tokenId=made.tokenId)
    with refuses("UNAUTHENTICATED", "revoked"):
        phone.see()
    assert ann.identity.playerId == ann.id
    with refuses("NOT_FOUND"):
        table.dealer.revoke_token(tokenId=made.tokenId)


def test_no_move_makes_an_operator_or_a_player_without_a_seat(table):
    with refuses("FORBIDDEN"):
        table.dealer.create_token(role="OPERATOR")
    with refuses("INVALID_INPUT", "Name a player"):
        table.dealer.create_token(role="PLAYER")


def test_the_last_dealer_token_cannot_be_revoked(table):
    first = table.dealer.identity.tokenId
    with refuses("FORBIDDEN", "last dealer's link"):
        table.dealer.revoke_token(tokenId=first)
    heir = table.holder(table.dealer.create_token(role="DEALER").token)
    table.dealer.revoke_token(tokenId=first)
    assert first not in [token.id for token in heir.see().tokens]


def test_another_session_is_forbidden_whether_or_not_it_exists(service, table):
    for other in (Table(service).id, "no such table"):
        visitor = Seat(service, table.dealer.token, other)
        with refuses("FORBIDDEN", "another table"):
            visitor.see()
        with refuses("FORBIDDEN", "another table"):
            visitor.narrate(text="Hello")


def test_with_an_operator_key_only_the_operator_creates_sessions(guarded):
    table = Table(guarded, operator_key=KEY)
    for key, code in [(None, "UNAUTHENTICATED"), ("x", "UNAUTHENTICATED"), (table.dealer.token, "FORBIDDEN")]:
        with refuses(code, "operator key"):
            Table(guarded, operator_key=key)


def test_the_operator_replaces_a_lost_dealer_token_but_does_not_play(guarded):
    table = Table(guarded, operator_key=KEY)
    operator = table.holder(KEY)
    assert operator.identity.role == "OPERATOR"
    assert table.holder(operator.create_token(role="DEALER").token).identity.role == "DEALER"
    with refuses("FORBIDDEN"):
        operator.open_scene(title="The gate")
    with refuses("NOT_FOUND"):
        Seat(guarded, KEY, "0" * 24).see()


def test_open_creation_lets_anyone_create_a_session_beside_an_operator_key():
    with Service("--open-creation", env={"STAKEHOUSE_OPERATOR_KEY": KEY}) as service:
        assert Table(service).holder(KEY).identity.role == "OPERATOR"


def test_no_secret_is_ever_written_to_redis():
    key = "a key that is long enough"
    with (
        RedisServer("--appendonly", "yes", "--appendfsync", "always") as server,
        Service("--redis-url", server.url) as service,
        redis.Redis.from_url(server.url) as client,
    ):
        table = Table(service)
        tokens = [seat.token for seat in (table.dealer, table.invite, table.viewer)]
        tokens.append(table.invite.join_session(name="Annabel", idempotencyKey=key).token)
        tokens.append(table.dealer.create_token(role="VIEWER", idempotencyKey=key).token)
        assert client.keys("*receipts*")
        written = b"".join(path.read_bytes() for path in server.folder.rglob("*.aof"))
    assert b"Annabel" in written
    assert b"receipts" in written
    for secret in [key, *(token.rpartition("_")[2] for token in tokens)]:
        assert secret.encode() not in written
