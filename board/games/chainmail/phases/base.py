"""What Chainmail's phases share: the scale that they are played at, and the creatures' powers."""

from collections.abc import Iterable

from board.engine.display import Sighting
from board.engine.events import Swept
from board.engine.orders import Order, Refusal, Use
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.powers import PowerButton, Suggestion
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.arts import Art, PowerTiming, arts_of
from board.games.chainmail.fantasy.spells.casting import land_the_delayed
from board.games.chainmail.fantasy.spells.in_force import kept_by
from board.games.chainmail.scale import Scale
from board.table.geometry import Point


class ChainmailPhase(Phase):
    stages: frozenset[PowerTiming] = frozenset()
    """The timings of the powers that may be used in it."""

    def __init__(self, who: Who, scale: Scale) -> None:
        super().__init__(who)
        self.scale = scale

    def ready_powers(self, state: State, unit: Unit) -> list[tuple[Art, PowerButton]]:
        own = unit.side is self.side(state) and state.setup.has_creatures
        return [art for art in arts_of(state, unit, self.stages) if not art[1].why_not] if own else []

    def _art(self, state: State, use: Use) -> tuple[Unit, Art, PowerButton]:
        unit = self.own(state, use.unit)
        for art, power in arts_of(state, unit, self.stages):
            if power.key == use.power.partition("/")[0] and power.why_not:
                raise Refusal(power.why_not)
            if use.power in (dict(power.kinds) or [power.key]):
                points = [point for point in (use.at, use.to) if point]
                if (power.prompts and not use.at) or not all(
                    abs(number) < 1e4 for point in points for number in point
                ):
                    raise Refusal("It must be aimed at the table.")
                return unit, art, power
        raise Refusal(f"{unit.name} can't do that now.")

    def powers(self, state: State, unit: Unit) -> list[PowerButton]:
        """A throw comes first."""
        found = sorted(arts_of(state, unit, self.stages), key=lambda art: not isinstance(art[0], AreaAttack))
        return [power for _, power in found]

    def aiming(self, state: State, use: Use) -> Sighting | None:
        try:
            unit, art, _ = self._art(state, use)
            return art.aim(state, unit, use)
        except Refusal as refusal:
            start = state.units[use.unit].block.centre if use.unit in state.units else (0.0, 0.0)
            return Sighting(None, Swept(start, ()), "", str(refusal))

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        """A throw or a breath is aimed once its owner is chosen, if it has a target and costs no spell."""
        ready = (
            button
            for art, button in self.ready_powers(state, unit)
            if isinstance(art, AreaAttack) and not button.kinds and art.pressing(state, unit)
        )
        if (power := next(ready, None)) and not kept_by(state, unit):
            return self.aiming(state, Use(unit.id, power.key, point))
        return super().sighting(state, unit, point)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        return [
            suggestion for art, _ in self.ready_powers(state, unit) for suggestion in art.suggest(state, unit)
        ]

    def begin(self, play: Play) -> None:
        super().begin(play)
        if PowerTiming.MAGIC in self.stages:
            land_the_delayed(play, self.side(play.state))

    def obey(self, play: Play, order: Order) -> None:
        if not isinstance(order, Use):
            super().obey(play, order)
            return
        unit, art, power = self._art(play.state, order)
        if len(power.prompts) > 1 and order.to is None:
            raise Refusal("Show where it is to go.")
        art.aim(play.state, unit, order)
        art.use(play, unit, order)

    def has_pressing_power(self, state: State, unit: Unit) -> bool:
        return any(art.pressing(state, unit) for art, _ in self.ready_powers(state, unit))
