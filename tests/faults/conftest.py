import shutil
from contextlib import closing

import pytest

from tests.faults.stores import Node, make_certificate

pytest.register_assert_rewrite("tests.faults.faults", "tests.faults.fault_run", "tests.faults.smoke")


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("making a certificate needs openssl on the PATH")
    made = make_certificate(tmp_path_factory.mktemp("tls"))
    with closing(Node(certificate=made)) as node:
        try:
            node.start()
        except AssertionError:
            pytest.skip(f"this needs a redis-server or valkey-server built with TLS:\n{node.printed()}")
    return made
