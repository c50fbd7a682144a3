"""Building a siege with the mouse."""

from board.engine.siege.damage import strength_of
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table.sides import Side
from tests.view.test_editor import Builder, save


def test_a_ready_castle_is_put_down_altered_garrisoned_and_saved():
    builder = Builder()
    builder.press("Castle")
    builder.drop("Ready castle", 24, 12)
    builder.press("Set up as a siege")
    builder.click(builder.at(12, 16.5))  # the top of the wall along y = 18, as it is drawn
    builder.press("Type points of damage")
    builder.type("20")
    builder.press("Arrow slits")
    builder.press("Whole castle")
    builder.drag(builder.at(12, 16.5), builder.at(13, 16.5))
    builder.field_armies()
    builder.press("Blue")
    builder.press("Add a unit…")
    builder.press("Longbows")
    key = Side.BLUE, len(builder.draft.units(Side.BLUE)) - 1
    builder.drag(builder.at(*builder.draft.blocks[key].centre), builder.at(25, 4.5))
    save(builder, "Keep")

    state = read_scenario(SCENARIOS.own()[0]).opening(1)
    wall = state.survey.castle.structure_at((13, 18))
    assert wall.slits and strength_of(state, wall) == 32 - 20
    archers = state.army(Side.BLUE)[-1]
    assert (state.level_of(archers), archers.block.ranks, archers.block.pose.heading) == (1, 2, 0)
    assert state.setup.objectives[0].name == "the bailey"
