"""`stakehouse serve`: run the service."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import structlog
import typer
from msgspec.structs import replace

from stakehouse.cli import addresses
from stakehouse.cli.files import data_folder
from stakehouse.cli.operator_key import made_key
from stakehouse.cli.options import is_flag, usual_port
from stakehouse.cli.output import Failure, only_a_person_reads, runnable, say, speak_through, warn
from stakehouse.cli.server import automatic_backups, own_redis, tunnel
from stakehouse.cli.server.listener import reserve
from stakehouse.cli.server.open_files import room_for
from stakehouse.cli.server.signals import exit_cleanly_on_signals
from stakehouse.cli.server.workers import run
from stakehouse.cli.stores import flag_for, redis_to_serve
from stakehouse.cli.volume import RequireVolume, check_volume
from stakehouse.logs import configure_logs
from stakehouse.settings import MAX_SOCKETS, LogFormat, Settings
from stakehouse.store.backups.rotation import Rotation
from stakehouse.store.embedded.process import usual_memory_mb
from stakehouse.store.embedded.running import note_service
from stakehouse.store.embedded.server import embedded_server

LOOPBACK = ["127.0.0.0/8", "::1"]


def _option(flag: str, help: str, **more: Any) -> Any:
    """A flag that is also a variable: --data-dir is STAKEHOUSE_DATA_DIR."""
    variable = "STAKEHOUSE_" + flag.removeprefix("--").replace("-", "_").upper()
    return typer.Option(flag, envvar=variable, help=help, **more)


def serve(
    context: typer.Context,
    host: Annotated[
        str, _option("--host", "The address to listen on. 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        _option("--port", "The port. 0 takes any free one.", show_default="PORT, or 8000", min=0, max=65535),
    ] = None,
    data_dir: Annotated[
        Path | None,
        _option("--data-dir", "Where the games are kept.", show_default="your data folder", readable=False),
    ] = None,
    redis_url: Annotated[
        str | None,
        _option(
            "--redis-url", "Keep the games in this Redis, and start none.", show_default="REDIS_URL, if set"
        ),
    ] = None,
    wait_for_standbys: Annotated[
        int | None,
        _option(
            "--wait-for-standbys",
            "Answer a move only once so many of Redis's standbys have it. 0 never waits.",
            show_default="one, if Redis has any",
            min=0,
        ),
    ] = None,
    allow_unsafe_redis: Annotated[
        bool, _option("--allow-unsafe-redis", "Use a Redis that can evict games, or lose them in a restart.")
    ] = False,
    require_volume: RequireVolume = False,
    no_backups: Annotated[bool, _option("--no-backups", "Keep no backups of the embedded store.")] = False,
    max_memory_mb: Annotated[
        int | None,
        _option(
            "--max-memory-mb", "The embedded store's limit.", show_default="half of this machine's", min=1
        ),
    ] = None,
    workers: Annotated[int, _option("--workers", "How many processes serve.", min=1)] = 1,
    public_url: Annotated[
        str | None, _option("--public-url", "The address that players use, if it is another.")
    ] = None,
    share: Annotated[
        bool, _option("--share", "Let friends anywhere in, through cloudflared or Tailscale.")
    ] = False,
    share_with: Annotated[
        tunnel.Tunnel | None,
        _option("--share-with", "Share through this one.", show_default="the first that is installed"),
    ] = None,
    sandbox: Annotated[
        bool, _option("--sandbox", "For testing a client: a throwaway store, no limits, and seeded games.")
    ] = False,
    no_rate_limit: Annotated[bool, _option("--no-rate-limit", "Turn the rate limits off.")] = False,
    operator_key: Annotated[
        str | None,
        _option(
            "--operator-key",
            "Needed to create a session. Use the variable: a flag shows in ps.",
            show_default="one that is made and kept",
        ),
    ] = None,
    open_creation: Annotated[
        bool, _option("--open-creation", "Let anyone create a session, without the operator key.")
    ] = False,
    expire_idle_days: Annotated[
        int,
        _option("--expire-idle-days", "Delete a session this long after its last move. 0 never does.", min=0),
    ] = 0,
    allow_origin: Annotated[
        list[str] | None,
        _option("--allow-origin", "A site whose pages may call the API. Repeatable.", show_default="any"),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        _option(
            "--trusted-proxy",
            "A proxy's address or network, whose X-Forwarded-For is believed. Repeatable.",
            show_default="loopback",
        ),
    ] = None,
    webhook_network: Annotated[
        list[str] | None,
        _option(
            "--webhook-network",
            "An address or network that webhooks may also go to, even by plain HTTP. Repeatable.",
        ),
    ] = None,
    no_webhooks: Annotated[bool, _option("--no-webhooks", "Send no webhooks, and take no new ones.")] = False,
    max_sockets: Annotated[
        int, _option("--max-sockets", "How many sockets and event streams each worker holds.", min=1)
    ] = MAX_SOCKETS,
    log_format: Annotated[
        LogFormat, _option("--log-format", "How the log is written.", case_sensitive=False)
    ] = LogFormat.TEXT,
    access_log: Annotated[bool, _option("--access-log", "Log a line for each request.")] = False,
    open_metrics: Annotated[
        bool, _option("--open-metrics", "Let anyone read /metrics, without the operator key.")
    ] = False,
) -> None:
    """Run the service."""
    operator_key = (operator_key or "").strip() or None  # A key read from a file often ends in a newline.
    configure_logs(log_format, operator_key)
    if log_format is LogFormat.JSON:
        speak_through(structlog.get_logger())
    if sandbox:
        if share or share_with or redis_url or is_flag(context, "data_dir"):
            raise Failure(
                "A sandbox keeps nothing and lets anyone in, so it cannot go with --share, --data-dir "
                "or a Redis of yours. Drop that, or drop --sandbox."
            )
        data_dir = Path(context.with_resource(TemporaryDirectory(prefix="stakehouse-sandbox-")))
        no_backups = no_rate_limit = open_creation = True
    else:
        redis_url = redis_to_serve(context, redis_url, data_dir)
        if require_volume and not redis_url:
            check_volume(data_folder(data_dir))
    public_url = addresses.base_url(public_url, "--public-url") if public_url else None
    if public_url and (share or share_with):
        raise Failure("A tunnel has an address of its own, so drop either --public-url or --share.")
    program = tunnel.installed(share_with) if share or share_with else None
    allowed_origins = addresses.origins(allow_origin or [])
    trusted_proxies = addresses.networks(trusted_proxy or LOOPBACK, "--trusted-proxy")
    webhook_networks = addresses.networks(webhook_network or [], "--webhook-network")
    sockets = room_for(max_sockets)
    exit_cleanly_on_signals()
    with (
        reserve(host, usual_port() if port is None else port) as listener,
        _redis(
            redis_url,
            wait_for_standbys,
            data_dir,
            max_memory_mb,
            allow_unsafe=allow_unsafe_redis,
            backups=not no_backups,
        ) as (url, place),
    ):
        settings = Settings(
            redis_url=url,
            public_url=public_url,
            rate_limit=not no_rate_limit,
            operator_key=operator_key,
            open_creation=open_creation,
            expire_idle_days=expire_idle_days,
            allowed_origins=allowed_origins,
            trusted_proxies=trusted_proxies,
            max_sockets=sockets,
            log_format=log_format,
            access_log=access_log,
            open_metrics=open_metrics,
            wait_for_standbys=wait_for_standbys,
            data_dir=None if redis_url else str(data_folder(data_dir)),
            sandbox=sandbox,
            webhooks=not no_webhooks,
            webhook_networks=webhook_networks,
            network_url=None if public_url else listener.network_url,
        )
        key, key_is_new = (None, False) if operator_key else made_key(url)
        listener.open()
        if not redis_url:
            note_service(data_folder(data_dir), listener.url)
        say("Stakehouse is running. Ctrl-C stops it.")
        say(f"  Open   {public_url or listener.url}")
        if settings.network_url:
            say(f"  Phones {settings.network_url}")
        if key and only_a_person_reads():
            say(f"  Yours  {public_url or settings.network_url or listener.url}/#key={key}")
            say("         This link carries the operator key, which opens every table. Keep it to yourself.")
        elif not operator_key:
            say(runnable(f"  Key    `stakehouse operator-key {flag_for(redis_url, data_dir)}` prints it"))
            say("         It opens the host's page, which is linked at the foot of the front page.")
        if key_is_new:
            say("         The key is new, as this store had none. No earlier one works.")
        say(f"  Data   {'a sandbox, which is thrown away when this stops' if sandbox else place}")
        if not (redis_url or no_backups):
            backups = Rotation(data_folder(data_dir)).folder
            say(f"  Backup {backups}, daily, at each stop, and after a revocation or a strike.")
            say("         Copy them to another machine too.")
        if sockets < max_sockets:
            say(f"  Room   {sockets:,} sockets on each worker, as the limit on open files allows no more")
        with tunnel.running(program, listener.url) if program else nullcontext() as tunnel_file:
            run(replace(settings, tunnel_file=tunnel_file), listener.socket, workers)


@contextmanager
def _redis(
    url: str | None,
    standbys: int | None,
    data_dir: Path | None,
    memory_mb: int | None,
    *,
    allow_unsafe: bool,
    backups: bool,
) -> Iterator[tuple[str, str]]:
    """The URL of the Redis to use, and where to tell the operator that the data is."""
    if url:
        if memory_mb:
            warn("--max-memory-mb is for the embedded store. Set maxmemory in your own Redis.")
        with own_redis.checked(url, standbys or 0, allow_unsafe=allow_unsafe) as place:
            yield url, place
        return
    if standbys:
        raise Failure(
            "The embedded store has no standbys, so give a --redis-url or drop --wait-for-standbys."
        )
    folder = data_folder(data_dir)
    with (
        embedded_server(folder, memory_mb) as url,
        automatic_backups.running(url, folder) if backups else nullcontext(),
    ):
        yield url, f"{folder}, in up to {memory_mb or usual_memory_mb():,} MB of memory"
