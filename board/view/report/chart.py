"""The chart of both sides' strength, turn by turn."""

import io

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from board.review.record import BattleRecord
from board.table.sides import Side
from board.view import theme

LINES = {Side.RED: ("-", "o"), Side.BLUE: ("--", "s")}
"""So that the sides differ by more than colour."""


def strength_chart(record: BattleRecord) -> bytes:
    """The chart as SVG. It holds no user's text, since matplotlib would read `$` as mathematics."""
    with rc_context({"svg.hashsalt": "strength", "font.size": 11, "axes.edgecolor": "#b9ad98"}):
        figure = Figure(figsize=(8, 3.2), layout="constrained")
        axes = figure.subplots()
        turns = [turn.number for turn in record.turns]
        for side, (line, marker) in LINES.items():
            colour, points = f"#{bytes(theme.SIDES[side]).hex()}", record.strength(side)
            axes.plot(turns, points, line, marker=marker, color=colour, label=side.label, clip_on=False)
            axes.fill_between(turns, points, color=colour, alpha=0.07, linewidth=0)
        axes.set(xlabel="End of turn", ylabel="Points standing", xlim=(0, max(1, *turns)))
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e2d8c3")
        axes.legend(frameon=False, ncols=2, loc="lower left")
        file = io.BytesIO()
        figure.savefig(file, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
    return file.getvalue()
