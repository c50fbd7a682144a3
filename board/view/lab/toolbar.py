"""The row of choices above the table: which types, and in what conditions."""

from collections.abc import Callable

from pygame import Rect

from board.lab.duels.conditions import GROUNDS, OPEN, Conditions, terrain_times
from board.lab.duels.live_duels import LiveDuels
from board.lab.duels.live_table import LiveTable
from board.view import theme
from board.view.pen import Pen
from board.view.widgets.arrows import chooser

BUDGETS = ((20, 100), (50, 100), (50, 200), (100, 200), (100, 500), (200, 500))
TERRAIN = {"Twice as much": 2, "Four times as much": 4, "All open": 0}


def _choices(live_table: LiveDuels) -> dict[str, dict[str, Conditions]]:
    """For each control, the conditions as they would be at each of its settings."""
    now, usual = live_table.conditions, Conditions.usual(live_table.troop_set.year)
    return {
        "Budget": {"{}–{} points".format(*budget): now._replace(budget=budget) for budget in BUDGETS},
        "Terrain": {
            "As usual": now._replace(ground=usual.ground),
            **{label: now.with_terrain(terrain_times(factor)) for label, factor in TERRAIN.items()},
            **{f"All {ground}": now.on(ground) for ground in GROUNDS if ground != OPEN},
        },
        "Weather": {
            "Rolled": now._replace(weather=usual.weather),
            **{weather.capitalize(): now.under(weather) for weather in usual.weather},
        },
        "Pikes flanked": {f"{10 * number}%": now._replace(flank_chance=number / 10) for number in range(11)},
    }


def draw_toolbar(pen: Pen, area: Rect, live_table: LiveTable, regroup: Callable[[str], object]) -> None:
    cells = iter(pen.columns(Rect(area.x, area.bottom - pen.px(34), area.width, pen.px(34)), 5, gap=12))

    def labelled(name: str) -> Rect:
        cell = next(cells)
        pen.text(name, theme.SMALL, theme.MUTED, bottomleft=(cell.x + pen.px(2), cell.y))
        return cell

    chooser(
        pen,
        labelled("Types"),
        "Types",
        {group: group for group in live_table.groups()},
        live_table.group,
        regroup,
    )
    if isinstance(live_table, LiveDuels):
        for name, choices in _choices(live_table).items():
            chooser(pen, labelled(name), name, choices, live_table.conditions, live_table.set_conditions)
