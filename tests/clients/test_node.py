"""Runs the browser code's tests that need no browser, under `node:test`."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.ecosystem.programs import NO_OPTIMIZER

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed.")


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_under_node(file, service):
    run = subprocess.run(
        ["node", "--test-reporter=spec", NO_OPTIMIZER, file],
        env=os.environ | {"STAKEHOUSE_URL": service.url},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stdout + run.stderr
