"""Man-to-man Chainmail as the engine sees it: its phases, options and measurements."""

from collections.abc import Sequence
from typing import ClassVar

import shapely
from msgspec.structs import replace

from board.engine.display import Badge, Card, FieldOfFire, PossibleAttack
from board.engine.events import Put, SetClock
from board.engine.matchup import laid_out
from board.engine.orders import Refusal
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.referee import Matchup, Option, Referee
from board.engine.setting_up import SetUpPhase
from board.engine.state import State, Unit
from board.games.chainmail import ground_costs
from board.games.chainmail.counters import Mark
from board.games.chainmail.man import cards, matchups, queries, troop_help
from board.games.chainmail.man.measure.pairing import engage, part
from board.games.chainmail.man.measure.shot import (
    WALL,
    ManMissilePhase,
    measure,
    over_wall,
    shots_of,
    sight_range,
    why_no_shot,
)
from board.games.chainmail.man.morale import call_the_roll
from board.games.chainmail.man.queries import Sign, as_man, gear_of, in_reach, is_monstrous, system_of
from board.games.chainmail.man.resolve.melee import ManMeleePhase, outlook_for
from board.games.chainmail.man.resolve.melee_choices import OPPONENT, PARRY, RIDERS
from board.games.chainmail.man.resolve.move import ManMovePhase, as_paired
from board.games.chainmail.man.walking import may_charge
from board.games.chainmail.mass.measure.volley import range_at
from board.games.chainmail.mass.pass_through_fire import PASS_THROUGH
from board.games.chainmail.phases import initiative
from board.games.chainmail.referee import LIGHT, Chainmail
from board.table.geometry import Pose
from board.table.march import Pace
from board.table.parapets import with_parapets
from board.table.sides import Side
from board.table.terrain import Terrain
from rules import words
from rules.chainmail.numbers import NUMBERS as MASS
from rules.forecast import Forecast
from rules.man import odds
from rules.man.strokes import System, life_of
from rules.man.tables import SUITS
from rules.pools import Line
from rules.profiles import Profile


class ManInitiativePhase(Phase):
    name = "Initiative"

    def begin(self, play: Play) -> None:
        initiative.change_weather(play)
        initiative.contest(play)


class ManToMan(Referee):
    name = "chainmail-man"
    title = "Chainmail man-to-man"
    roster: ClassVar[Sequence[Profile]] = ()
    singly = True
    also_plays = (Chainmail.name,)
    options: ClassVar[Sequence[Option]] = (
        Option(
            "man_combat",
            "Combat",
            {
                "table": "The book's table",
                "d20": "d20 (original D&D)",
                "class-dice": "Class dice (house rule)",
            },
        ),
        Option(
            "man_morale",
            "Morale",
            {"army_third": "At a third of the army", "by_unit": "By group", "off": "Off"},
        ),
        Option("man_rounds_per_turn", "Rounds", {"1": "One a turn", "until_decided": "Until it is decided"}),
        Option(
            "later_first_blow",
            "Later first blow",
            {"lower": "The quicker weapon", "higher": "The longer weapon"},
        ),
        Option(
            "parry_break", "Parry breaks", {"exact": "On the exact score", "any_saved": "Whenever it saves"}
        ),
        LIGHT,
        Option("weather", "Weather", {"off": "Off", "on": "Roll for it"}),
    )
    questions: ClassVar[dict[str, str]] = {
        PARRY: "Ask about parrying",
        RIDERS: "Ask how to attack riders",
        OPPONENT: "Ask whom to fight back",
        PASS_THROUGH: Chainmail.questions[PASS_THROUGH],
    }
    opening: ClassVar[Sequence[Phase]] = tuple(SetUpPhase(who, queries.barred) for who in Who)
    turn: ClassVar[Sequence[Phase]] = (
        ManInitiativePhase(Who.FIRST),
        *(phase(who) for phase in (ManMovePhase, ManMissilePhase) for who in Who),
        ManMeleePhase(Who.FIRST),
    )
    zone_depth = MASS.zone_depth
    scale = MASS.yards_per_inch, "yards"

    def prepared(self, terrain: Terrain) -> Terrain:
        return with_parapets(terrain)

    def remarks(self, troops: Sequence[Profile]) -> list[str]:
        gears = [as_man(troop).gear for troop in troops if not troop.family]
        best = max((gear.suit for gear in gears), key=list(SUITS).index, default="")
        lesser = any(gear.leader and gear.suit != best for gear in gears)
        return [f"A leader should wear the best armor that his army has, which is {best}."] * lesser

    def about(self, troop: Profile) -> list[Line]:
        return troop_help.about(as_man(troop))

    def open(self, play: Play) -> None:
        initiative.change_weather(play)
        call_the_roll(play)
        for side in Side:
            men, system = play.state.army(side), system_of(play.state)
            play.put(
                *(
                    man.stamped(Mark.LIFE, as_man(play.state.troop(man)).hits_to_kill)
                    for man in men
                    if is_monstrous(play.state, man)
                )
            )
            men = [man for man in men if not is_monstrous(play.state, man)]
            lives = [play.run(life_of(man.id, gear_of(play.state, man), system, man.name)) for man in men]
            hale = [Put(man.stamped(Mark.LIFE, life)) for man, life in zip(men, lives, strict=True)]
            if system is System.D20 and men:
                play.tell(side, f"{side.label}'s men roll hit points", *hale, outcome=f"{sum(lives)} in all")
            elif system is System.CLASS_DICE:
                play.change(*hale)
        if first := play.state.setup.first:
            play.change(SetClock(replace(play.state.clock, first=first)))

    def settle(self, play: Play, unit: str) -> None:
        part(play)
        if unit in play.state.units and not play.state.foes(play[unit]):
            engage(play, unit)

    def refreshed(self, unit: Unit) -> Unit:
        return initiative.refreshed(unit).cleared({Mark.UNLOADED, Sign.STUNNED, Sign.RALLYING})

    def barred(self, troop: Profile) -> frozenset[str]:
        return queries.barred(troop)

    def usual_files(self, troop: Profile, figures: int) -> int:
        return min(figures, 10)

    def random_terrain(self, width: float, height: float, seed: int) -> Terrain:
        return Chainmail().random_terrain(width, height, seed)

    def pace(self, state: State, unit: Unit) -> Pace:
        return ground_costs.pace_of(state, unit)

    def charge_pace(self, state: State, unit: Unit) -> Pace | None:
        return ground_costs.charge_pace(state, unit) if may_charge(state, unit) else None

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        return cards.badges(state, unit)

    def card(self, state: State, unit: Unit) -> Card:
        return cards.card(state, unit)

    def darkness(self, state: State) -> int:
        return int(state.setup.options["light"] == "night")

    def conditions(self, state: State) -> str:
        night = [f"Night: sight is {words.inches(sight_range(state))}"] * (sight_range(state) < 1e4)
        return "; ".join(
            night + [f"Weather: {initiative.weather_words(state)}"] * bool(state.marker(Mark.WEATHER))
        )

    def fire(self, state: State, unit: Unit) -> FieldOfFire | None:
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

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        phase = self.phase(state)
        if isinstance(phase, ManMeleePhase) or state.foes(unit):
            return state.foes(unit)
        patient = isinstance(phase, ManMovePhase) and not phase.attacks_with(state, unit)
        return [state.units[aimed.shot.target.id] for aimed in shots_of(state, unit, patient)]

    def prospect(self, state: State, unit: Unit, target: Unit) -> PossibleAttack:
        phase = self.phase(state)
        if in_reach(state, unit):
            paired = state if isinstance(phase, ManMeleePhase) else as_paired(state)
            if forecast := outlook_for(paired, unit.id):
                return PossibleAttack(forecast)
            raise Refusal(f"{unit.name} has no fight waiting this turn.")
        shot, line = measure(
            state, unit, target, isinstance(phase, ManMovePhase) and not phase.attacks_with(state, unit)
        )
        band = shot.band["band"] if shot.band else ""
        inches = words.inches_against(shot.inches, *shot.band_limits)
        return PossibleAttack(odds.shot_forecast(shot), line, f"{inches}  {band} range")

    def odds(self, matchup: Matchup) -> Forecast:
        return matchups.forecast(laid_out(self, matchup), matchup)
