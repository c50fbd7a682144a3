"""Chainmail as a mass battle, in which a figure is ten or twenty men."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from board.engine.display import Badge, Card
from board.engine.movement import engagements
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.referee import Matchup, Option
from board.engine.state import State, Unit
from board.games.chainmail import counters, ground_costs
from board.games.chainmail.fantasy.options import GROUP, LIGHT, OPTIONS
from board.games.chainmail.mass import cards, matchups, troop_help
from board.games.chainmail.mass.baggage import has_baggage, loot_baggage, pitch_camps
from board.games.chainmail.mass.commanders import appoint
from board.games.chainmail.mass.deployment import MassSetUpPhase
from board.games.chainmail.mass.fighting import MassFighting
from board.games.chainmail.mass.formations import line_files
from board.games.chainmail.mass.guide import MassGuide
from board.games.chainmail.mass.joining import JOINING, LAPPING
from board.games.chainmail.mass.move_rules import CHARGING
from board.games.chainmail.mass.movement import MassMovement
from board.games.chainmail.mass.obedience import roll_obedience
from board.games.chainmail.mass.pass_through_fire import PASS_THROUGH
from board.games.chainmail.mass.resolve import losses
from board.games.chainmail.mass.resolve.melee import REFUSING
from board.games.chainmail.mass.retreat import FLEEING, roll_to_rally
from board.games.chainmail.mass.shooting import MassShooting
from board.games.chainmail.queries import as_troops, body_of, refreshed
from board.games.chainmail.scale import Scale
from board.games.chainmail.written.option import TURN_SEQUENCE
from board.table.sides import Side
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS as MASS_NUMBERS
from rules.chainmail.troops import ROSTER, ChainmailTroop
from rules.fantasy import creatures
from rules.fantasy.tables import NUMBERS
from rules.forecast import Forecast
from rules.pools import Line
from rules.profiles import Profile


class MassScale(Scale):
    name = "chainmail"
    title = "Chainmail"
    roster = (*ROSTER, *creatures.ROSTER)
    options = (
        TURN_SEQUENCE,
        Option("men_per_figure", "A figure is", {"20": "20 men", "10": "10 men"}),
        Option("commanders", "Commanders", {"off": "Off", "on": "On"}),
        Option("historical", "Historical", {"off": "Off", "on": "With historical characteristics"}),
        Option("weather", "Weather", {"off": "Off", "on": "Roll for it", "summer": "Roll for it, in summer"}),
        Option("extra_dice", "Pike, impetus", {"figure": "A die per figure", "unit": "A die per unit"}),
        Option("prisoners", "Prisoners", {"off": "Off", "on": "Taken when a side falls back"}),
        Option("baggage", "Baggage", {"off": "Off", "on": "A secret path to each camp"}),
        LIGHT._replace(group=GROUP),
        *OPTIONS,
    )
    questions: ClassVar[Mapping[str, str]] = {
        PASS_THROUGH: "Ask before pass-through fire",
        JOINING: "Ask before joining a melee",
        LAPPING: "Ask before lapping round",
        REFUSING: "Ask before refusing melee",
    }
    table_size = MASS_NUMBERS.table_width, MASS_NUMBERS.table_depth
    guide = MassGuide()
    has_artillery = True
    beside = NUMBERS.with_unit
    movement = MassMovement()
    shooting = MassShooting()
    fighting = MassFighting()

    def set_up_phase(self, who: Who) -> Phase:
        return MassSetUpPhase(who)

    def open_battle(self, play: Play) -> None:
        if play.state.setup.options["commanders"] == "on":
            for side in Side:
                appoint(play, side)
        if has_baggage(play.state.setup):
            pitch_camps(play)

    def receive(self, play: Play, units: Sequence[Unit]) -> None:
        if play.state.get(counters.LEADERLESS.of(units[0].side)):
            appoint(play, units[0].side)

    def open_turn(self, play: Play) -> None:
        roll_to_rally(play)
        roll_obedience(play)
        loot_baggage(play)
        losses.aftermath(play)

    def about(self, troop: Profile) -> list[Line]:
        return troop_help.about(as_troops(troop))

    def settle(self, play: Play, unit: str) -> None:
        self.part(play)
        if settled := play.state.units.get(unit):
            settled = replace(settled, hits=min(settled.hits, settled.figures))
            play.put(settled if settled.routed else settled.without(*FLEEING))
            self.engage(play, unit)

    def refreshed(self, unit: Unit) -> Unit:
        return refreshed(unit).without(counters.UNLOADED, counters.FIRED, counters.SHIFTED, counters.CHANGING)

    def barred(self, troop: Profile) -> frozenset[str]:
        return ground_costs.barred(troop)

    def usual_files(self, troop: Profile, figures: int) -> int:
        return min(figures, 2) if troop.crew else line_files(figures, troop.base_size)

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        return cards.badges(state, unit)

    def card(self, state: State, unit: Unit) -> Card:
        return cards.card(state, unit)

    def can_charge(self, state: State, unit: Unit) -> bool:
        return not CHARGING.why_fixed(state, unit)

    def odds(self, state: State, matchup: Matchup) -> Forecast:
        return matchups.forecast(state, matchup)

    def sized(self, troops: ChainmailTroop) -> ChainmailTroop:
        return troops

    def band(self, state: State, unit: Unit) -> list[Unit]:
        return [unit]

    def morale_body(self, state: State, band: Sequence[Unit]) -> Body:
        return body_of(state, band[0])

    def engage(self, play: Play, name: str) -> None:
        engagements.engage(play, name)

    def part(self, play: Play) -> None:
        engagements.release(play, ground_costs.barred)

    def clear_dead(self, play: Play, names: Sequence[str]) -> None:
        losses.settle_fire(play, names, aloud=True)

    def give_way(self, play: Play, band: Sequence[Unit], headline: str) -> None:
        losses.give_way(play, band[0], headline)

    def judge(self, play: Play) -> None:
        losses.aftermath(play)
