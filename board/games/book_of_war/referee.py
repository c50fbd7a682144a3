"""Book of War as the engine sees it: its phases, options and measurements, in each edition."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from board.engine.display import Action, Badge, Card, FieldOfFire, PossibleAttack
from board.engine.events import SetMarkers
from board.engine.matchup import laid_out
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.referee import Extra, Matchup, Option, Referee, Wounds
from board.engine.setting_up import SetUpPhase, choose_first
from board.engine.state import State, Unit
from board.games.book_of_war import cards, counters, hiding, matchups, queries
from board.games.book_of_war.guide import BookOfWarGuide
from board.games.book_of_war.measure.volley import eyes_of, longest_shot, why_no_shot
from board.games.book_of_war.phases import attack
from board.games.book_of_war.phases.attack import BREATHING, LAPPING, AttackPhase
from board.games.book_of_war.phases.morale import MoralePhase, OwnMoralePhase
from board.games.book_of_war.phases.move import FLY, BookOfWarMovePhase
from board.games.book_of_war.phases.split_move import SplitMovePhase
from board.games.book_of_war.powers import leaders
from board.games.book_of_war.powers.battering import LEAST_DAMAGE
from board.games.book_of_war.powers.leaders import Join, Leave
from board.games.book_of_war.powers.spells import all_round
from board.games.book_of_war.queries import (
    SIGHT,
    as_troops,
    members,
    troops_of,
    weather_of,
    weather_words,
)
from board.table.pace import Pace
from board.table.scatter import scatter
from board.table.terrain import Ground, Terrain
from rules.book_of_war import modifiers
from rules.book_of_war.numbers import EDITIONS, NUMBERS, Edition
from rules.book_of_war.preparation import roll_terrain, roll_weather
from rules.book_of_war.troops import ROSTERS, BookOfWarTroop
from rules.forecast import Forecast
from rules.pools import Line
from rules.procedure import carry_out_from
from rules.profiles import Profile

EXTREME_RANGE = Option("extreme_range", "Extreme range", {"off": "Off", "on": "On"})


class BookOfWarSetUpPhase(SetUpPhase):
    usable_powers = Join(), Leave()

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        """A solo can turn, but has no files."""
        actions = super().unit_actions(state, unit)
        return actions[:3] if troops_of(state, unit).solo else actions

    def advice(self, state: State, unit: Unit) -> list[Action]:
        return []


class BookOfWar(Referee):
    name = "book-of-war"
    counters = counters.DECLARED
    title = "Book of War (2011)"
    edition: ClassVar[Edition] = EDITIONS[2011]
    roster = ROSTERS[2011]
    options = (
        Option(
            "weather",
            "Weather",
            {"off": "Off", "on": "Roll for it", "sunny": "Sunny", "rain": "Rain", "storm": "Storm"},
        ),
        EXTREME_RANGE,
    )
    questions = {LAPPING: "Ask before lapping round", BREATHING: "Ask before a dragon breathes"}  # noqa: RUF012
    opening = tuple(BookOfWarSetUpPhase(who, queries.barred) for who in Who)
    turn = tuple(
        phase
        for who in Who
        for phase in (
            BookOfWarMovePhase(who),
            AttackPhase(who),
            SplitMovePhase(who),
            MoralePhase(who.other),
            OwnMoralePhase(who),
        )
    )
    guide = BookOfWarGuide()
    zone_depth = NUMBERS.zone_depth
    inch_stands_for = NUMBERS.feet_per_inch, "feet"

    def open(self, play: Play) -> None:
        leaders.embed_listed(play)
        choice = play.state.setup.options["weather"]
        if choice != "off":
            weather = play.run(roll_weather(self.edition)) if choice == "on" else self.edition.weather(choice)
            markers = counters.WEATHER.write(weather.name)
            play.tell(None, "The weather", SetMarkers(markers), outcome=weather_words(weather))
        choose_first(play)

    def after_order(self, play: Play, before: State) -> None:
        hiding.after_order(play)

    def receive(self, play: Play, units: Sequence[Unit]) -> None:
        leaders.embed_listed(play)

    def kill(self, play: Play, unit: Unit, figures: int, headline: str) -> None:
        super().kill(play, unit, figures, headline)
        if unit.id not in play.state.units:
            leaders.stand_alone(play, unit)

    def batters(self, state: State, unit: Unit) -> bool:
        return troops_of(state, unit).damage >= LEAST_DAMAGE

    def unmask(self, play: Play, unit: Unit) -> None:
        hiding.give_away(play, unit.id, "found by the enemy")

    def settle(self, play: Play, unit: str) -> None:
        if (host := play.state.units.get(unit)) and host.routed and host.leader:
            play.put(replace(host, leader=None))
            leaders.stand_alone(play, host)
        super().settle(play, unit)

    def wounds(self, state: State, unit: Unit) -> Wounds:
        return Wounds(unit.hits, troops_of(state, unit).health - 1)

    @cached_property
    def leaders(self) -> dict[str, BookOfWarTroop]:
        """The roster's solos, by the words with which an army list embeds each."""
        return {f"led by {troop.name}": troop for troop in ROSTERS[self.edition.year] if troop.solo}

    def extras(self, troop: Profile) -> list[Extra]:
        if troop.alone:
            return []
        return [Extra(word, "Leader", f"{solo.cost:g} points") for word, solo in self.leaders.items()]

    def equipped(self, troop: Profile, extras: Sequence[str]) -> Profile:
        return as_troops(troop).led_by(self.leaders[extras[0]]) if extras else troop

    def weathers(self) -> dict[str, str]:
        return {weather.name: weather_words(weather).capitalize() for weather in self.edition.weathers}

    def set_weather(self, play: Play, weather: str) -> None:
        play.set(counters.WEATHER, weather)

    def refreshed(self, unit: Unit) -> Unit:
        return queries.refreshed(unit)

    def barred(self, troop: Profile) -> frozenset[str]:
        return queries.barred(troop)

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
        return queries.pace_of(state, unit)

    def flying_reach(self, state: State, unit: Unit) -> float:
        return FLY.reach(state, unit) if queries.flies(state, unit) else 0.0

    def card(self, state: State, unit: Unit) -> Card:
        return cards.card(state, unit)

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        leader = [Badge("led", state.troop(unit.leader).icon)] if unit.leader else []
        return super().badges(state, unit) + leader

    def about(self, troop: Profile) -> list[Line]:
        return cards.about(as_troops(troop))

    def rainfall(self, state: State) -> int:
        weather = weather_of(state)
        return 2 if weather.stops_shooting else int(weather.wet)

    def conditions(self, state: State) -> str:
        return weather_words(weather_of(state)).capitalize() if state.has(counters.WEATHER) else ""

    def can_hurt(self, state: State, unit: Unit, enemy: Unit) -> bool:
        """Whether a unit could hurt an enemy from some side, with some weapon that it has."""
        target, weather = troops_of(state, enemy), weather_of(state)
        return any(
            modifiers.could_hurt(troops_of(state, member), target, weather) for member in members(unit)
        )

    def fire(self, state: State, unit: Unit) -> FieldOfFire | None:
        if unit.routed:
            return None
        if member := next((other for other in members(unit) if not why_no_shot(state, unit, other)), None):
            inches = troops_of(state, member).range
            bands = sorted({inches / 2, inches, longest_shot(state, member)})
            return FieldOfFire(eyes_of(state, unit, member), NUMBERS.arc, tuple(bands), SIGHT)
        if (magic := attack.magic_of(state, unit)) and not magic.why_not(state, unit, unit):
            return FieldOfFire(all_round(unit), 90, magic.bands, SIGHT)
        return None

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        return list(attack.targets(state, unit))

    def has_target(self, state: State, unit: Unit) -> bool:
        return any(attack.targets(state, unit))

    def prospect(self, state: State, unit: Unit, target: Unit) -> PossibleAttack:
        return attack.prospect(state, unit, target)

    def odds(self, matchup: Matchup) -> Forecast:
        return matchups.forecast(laid_out(self, matchup), matchup)


class BookOfWar2023(BookOfWar):
    name = "book-of-war-2023"
    title = "Book of War (2023)"
    edition = EDITIONS[2023]
    roster = ROSTERS[2023]
    options = (
        Option(
            "weather",
            "Weather",
            {"on": "Roll for it", "off": "Off", "sunny": "Sunny", "cloudy": "Cloudy", "rain": "Rain"},
        ),
        EXTREME_RANGE,
    )
