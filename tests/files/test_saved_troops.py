"""A saved battle keeps the troops and the phase that it was saved with, whatever the roster now says."""

from pathlib import Path

from board.engine.orders import Attack
from board.files.saves import read_save, write_save
from board.table.sides import Side
from tests.table_kit import phase, with_dice

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
HORSE_ARCHERS = FORMATS / "save-1-horse-archers.json"
"""Blue's 4 horse archers have ridden 9 inches toward 4 longbows, and are about to shoot."""


def test_a_save_keeps_its_prices():
    battle = read_save(FORMATS / "save-1.json").battle
    assert battle.state.setup.troops["Heavy Cavalry"].cost == 21
    assert battle.opening.points(Side.BLUE) == 4 * 21


def test_a_save_keeps_its_profiles_when_it_is_saved_again(tmp_path):
    write_save(tmp_path / "again.json", read_save(HORSE_ARCHERS))
    state = read_save(tmp_path / "again.json").battle.state
    riders = state.troop(state.units["blue-1"])
    assert (riders.move, riders.armor, riders.abilities) == (18, 5, "mounted")
    assert (state.points(Side.RED), state.points(Side.BLUE)) == (4 * 12, 4 * 18)


def test_a_save_opens_in_its_phase_and_its_horse_archers_gain_no_split_move():
    battle = read_save(HORSE_ARCHERS).battle
    assert phase(battle) == ("blue", "Attack")
    with_dice(battle, Attack("blue-1", "red-1"), (1, 1, 1, 1))
    assert (battle.state.clock.turn, phase(battle)) == (2, ("red", "Move"))
