"""Two replicas on a Redis Cluster, over TLS."""

import pytest

from tests.cli.commands import sentence, stakehouse
from tests.faults import faults
from tests.faults.fault_run import FaultRun, rig_on
from tests.faults.smoke import smoke
from tests.faults.stores import Cluster


@pytest.fixture(scope="module")
def rig(certificate):
    with rig_on(Cluster(certificate)) as running:
        yield running


def test_the_whole_api_works(rig, tmp_path):
    smoke(rig, tmp_path)


@pytest.mark.parametrize("fault", [faults.move_a_slot, faults.cut_pubsub, faults.flush_scripts])
def test_nothing_is_lost_or_doubled_when_we(rig, fault):
    with FaultRun(rig) as run:
        fault(run)


@pytest.mark.parametrize(
    ("kind", "mistake", "advice"),
    [
        ("+cluster", lambda url: url.replace("now@", "never@"), "check the user and password"),
        ("+cluster", lambda url: url.partition("?")[0], "ssl_ca_certs"),
        ("", str, "add +cluster"),
    ],
    ids=["a wrong password", "an unknown certificate", "a node taken for a Redis alone"],
)
def test_a_mistake_in_the_url_is_explained_without_the_password(rig, kind, mistake, advice):
    url = mistake(rig.store.url(kind, [rig.store.primaries[0].port]))
    said = sentence(stakehouse("serve", "--port", 0, "--redis-url", url))
    assert advice in said
    assert "hush" not in said
