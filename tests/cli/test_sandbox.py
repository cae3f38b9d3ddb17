import pytest

from tests.cli.commands import sentence, stakehouse
from tests.support.api_table import ALL, Seat, refuses
from tests.support.conflicts import traits
from tests.support.servers import STAND_INS, Service
from tests.tables.exports.campaigns import download


def play(service, seed):
    """The deck, the faces of a roll, and the ids and secrets that were made on the way."""
    made = Seat(service).create_session(ALL, name="Friday", seed=seed)
    dealer = Seat(service, made.dealerToken, made.session.id)
    ann = dealer.add_player(name="Ann").player.id
    dealer.update_sheet(actorId=ann, traits=traits(Grit="d6"), burnout="20d100")
    dealer.open_scene(title="The gate", goal="Get in", stakes={"chips": 8})
    dealer.place_bet(actorId=ann, chips=1)
    game = download(dealer).json()["game"]
    assert "seed" not in game
    dealer.withdraw_bet(actorId=ann)
    roll = dealer.surrender(ALL, actorId=ann, tryForEpiphany=True).session.scene.surrenders[0].roll
    return game["deck"], [die.face for die in roll], {ann, made.dealerToken[-40:], roll[0].dieId}


def test_a_sandbox_repeats_cards_and_dice_but_no_id_and_leaves_nothing_behind(tmp_path):
    with Service("--sandbox", rate_limit=True, env={"TMPDIR": str(tmp_path)}) as service:
        first, again, other = (play(service, seed) for seed in (0, 0, 1))
        assert first[:2] == again[:2]
        assert not first[2] & again[2]
        assert (first[0] != other[0], first[1] != other[1]) == (True, True)
        for _ in range(40):  # Past the usual limit on new tables.
            Seat(service).create_session("dealerToken", name="Another")
        assert list(tmp_path.glob("stakehouse-sandbox-*"))
        service.stop()
        assert not service.data_dir.exists()
    assert not list(tmp_path.glob("stakehouse-sandbox-*"))


def test_no_other_server_takes_a_seed(service):
    with refuses("FORBIDDEN", "--sandbox"):
        Seat(service).create_session(name="Friday", seed=0)


@pytest.mark.parametrize(
    "flags", [["--share"], ["--data-dir", "games"], ["--redis-url", "redis://127.0.0.1:1"]]
)
def test_a_sandbox_is_never_shared_or_kept(flags, tmp_path):
    assert "drop --sandbox" in sentence(
        stakehouse("serve", "--sandbox", *flags, PATH=str(tmp_path / STAND_INS))
    )
