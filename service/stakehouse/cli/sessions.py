"""`stakehouse sessions`: the operator's commands, through the public API."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Annotated, Any

import typer

from stakehouse.cli import addresses
from stakehouse.cli.client import Client, Refused
from stakehouse.cli.options import DEFAULT_URL, OperatorKey, Url
from stakehouse.cli.output import Failure, complain, say
from stakehouse.rules.base.inputs import tidy

commands = typer.Typer(no_args_is_help=True, help="Look after a running service's sessions, as its operator.")

PAGE = """
query($after: ID) {
  sessions(first: 100, after: $after) {
    nodes { id name version playerNames lastMoveAt }
    pageInfo { hasNextPage endCursor }
  }
}
"""
ROW = "{:<24}  {:<16}  {:>6}  {}"


@commands.command("list")
def list_sessions(url: Url = DEFAULT_URL, operator_key: OperatorKey = "") -> None:
    """List every session, oldest first, with its players and the local time of its last move."""
    listed = 0
    with _as_operator(url) as client:
        for listed, session in enumerate(_sessions(client, operator_key.strip()), 1):
            if listed == 1:
                say(ROW.format("ID", "LAST MOVE", "MOVES", "NAME (PLAYERS)"))
            say(_row(session))
    if not listed:
        say("There are no sessions yet.")


@commands.command()
def new_dealer_token(
    id: Annotated[str, typer.Argument(help="The session's id, from `stakehouse sessions list`.")],
    url: Url = DEFAULT_URL,
    operator_key: OperatorKey = "",
) -> None:
    """Print a new link for a dealer who has lost theirs."""
    fields = {"sessionId": id.strip().lower(), "role": "DEALER", "label": "From the operator"}
    with _as_operator(url) as client:
        made = client.mutate("createToken", operator_key.strip(), "{ token }", **fields)
    say(f"{client.url}/#token={made['token']}")
    complain("Give this link to the dealer alone. Their old links work until they revoke them.")


@contextmanager
def _as_operator(url: str) -> Iterator[Client]:
    with closing(Client(addresses.base_url(url, "--url"))) as client:
        try:
            yield client
        except Refused as refusal:
            if refusal.code in ("UNAUTHENTICATED", "FORBIDDEN"):
                raise Failure(
                    "This needs the operator key, so set STAKEHOUSE_OPERATOR_KEY to the same value "
                    "here and for `stakehouse serve`."
                ) from refusal
            raise


def _sessions(client: Client, operator_key: str) -> Iterator[Any]:
    place = {"hasNextPage": True, "endCursor": None}
    while place["hasNextPage"]:
        page = client.execute(PAGE, operator_key, after=place["endCursor"])
        yield from page["nodes"]
        place = page["pageInfo"]


def _row(session: Any) -> str:
    last_move = datetime.fromisoformat(session["lastMoveAt"]).astimezone()
    names = f"{session['name']} ({', '.join(session['playerNames']) or 'no players'})"
    # Players chose these words, so they get one line and no character that a terminal would obey.
    inert = " ".join(tidy(names).split())
    return ROW.format(session["id"], f"{last_move:%Y-%m-%d %H:%M}", session["version"], inert)
