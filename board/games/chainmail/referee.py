"""Chainmail as the engine sees it: its phases, options and measurements."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from board.engine.display import Badge, Card, FieldOfFire, PossibleAttack
from board.engine.events import SetClock
from board.engine.matchup import laid_out
from board.engine.movement.engagements import engage, release
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.referee import Matchup, Option, Referee
from board.engine.state import State, Unit
from board.games.chainmail import ground_costs
from board.games.chainmail.counters import Mark
from board.games.chainmail.mass import cards, matchups, troop_help
from board.games.chainmail.mass.commanders import appoint
from board.games.chainmail.mass.deployment import MassSetUpPhase
from board.games.chainmail.mass.formations import line_files
from board.games.chainmail.mass.measure.artillery import BALL, least_range, lobs, shot_forecast, why_silent
from board.games.chainmail.mass.measure.melee import melee_forecast, melee_of, waiting
from board.games.chainmail.mass.measure.volley import (
    front_eyes,
    looks,
    measure_volley,
    range_at,
    volley_prospect,
    why_no_shot,
)
from board.games.chainmail.mass.move_rules import CHARGING
from board.games.chainmail.mass.pass_through_fire import PASS_THROUGH
from board.games.chainmail.mass.resolve.melee import REFUSING
from board.games.chainmail.mass.retreat import FLEEING
from board.games.chainmail.phases import initiative
from board.games.chainmail.phases.fire import ArtilleryPhase, MissilePhase, aim_at, bow_targets, gun_targets
from board.games.chainmail.phases.initiative import InitiativePhase, change_weather, weather_words
from board.games.chainmail.phases.melee import JOINING, LAPPING, MassMovePhase, MeleePhase, check_melee
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import as_troops, troops_of
from board.table.march import Pace
from board.table.obstacles import Obstacles
from board.table.scatter import scatter
from board.table.sight import SightRules
from board.table.terrain import Ground, Terrain
from rules import words
from rules.chainmail.missiles import indirect_range
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.preparation import draw_terrain
from rules.chainmail.troops import ROSTER
from rules.forecast import Forecast
from rules.pools import Line
from rules.procedure import carry_out_from
from rules.profiles import Profile

LIGHT = Option("light", "Light", {"day": "Day", "dim": "Dim", "night": "Night"})


class Chainmail(Referee):
    name = "chainmail"
    title = "Chainmail"
    roster: ClassVar[Sequence[Profile]] = ROSTER
    options: ClassVar[Sequence[Option]] = (
        Option("men_per_figure", "A figure is", {"20": "20 men", "10": "10 men"}),
        Option("commanders", "Commanders", {"off": "Off", "on": "On"}),
        Option("historical", "Historical", {"off": "Off", "on": "With historical characteristics"}),
        Option("weather", "Weather", {"off": "Off", "on": "Roll for it", "summer": "Roll for it, in summer"}),
        Option("extra_dice", "Pike, impetus", {"figure": "A die per figure", "unit": "A die per unit"}),
    )
    questions: ClassVar[dict[str, str]] = {
        PASS_THROUGH: "Ask before pass-through fire",
        JOINING: "Ask before joining a melee",
        LAPPING: "Ask before lapping round",
        REFUSING: "Ask before refusing melee",
    }
    opening: ClassVar[Sequence[Phase]] = tuple(map(MassSetUpPhase, Who))
    turn: ClassVar[Sequence[Phase]] = (
        InitiativePhase(Who.FIRST),
        *(phase(who) for phase in (MassMovePhase, ArtilleryPhase, MissilePhase) for who in Who),
        MeleePhase(Who.FIRST),
    )
    zone_depth = NUMBERS.zone_depth
    scale = NUMBERS.yards_per_inch, "yards"
    table_size = NUMBERS.table_width, NUMBERS.table_depth

    def about(self, troop: Profile) -> list[Line]:
        return troop_help.about(as_troops(troop))

    def open(self, play: Play) -> None:
        change_weather(play)
        if play.state.setup.options["commanders"] == "on":
            appoint(play)
        if first := play.state.setup.first:
            play.change(SetClock(replace(play.state.clock, first=first)))

    def settle(self, play: Play, unit: str) -> None:
        release(play, self.barred)
        if settled := play.state.units.get(unit):
            settled = replace(settled, hits=min(settled.hits, settled.figures))
            play.put(settled if settled.routed else settled.cleared(FLEEING))
            engage(play, unit)

    def refreshed(self, unit: Unit) -> Unit:
        return initiative.refreshed(unit).cleared({Mark.UNLOADED, Mark.FIRED, Mark.SHIFTED, Mark.CHANGING})

    def barred(self, troop: Profile) -> frozenset[str]:
        return ground_costs.barred(troop)

    def usual_files(self, troop: Profile, figures: int) -> int:
        return min(figures, 2) if troop.crew else line_files(figures, troop.base_size)

    def random_terrain(self, width: float, height: float, seed: int) -> Terrain:
        kinds = carry_out_from(draw_terrain(), seed)
        return scatter(
            [Ground(kind) for kind in kinds],
            width,
            height,
            seed,
            piece_size=(NUMBERS.piece_length, NUMBERS.piece_breadth),
            keep_clear=self.zone_depth,
            river_breadth=NUMBERS.river_breadth,
        )

    def pace(self, state: State, unit: Unit) -> Pace:
        return ground_costs.pace_of(state, unit)

    def field(self, state: State, unit: Unit) -> Obstacles:
        return ground_costs.field_of(state, unit)

    def charge_pace(self, state: State, unit: Unit) -> Pace | None:
        return None if CHARGING.why_fixed(state, unit) else ground_costs.charge_pace(state, unit)

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        return cards.badges(state, unit)

    def card(self, state: State, unit: Unit) -> Card:
        return cards.card(state, unit)

    def conditions(self, state: State) -> str:
        return f"Weather: {weather_words(state)}" if state.marker(Mark.WEATHER) else ""

    def fire(self, state: State, unit: Unit) -> FieldOfFire | None:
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
        return FieldOfFire(eyes, NUMBERS.arc, (*(min(it, reach) for it in lofted), reach), ground_costs.SIGHT)

    def _looking_ahead(self, state: State, unit: Unit) -> bool:
        """While units move, what matters is whom they could shoot if they stood, even once reloaded."""
        phase = self.phase(state)
        return isinstance(phase, ChainmailMovePhase) and not phase.attacks_with(state, unit)

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        if state.foes(unit):
            return state.foes(unit) if waiting(state, melee_of(state, unit.id)) else []
        phase, patient = self.phase(state), self._looking_ahead(state, unit)
        guns = (
            gun_targets(state, unit, patient)
            if isinstance(phase, ChainmailMovePhase | ArtilleryPhase)
            else ()
        )
        return [
            *guns,
            *(
                bow_targets(state, unit, patient)
                if isinstance(phase, ChainmailMovePhase | MissilePhase)
                else ()
            ),
        ]

    def prospect(self, state: State, unit: Unit, target: Unit) -> PossibleAttack:
        if state.foes(unit):
            check_melee(state, unit, target)
            return PossibleAttack(melee_forecast(state, unit))
        patient = self._looking_ahead(state, unit)
        if not troops_of(state, unit).engine:
            return volley_prospect(measure_volley(state, unit, target, patient))
        laid = aim_at(state, unit, target, patient)
        forecast = shot_forecast(state, laid)
        assert forecast, "the best aim hits its target if it flies true"
        return PossibleAttack(forecast, (laid.line.point, laid.at), words.inches(laid.inches))

    def odds(self, matchup: Matchup) -> Forecast:
        return matchups.forecast(laid_out(self, matchup), matchup)
