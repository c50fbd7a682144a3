"""A win table and a price curve as PNG files."""

import io
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.text import Text

from board.files.text import write_atomically
from board.lab.duels.price import PriceSearch
from board.lab.duels.table import WinTable
from board.view.lab.colours import LOSING, WINNING, ink, shade
from board.view.theme import Colour
from board.view.typefaces import text_runs

AS_TYPED = rc_context({"text.parse_math": False})
CELL_INCHES = 0.42
WIDEST_INCHES = 15
LEAST_LETTERED = 0.2


def _rgb(colour: Colour) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255


def _add_fallback_fonts(labels: Iterable[Text]) -> None:
    """For the names in scripts that matplotlib's own font lacks."""
    for label in labels:
        if fonts := sorted({run.fallback for run in text_runs(label.get_text()) if run.fallback}):
            label.set_fontfamily([*label.get_fontfamily(), *map(_font_family, fonts)])


@cache
def _font_family(font: Path) -> str:
    """Registers a font for plain and bold text alike, and returns its name."""
    for weight in 400, 700:
        fontManager.ttflist.append(FontEntry(str(font), name=font.stem, weight=weight, size="scalable"))
    return font.stem


def _save(path: Path, figure: Figure) -> None:
    _add_fallback_fonts(figure.findobj(Text))
    data = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that no font has
        figure.savefig(data, format="png", dpi=120, bbox_inches="tight", pad_inches=0.25)
    write_atomically(path, data.getvalue())


@AS_TYPED
def save_heat_map(path: Path, table: WinTable, costs: Mapping[str, float], title: str, method: str) -> None:
    rows, columns, dominated = table.rows, table.columns, dict(table.dominated())
    cell = min(CELL_INCHES, WIDEST_INCHES / max(len(rows), len(columns)))
    width, height, size = cell * len(columns), cell * len(rows), min(9.5, cell * 30)
    figure = Figure((width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    picture = np.ones((len(rows), len(columns), 3))
    for y, x in np.ndindex(len(rows), len(columns)):
        if (record := table.record(rows[y], columns[x])).games:
            rate = record.win_rate
            picture[y, x] = _rgb(shade(rate))
            if cell >= LEAST_LETTERED:
                axes.text(
                    x, y, f"{100 * rate:.0f}", ha="center", va="center", size=size, color=_rgb(ink(rate))
                )
    axes.pcolormesh(
        *(np.arange(len(names) + 1) - 0.5 for names in (columns, rows)), picture, edgecolors="white"
    )
    axes.invert_yaxis()
    axes.set_xticks(range(len(columns)), columns, rotation=45, ha="right", rotation_mode="anchor", size=size)
    axes.set_yticks(
        range(len(rows)),
        [f"{row}{' †' if row in dominated else ''} ({costs[row]:g})" for row in rows],
        size=size,
    )
    totals = axes.secondary_yaxis("right")
    totals.set_yticks(range(len(rows)), [f"{table.wins(row)} won" for row in rows], size=size)
    for each in axes, totals:
        each.tick_params(length=0)
        each.spines[:].set_visible(False)
    note = f"{method}\nRight to within {100 * table.margin:.1f} points."
    if dominated:
        note += " † is dominated."
    axes.set_title(note, loc="left", size=9, color="dimgray")
    figure.text(0, 1 + 0.5 / height, f"{title}: how often each row beats each column", size=13, weight="bold")
    scale = ScalarMappable(
        Normalize(0, 100), ListedColormap([_rgb(shade(number / 100)) for number in range(101)])
    )
    tall = min(3.0, max(1.2, height)) / height
    figure.colorbar(scale, figure.add_axes((1 + 0.8 / width, 1 - tall, 0.16 / width, tall)), format="%d%%")
    _save(path, figure)


@AS_TYPED
def save_curve(path: Path, price_search: PriceSearch, method: str) -> None:
    prices, troops = sorted(price_search.curve), price_search.troops
    rates = [100 * price_search.curve[price].win_rate for price in prices]
    figure = Figure((7, 4.2))
    axes = figure.add_subplot(xlabel="Points a figure", ylabel="Percent of duels won", ylim=(0, 100))
    axes.axhline(50, color="gray", linewidth=0.8)
    margins = [100 * price_search.curve[price].margin for price in prices]
    axes.errorbar(prices, rates, margins, marker="o", markersize=4, color=_rgb(WINNING))
    axes.axvline(price_search.price, color=_rgb(LOSING), label=f"Fair: {price_search.price:g}")
    axes.axvline(troops.cost, color="dimgray", linestyle=":", label=f"Listed: {troops.cost:g}")
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(method, size=9, color="dimgray")
    figure.suptitle(troops.name, weight="bold")
    _save(path, figure)
