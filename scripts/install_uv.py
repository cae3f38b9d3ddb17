"""Put uv VERSION in FOLDER/bin where there is no pip, as in the Python that Debian and Ubuntu ship."""

import hashlib
import io
import json
import os
import platform
import sys
import urllib.request
import zipfile
from pathlib import Path
from urllib.parse import urljoin


def install(version: str, folder: Path) -> None:
    index = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/") + "/uv/"
    request = urllib.request.Request(index, headers={"Accept": "application/vnd.pypi.simple.v1+json"})
    with urllib.request.urlopen(request, timeout=60) as answer:
        files = json.load(answer)["files"]
    # The musl build is static, so it runs on any Linux.
    ending = f"musllinux_1_1_{platform.machine()}.whl"
    wheels = [
        f for f in files if f["filename"].startswith(f"uv-{version}-") and f["filename"].endswith(ending)
    ]
    if sys.platform != "linux" or not wheels:
        raise OSError("there is no pip, and no build for this machine")
    with urllib.request.urlopen(urljoin(index, wheels[0]["url"]), timeout=60) as answer:
        wheel = answer.read()
    if hashlib.sha256(wheel).hexdigest() != wheels[0]["hashes"]["sha256"]:
        raise OSError("the download was damaged")
    program = folder / "bin" / "uv"
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_bytes(zipfile.ZipFile(io.BytesIO(wheel)).read(f"uv-{version}.data/scripts/uv"))
    program.chmod(0o755)


if __name__ == "__main__":
    try:
        install(sys.argv[1], Path(sys.argv[2]))
    except (OSError, ValueError) as error:
        sys.exit(f"Could not install uv ({error}), so install it yourself: https://docs.astral.sh/uv/")
