"""Missile fire in a mass battle."""

from collections.abc import Iterator, Sequence

from board.engine.display import Action, FieldOfFire, PossibleAttack
from board.engine.orders import FightAll
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import ground_costs
from board.games.chainmail.mass.measure.artillery import BALL, least_range, lobs, shot_forecast, why_silent
from board.games.chainmail.mass.measure.volley import (
    front_eyes,
    looks,
    loose,
    measure_volley,
    range_at,
    volley_at,
    volley_prospect,
    why_no_shot,
)
from board.games.chainmail.mass.resolve.artillery import aim_at
from board.games.chainmail.mass.resolve.losses import aftermath, settle_fire
from board.games.chainmail.queries import nearest_enemies, troops_of
from board.games.chainmail.scale import Shooting
from board.table.sides import Side
from board.table.sight import SightRules
from rules import words
from rules.chainmail.missiles import indirect_range
from rules.chainmail.numbers import NUMBERS


class MassShooting(Shooting):
    prompt = "Click a unit, then its target.  Tab: next unit"

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return why_no_shot(state, unit)

    def targets(self, state: State, unit: Unit, patient: bool = False) -> Iterator[Unit]:
        if not why_no_shot(state, unit, patient):
            yield from (
                enemy for enemy in nearest_enemies(state, unit) if volley_at(state, unit, enemy, patient)
            )

    def shoot(self, play: Play, unit: Unit, target: Unit) -> None:
        loose(play, measure_volley(play.state, unit, target))

    def actions(self, state: State, side: Side) -> list[Action]:
        return [Action("Shoot at will", FightAll(), "Every shot that is left goes at the nearest target")]

    def warning(self, state: State, waiting: Sequence[Unit]) -> str:
        verb = "act" if state.setup.has_creatures else "shoot"
        return f"{words.listed([unit.name for unit in waiting])} can still {verb}."

    def remove_the_dead(self, play: Play) -> None:
        settle_fire(play, list(play.state.units), aloud=True)
        aftermath(play)

    def possible_attack(self, state: State, unit: Unit, target: Unit, patient: bool) -> PossibleAttack:
        if not troops_of(state, unit).engine:
            return volley_prospect(measure_volley(state, unit, target, patient))
        aimed = aim_at(state, unit, target, patient)
        forecast = shot_forecast(state, aimed)
        assert forecast, "the best aim hits its target if it flies true"
        return PossibleAttack(forecast, (aimed.line.point, aimed.at), words.inches(aimed.inches))

    def field_of_fire(self, state: State, unit: Unit) -> FieldOfFire | None:
        troops = troops_of(state, unit)
        if troops.engine and not why_silent(state, unit, patient=True):
            least, most = least_range(unit, troops.engine), troops.engine.range_max
            seen = SightRules(frozenset(), 0, frozenset(), hills=False) if lobs(unit, troops.engine) else BALL
            return FieldOfFire((unit.block.pose,), NUMBERS.arc, (most,), seen, least)
        if not troops.missile or why_no_shot(state, unit, patient=True):
            return None
        eyes = tuple(look for eye in front_eyes(unit) for look in looks(state, unit, eye))
        reach = range_at(state, unit)
        lofted = [indirect_range(troops)] if troops.missile.kind == "bow" else []
        return FieldOfFire(
            eyes, NUMBERS.arc, (*(min(inches, reach) for inches in lofted), reach), ground_costs.SIGHT
        )
