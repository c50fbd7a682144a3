"""What Chainmail's phases share: the scale that they are played at, and the creatures' powers."""

from board.engine.display import Sighting
from board.engine.orders import Use
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.powers import PowerButton
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.spells.casting import land_the_delayed
from board.games.chainmail.fantasy.spells.in_force import kept_by
from board.games.chainmail.powers import ChainmailPower, PowerTiming
from board.games.chainmail.scale import Scale
from board.games.chainmail.siege.mines import spring_mines
from board.table.geometry import Point


class ChainmailPhase(Phase):
    timings: frozenset[PowerTiming] = frozenset()
    """The timings of the powers that may be used in it."""

    def __init__(self, who: Who, scale: Scale) -> None:
        super().__init__(who)
        self.scale = scale

    def powers_of(self, state: State, unit: Unit) -> list[ChainmailPower]:
        return hooks.powers_of(state, unit, self.timings)

    def powers(self, state: State, unit: Unit) -> list[PowerButton]:
        """A throw comes first."""
        offered = sorted(
            self.offered_powers(state, unit), key=lambda pair: not isinstance(pair[0], AreaAttack)
        )
        return [button for _, button in offered]

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        """A throw or a breath is aimed once its owner is chosen, if it has a target and costs no spell."""
        for power, button in self.ready_powers(state, unit):
            aimed_at_once = isinstance(power, AreaAttack) and not button.kinds and power.in_range(state, unit)
            if aimed_at_once and not kept_by(state, unit):
                return self.aiming(state, Use(unit.id, button.key, point))
        return super().sighting(state, unit, point)

    def begin(self, play: Play) -> None:
        super().begin(play)
        if PowerTiming.MAGIC in self.timings:
            if self.who is Who.FIRST:
                spring_mines(play)
            land_the_delayed(play, self.side(play.state))

    def has_power_to_use(self, state: State, unit: Unit) -> bool:
        """Whether a unit has a power that the phase should wait for."""
        ready = (power for power, _ in self.ready_powers(state, unit))
        return any(isinstance(power, ChainmailPower) and power.holds_up_phase(state, unit) for power in ready)
