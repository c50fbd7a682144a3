"""Missile fire at 1:1."""

from collections.abc import Iterator, Sequence

import shapely

from board.engine.display import Action, FieldOfFire, PossibleAttack
from board.engine.orders import FightAll
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import ground_costs
from board.games.chainmail.man.measure.shot import (
    WALL,
    loose,
    measure,
    over_wall,
    shots_of,
    sight_range,
    why_no_shot,
)
from board.games.chainmail.man.morale import count_the_dead
from board.games.chainmail.man.queries import as_man, so_many
from board.games.chainmail.man.resolve.wounds import bury
from board.games.chainmail.mass.measure.volley import range_at
from board.games.chainmail.mass.resolve.losses import forget_hits
from board.games.chainmail.scale import Shooting
from board.table.geometry import Pose
from board.table.sides import Side
from rules import words
from rules.chainmail.numbers import NUMBERS as MASS
from rules.man import odds


class ManShooting(Shooting):
    prompt = "Click a man and then his target, or have them all shoot at will."

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return why_no_shot(state, unit)

    def targets(self, state: State, unit: Unit, patient: bool = False) -> Iterator[Unit]:
        return (state.units[aimed.shot.target.id] for aimed in shots_of(state, unit, patient))

    def shoot(self, play: Play, unit: Unit, target: Unit) -> None:
        loose(play, measure(play.state, unit, target))

    def actions(self, state: State, side: Side) -> list[Action]:
        if not any(any(shots_of(state, unit)) for unit in state.army(side)):
            return []
        return [
            Action(
                "Shoot at will",
                FightAll(),
                "Each man shoots at the nearest that he can hurt",
                "All can shoot",
            )
        ]

    def warning(self, state: State, waiting: Sequence[Unit]) -> str:
        return f"{so_many(state, len(waiting))} can still attack."

    def remove_the_dead(self, play: Play) -> None:
        bury(play)
        forget_hits(play, play.state.units)
        count_the_dead(play)

    def possible_attack(self, state: State, unit: Unit, target: Unit, patient: bool) -> PossibleAttack:
        shot, line = measure(state, unit, target, patient)
        band = shot.band["band"] if shot.band else ""
        inches = words.inches_against(shot.inches, *shot.band_limits)
        return PossibleAttack(odds.shot_forecast(shot), line, f"{inches}  {band} range")

    def field_of_fire(self, state: State, unit: Unit) -> FieldOfFire | None:
        if why_no_shot(state, unit, patient=True):
            return None
        man, eye = as_man(state.troop(unit)), Pose(*unit.block.centre, unit.block.pose.heading)
        eyes = tuple(
            eye.shifted(0, 0, turn)
            for turn in ((0, -90, MASS.arc - MASS.horse_left_arc) if man.mounted else (0,))
        )
        bands = sorted(
            {min(sight_range(state), range_at(state, unit), man.range * third / 3) for third in (1, 2, 3)}
        )
        at_wall = state.survey.area(WALL).dwithin(shapely.Point(eye.point), over_wall(state, unit))
        return FieldOfFire(
            eyes,
            MASS.arc,
            tuple(bands),
            ground_costs.SIGHT._replace(solid=ground_costs.SIGHT.solid | (frozenset() if at_wall else WALL)),
        )
