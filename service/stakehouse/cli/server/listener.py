"""The service's port. It is taken before anything else starts, so that a clash costs nothing."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import ifaddr

from stakehouse.cli.output import Failure
from stakehouse.cli.server.network import network_address


class Listener:
    def __init__(self, bound: socket.socket) -> None:
        self.socket = bound
        host, self.port = bound.getsockname()[:2]
        self.address = ipaddress.ip_address(host)

    @property
    def url(self) -> str:
        """Where a browser on this machine finds it."""
        if self.address.is_unspecified:
            return f"http://localhost:{self.port}"
        host = f"[{self.address}]" if self.address.version == 6 else self.address
        return f"http://{host}:{self.port}"

    @property
    def network_url(self) -> str | None:
        """Where other devices find it, if it listens on every address."""
        address = network_address(ifaddr.get_adapters()) if self.address.is_unspecified else None
        return f"http://{address}:{self.port}" if address else None

    def open(self) -> None:
        """Start to accept connections. Until now they were refused, not left hanging."""
        with _explained(str(self.address), self.port):
            self.socket.listen()


@contextmanager
def reserve(host: str, port: int) -> Iterator[Listener]:
    with _explained(host, port):
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found)  # IPv4 first, where a name has both.
        bound = socket.socket(family, kind, protocol)
    with bound:
        with _explained(host, port):
            if os.name == "posix":  # On Windows this option would allow taking a port that is in use.
                bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            bound.bind(address)
        yield Listener(bound)


@contextmanager
def _explained(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            sentence = f"Port {port} is in use, so stop what is using it or choose another with --port."
        elif code == errno.EACCES:
            sentence = f"This user may not open port {port}, so choose one above 1023 with --port."
        else:
            sentence = f"Cannot listen on {host!r}, so give --host an address of this machine."
        raise Failure(sentence) from error
