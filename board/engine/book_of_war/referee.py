"""Book of War as the engine sees it: its phases, options and measurements."""

import math

from board.engine.book_of_war import attacking, cards, situation
from board.engine.book_of_war.attacking import LAPPING, Attacking
from board.engine.book_of_war.moving import Moving
from board.engine.book_of_war.shooting import eyes_of, longest_shot, why_no_shot
from board.engine.book_of_war.situation import SIGHT, Mark, as_troops, troops_of, weather_of
from board.engine.book_of_war.steadying import Morale, OwnMorale
from board.engine.engagements import engage, release
from board.engine.events import SetMarkers
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.referee import Card, Fire, Matchup, Option, Prospect, Referee, Who
from board.engine.setting_up import SetUp, choose_first
from board.engine.state import Marker, State, Unit
from board.table.block import Arc
from board.table.march import Pace
from board.table.scatter import scatter
from board.table.terrain import Ground, Terrain
from rules import words
from rules.book_of_war import attack, odds
from rules.book_of_war.attack import Body, Shot
from rules.book_of_war.numbers import EDITIONS, FAIR, NUMBERS, Weather
from rules.book_of_war.preparation import roll_terrain, roll_weather
from rules.book_of_war.troops import ROSTER
from rules.forecast import Forecast
from rules.procedure import carry_out_from
from rules.profiles import Profile


def _effect(weather: Weather) -> str:
    if weather.bad:
        return f"{weather.name}: slow going, and no shooting"
    return f"{weather.name}: {words.signed(weather.shooting)} to shoot" if weather.shooting else weather.name


class BookOfWar(Referee):
    name = "book-of-war"
    title = "Book of War (2011)"
    roster = ROSTER
    options = (
        Option("weather", "Weather", {"off": "Off", "on": "Roll for it", "rain": "Rain", "storm": "Storm"}),
        Option("extreme_range", "Extreme range", {"off": "Off", "on": "On"}),
    )
    questions = {LAPPING: "Ask before lapping round"}  # noqa: RUF012
    opening = tuple(SetUp(who, situation.barred) for who in Who)
    turn = tuple(
        phase for who in Who for phase in (Moving(who), Attacking(who), Morale(who.other), OwnMorale(who))
    )
    zone_depth = NUMBERS.zone_depth
    scale = NUMBERS.feet_per_inch, "feet"

    def open(self, play: Play) -> None:
        choice = play.state.setup.options["weather"]
        if choice != "off":
            weather = (
                play.run(roll_weather(EDITIONS[2011])) if choice == "on" else EDITIONS[2011].weather(choice)
            )
            play.tell(
                None,
                "The weather",
                SetMarkers((Marker(Mark.WEATHER, weather.name),)),
                outcome=_effect(weather),
            )
        choose_first(play)

    def settle(self, play: Play, unit: str) -> None:
        release(play, self.barred)
        if unit in play.state.units:
            engage(play, unit)

    def refreshed(self, unit: Unit) -> Unit:
        return situation.refreshed(unit)

    def barred(self, troop: Profile) -> frozenset[str]:
        return situation.barred(troop)

    def usual_files(self, troop: Profile, figures: int) -> int:
        """One rank for a handful; otherwise two, which can all shoot, up to a front that can still wheel."""
        return figures if figures <= 5 else max(min(math.ceil(figures / 2), 10), math.ceil(figures / 6))

    def random_terrain(self, width: float, height: float, seed: int) -> Terrain:
        kinds = carry_out_from(roll_terrain(width, height), seed)
        size = NUMBERS.piece_size, NUMBERS.piece_size
        return scatter(
            [Ground(kind) for kind in kinds], width, height, seed, piece_size=size, keep_clear=self.zone_depth
        )

    def pace(self, state: State, unit: Unit) -> Pace:
        return situation.pace_of(state, unit)

    def card(self, state: State, unit: Unit) -> Card:
        return cards.card(state, unit)

    def conditions(self, state: State) -> str:
        return _effect(weather_of(state)).capitalize() if state.marker(Mark.WEATHER) else ""

    def fire(self, state: State, unit: Unit) -> Fire | None:
        if unit.routed or why_no_shot(state, unit):
            return None
        inches = troops_of(state, unit).range
        return Fire(
            eyes_of(unit), NUMBERS.arc, tuple(sorted({inches / 2, inches, longest_shot(state, unit)})), SIGHT
        )

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        return list(attacking.targets(state, unit))

    def prospect(self, state: State, unit: Unit, target: Unit) -> Prospect:
        return attacking.prospect(state, unit, target)

    def odds(self, matchup: Matchup) -> Forecast:
        first, second = (
            Body(name, troop.name, as_troops(troop), figures)
            for name, (troop, figures) in (("first", matchup.attackers), ("second", matchup.defenders))
        )
        if matchup.range is None:
            strike = matchup.charge and second.troops.pikes and matchup.arc is Arc.FRONT
            return odds.forecast_in_line(first, second, rear=matchup.arc is Arc.REAR, strike=strike)
        if not first.troops.rate:
            raise Refusal(f"{first.name} have no missiles.")
        if matchup.range > first.troops.range:
            raise Refusal(f"{first.name} shoot only as far as {words.inches(first.troops.range)}.")
        blows = attack.volley(first, second, [Shot(matchup.range)] * first.figures, False, FAIR)
        return odds.forecast(f"{first.name} shoot at {second.name}", blows)
