"""With --wait-for-standbys, a failover loses nothing that was answered."""

from contextlib import closing

import pytest

from stakehouse.store.keys import keys_of
from tests.cli.commands import sentence, stakehouse
from tests.faults import faults
from tests.faults.fault_run import OPERATOR_KEY, FaultRun, rig_on
from tests.faults.stores import PASSWORD, BehindSentinel, ClusterWithStandbys
from tests.support.api_table import Refused, Table, refuses
from tests.support.servers import Service, eventually


@pytest.fixture(scope="module", params=[BehindSentinel, ClusterWithStandbys])
def rig(request):
    with rig_on(request.param(), standbys=1) as running:
        yield running


def test_a_failover_to_a_stale_standby_loses_no_answered_move(rig):
    with FaultRun(rig) as run:
        faults.fail_over_to_a_stale_standby(run)
    assert run.figures["refusals"] > 0
    assert run.figures["lost"] == 0


def test_a_revocation_and_its_repeat_are_answered_only_once_the_standby_has_it(rig):
    table = Table(rig.replicas[0], operator_key=OPERATOR_KEY)
    revocation = {"tokenId": table.viewer.identity.tokenId, "idempotencyKey": "revoke-the-overlay"}
    version = table.version
    _, standby = rig.store.pair_for(keys_of(table.id).state)
    standby.client.config_set("masterauth", "wrong")
    standby.client.client_kill_filter(_type="master")
    for replica in rig.replicas:
        with refuses("UNAVAILABLE", "standbys"):
            table.dealer.at(replica).revoke_token(**revocation)
    with refuses("UNAVAILABLE", "standbys"):  # Not "there is no such token", which would read as done.
        table.dealer.revoke_token(tokenId=revocation["tokenId"])
    standby.client.config_set("masterauth", PASSWORD)

    def answered():
        try:
            return table.dealer.revoke_token(**revocation)
        except Refused:
            return None

    eventually(answered)
    assert table.version == version + 1


def test_a_server_that_does_not_wait_for_the_standbys_warns_as_it_starts(rig):
    with closing(Service("--redis-url", rig.store.urls[0])) as careless:
        careless.start()
        assert "--wait-for-standbys" in careless.printed()
    assert "--wait-for-standbys" not in rig.replicas[0].printed()


def test_the_embedded_store_has_no_standbys_to_wait_for(tmp_path):
    said = sentence(stakehouse("serve", "--port", 0, "--data-dir", tmp_path, "--wait-for-standbys", 1))
    assert "no standbys" in said
