"""examples/bot, started as its README says."""

import shutil

import pytest

from tests.ecosystem.programs import ROOT, hear, running
from tests.ecosystem.projects import Project, needs_node
from tests.support.api_table import Table

pytestmark = [needs_node, pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")]


def test_the_bot_bets_for_several_users_with_one_limited_token(tmp_path, service):
    project, table = Project(tmp_path, service), Table(service, "Ann")
    shutil.copytree(ROOT / "examples/bot", project.folder, dirs_exist_ok=True)
    table.dealer.add_player(name="Robert", externalId="terminal:Bo")
    table.stake(8)
    script = project.script_of("examples/README.md", "A chat bot")
    env = project.env | {"ID": table.id, "DEALER": table.dealer.token}

    with running(["sh", "-ec", script], env=env, cwd=project.folder) as bot:
        print(
            "Ada: /bet 3", "Cy: hello", "Bo: /bet 2", "Ada: /bet 1", "Cy: /bet lots", sep="\n", file=bot.stdin
        )
        bot.stdin.flush()
        *_, seated, ada, bo, again, vague = hear(bot, "Cy:")
        table.seats[0].place_bet(chips=1)
        [ann] = hear(bot, "bets")
        bot.stdin.close()
        assert bot.wait(4) == 0

    assert seated.startswith("Ada ")
    assert [line.split(" bets ")[0] for line in (ada, bo, ann)] == ["Ada", "Robert", "Ann"]
    assert again.startswith("Ada: ")
    assert "You have a bet" in again
    assert "how many" in vague
    session = table.dealer.see()
    assert [player.externalId for player in session.players] == [None, "terminal:Bo", "terminal:Ada"]
    assert sorted(bet.chips for bet in session.scene.action.bets) == [1, 2, 3]
    [token] = (token for token in session.tokens if token.label == "Chat bot")
    assert sorted(token.moves) == ["ADD_PLAYER", "PLACE_BET"]
    project.run("tsc --skipLibCheck")
