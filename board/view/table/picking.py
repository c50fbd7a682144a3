"""Finding units by where they are drawn, which for those on a wall or a ladder is not where they stand."""

from board.engine.state import State, once_a_position
from board.table.geometry import Bounds, Point, bounds_meet, bounds_of, comes_within, gap
from board.view.table.elevation import elevation_of


class ShownBases:
    """Answers as the state's own index of bases does. Those who are raised come before any behind them."""

    def __init__(self, state: State) -> None:
        elevation, self._index = elevation_of(state), state.base_index
        shown = {name: elevation.shown(unit.block) for name, unit in state.units.items()}
        self._raised = {name: block for name, block in shown.items() if block is not state.units[name].block}

    def _raised_within(self, bounds: Bounds) -> list[str]:
        return [name for name, block in self._raised.items() if bounds_meet(block.extent, bounds)]

    def within(self, bounds: Bounds) -> list[str]:
        on_the_ground = (name for name in self._index.within(bounds) if name not in self._raised)
        return [*on_the_ground, *self._raised_within(bounds)]

    def nearest(self, point: Point, inches: float) -> str | None:
        gaps = [
            (0.0 if comes_within(outline, point, 0) else gap((point,), outline), name)
            for name in self._raised_within(bounds_of([point], inches))
            for outline in self._raised[name].outlines
        ]
        if gaps and min(gaps)[0] <= inches:
            return min(gaps)[1]
        name = self._index.nearest(point, inches)
        return None if name in self._raised else name


@once_a_position
def shown_bases(state: State) -> ShownBases:
    return ShownBases(state)
