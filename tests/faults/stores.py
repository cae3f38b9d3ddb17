"""Real Redis servers on loopback, with a password: alone, behind a Sentinel, and as a Cluster."""

import socket
import subprocess
from contextlib import ExitStack, closing, suppress
from urllib.parse import quote, urlencode

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from stakehouse.store.embedded import find_programs
from tests.faults.relay import Relay
from tests.support.servers import Process, eventually, free_port

PASSWORD = "hush/@now"
SENTINEL_PASSWORD = "hush-watch"
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
SLOTS = 16_384


def make_certificate(folder):
    """One file with a key and a self-signed certificate for 127.0.0.1."""
    key, certificate = folder / "key.pem", folder / "redis.pem"
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=redis"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    certificate.write_text(certificate.read_text() + key.read_text())
    return certificate


class Node(Process):
    def __init__(self, *options, certificate=None, program=None, password=PASSWORD):
        super().__init__()
        self.options, self.certificate, self.password = options, certificate, password
        self.program = program or find_programs()[0]
        self.config = self.folder / "redis.conf"
        self.config.touch()
        tls = {"ssl": True, "ssl_ca_certs": str(certificate)} if certificate else {}
        retry = Retry(NoBackoff(), 1)
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=password, retry=retry, decode_responses=True, **tls
        )

    def command(self):
        listen = ["--port", self.port]
        if self.certificate:
            listen = ["--port", 0, "--tls-port", self.port, "--tls-auth-clients", "no"]
            listen += ["--tls-replication", "yes", "--tls-cluster", "yes"]
            for option in ("--tls-cert-file", "--tls-key-file", "--tls-ca-cert-file"):
                listen += [option, self.certificate]
        login = ["--requirepass", self.password]
        return [self.program, self.config, "--bind", "127.0.0.1", *listen, *login, *self.options]

    def is_ready(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def close(self):
        self.client.close()
        if self.process:
            self.kill()
        self._scratch.cleanup()


class Store(ExitStack):
    """`with` starts it. `urls` has one for each replica of the service; `primaries` take the writes."""

    def __init__(self, certificate=None, program=None):
        super().__init__()
        self.certificate, self.program = certificate, program

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def node(self, *options, **more):
        node = Node(*options, certificate=self.certificate, program=self.program, **more)
        return self.enter_context(closing(node))

    def url(self, kind, ports, path="", **query):
        if self.certificate:
            query["ssl_ca_certs"] = self.certificate
        scheme = ("rediss" if self.certificate else "redis") + kind
        hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
        return f"{scheme}://:{quote(PASSWORD, safe='')}@{hosts}{path}?{urlencode(query)}"

    def dead_port(self):
        """It refuses connections, as the first host in a URL will one day."""
        held = self.enter_context(socket.socket())
        held.bind(("127.0.0.1", 0))
        return held.getsockname()[1]


class Alone(Store):
    def start(self):
        self.primaries = [node := self.node(*DURABLE)]
        node.start()
        self.relay = self.enter_context(Relay(node.port))
        self.urls = [self.url("", [node.port]), self.url("", [self.relay.port])]


class BehindSentinel(Store):
    """A primary, its standby and one Sentinel, which needs no election and so takes a steady time."""

    def start(self):
        options = (*DURABLE, "--masterauth", PASSWORD, "--repl-diskless-sync-delay", 0)
        primary, self.standby = self.node(*options), self.node(*options)
        self.primaries = [primary]
        primary.start()
        self.sentinel = self.node("--sentinel", password=SENTINEL_PASSWORD)
        self.sentinel.config.write_text(
            f"sentinel monitor tables 127.0.0.1 {primary.port} 1\n"
            f"sentinel auth-pass tables {PASSWORD}\n"
            f"sentinel known-replica tables 127.0.0.1 {self.standby.port}\n"
            "sentinel down-after-milliseconds tables 2000\n"
            "sentinel failover-timeout tables 5000\n"
        )
        self.sentinel.start()
        self.start_standby()
        ports = [self.dead_port(), self.sentinel.port]
        self.urls = [self.url("+sentinel", ports, "/tables", sentinel_password=SENTINEL_PASSWORD)] * 2

    def start_standby(self):
        self.standby.config.write_text(f"replicaof 127.0.0.1 {self.primaries[0].port}\n")
        self.standby.start()
        eventually(lambda: self.standby.client.info("replication")["master_link_status"] == "up")
        # The link is "up" as much as a second before writes flow along it.
        count = self.primaries[0].client.incr("standbys")
        eventually(lambda: self.standby.client.get("standbys") == str(count))
        eventually(lambda: [seen["flags"] for seen in self._sentinel.sentinel_slaves("tables")] == ["slave"])

    def await_promotion(self):
        eventually(lambda: self._sentinel.sentinel_master("tables")["port"] == self.standby.port, 60)
        self.primaries, self.standby = [self.standby], self.primaries[0]

    @property
    def _sentinel(self):
        return self.sentinel.client


class Cluster(Store):
    def start(self):
        buses = [free_port() for _ in range(3)]
        self.primaries = [
            self.node(*DURABLE, "--cluster-enabled", "yes", "--cluster-port", bus) for bus in buses
        ]
        for place, node in enumerate(self.primaries):
            node.start()
            first, last = SLOTS * place // 3, SLOTS * (place + 1) // 3 - 1
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", place + 1)
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
            for other, bus in zip(self.primaries[:place], buses, strict=False):
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        eventually(lambda: all("cluster_state:ok" in cluster(node, "INFO") for node in self.primaries))
        self.urls = [self.url("+cluster", [self.dead_port(), self.primaries[0].port])] * 2


def cluster(node, *words):
    return node.client.execute_command("CLUSTER", *words)
