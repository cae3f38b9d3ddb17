from pathlib import Path

from graphql import is_specified_scalar_type

from scripts import client_queries
from stakehouse.api.graphql.schema import sdl
from tests.support.api_table import Table, refuses, schema_of


def test_the_browser_client_asks_for_every_field_that_there_is():
    committed = Path(__file__).parents[2] / "clients/client/queries.js"
    assert committed.read_text(encoding="utf-8") == client_queries.module(), "Run scripts/schema."


def test_the_committed_schema_has_not_drifted():
    committed = Path(__file__).parents[2] / "schema/schema.graphql"
    assert committed.read_text(encoding="utf-8") == sdl(), "Run scripts/schema."


def test_every_type_field_and_argument_is_described(service):
    parts = {}
    for name, kind in schema_of(service.url).type_map.items():
        if not name.startswith("__") and not is_specified_scalar_type(kind):
            parts[name] = kind
            for field_name, field in getattr(kind, "fields", {}).items():
                parts[f"{name}.{field_name}"] = field
                parts |= {f"{name}.{field_name}({n})": a for n, a in getattr(field, "args", {}).items()}
    assert "Query.session(id)" in parts
    assert [name for name, part in parts.items() if not part.description] == []


def test_beside_an_id_is_the_object_that_it_names(service):
    table = Table(service, "Ann")
    table.stake()
    bet = table.seats[0].place_bet(
        """move { actor { name } byPlayer { effort } }
        session { scene { stack { name } action { bets { actor { ... on Player { name } } } } } }""",
        chips=1,
    )
    assert bet.move == {"actor": {"name": "Ann"}, "byPlayer": {"effort": table.seats[0].player.effort}}
    assert bet.session.scene == {
        "stack": {"name": "Stack 1"},
        "action": {"bets": [{"actor": {"name": "Ann"}}]},
    }


def test_the_log_links_to_what_each_move_made_even_a_past_scene(service):
    table = Table(service, "Ann")
    table.dealer.open_scene(title="First")
    table.dealer.end_scene()
    table.dealer.open_scene(title="Second")
    created = "created { ... on Player { name } ... on Scene { title } }"
    expected = [{"name": "Ann"}, {"title": "First"}, None, {"title": "Second"}]
    first, *rest = table.viewer.see(f"log {{ nodes {{ id {created} }} }}").log.nodes
    assert [move.created for move in rest] == expected
    with table.viewer.subscribe("moveMade", created, after=first.id) as feed:
        assert [move.created for move in feed.take(4)] == expected


def test_what_graphql_itself_rejects_is_invalid_input(service):
    dealer = Table(service).dealer
    for query in ("{", "{ nothing }", "query($id: ID!) { session(id: $id) { id } }"):
        with refuses("INVALID_INPUT"):
            dealer.ask(query)
