"""What is measured on a position is kept for that position alone."""

from msgspec.structs import replace

from board.engine.events import Put, changed
from board.engine.state import once_a_position
from board.engine.visibility import view_of
from board.table.sides import Side
from tests.table_kit import battle, unit


@once_a_position
def company(state, _):
    return len(state.units)


@once_a_position
def strength(_, unit):
    return unit.figures


def table():
    return battle([unit("8 Archers", 24, 40)], [unit("6 Pikemen", 24, 8, 180)]).state


def test_a_unit_that_has_changed_or_is_only_supposed_is_measured_afresh():
    state = table()
    archers = state.units["red-1"]
    fewer = archers.on(archers.block.reduced(3))
    assert [strength(state, shooters) for shooters in (archers, fewer, archers)] == [8, 5, 8]
    assert strength(changed(state, [Put(fewer)]), fewer) == 5


def test_an_answer_that_knows_of_a_hidden_unit_does_not_reach_the_enemys_view():
    state = table()
    state = changed(state, [Put(replace(state.units["blue-1"], hidden=True))])
    archers = state.units["red-1"]
    assert [
        company(other, archers) for other in (state, view_of(state, Side.RED), view_of(state, Side.BLUE))
    ] == [
        2,
        1,
        2,
    ]
