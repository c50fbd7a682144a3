"""Chainmail man to man, in which a figure is one man and a unit of his own."""

import math
from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from board.engine.display import Badge, Card
from board.engine.events import Put
from board.engine.formation import Loose
from board.engine.orders import Refusal
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.referee import Matchup, Option, Referee
from board.engine.setting_up import SetUpPhase
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.options import LIGHT, MAGIC_SWORD_MAN, OPTIONS
from board.games.chainmail.man import cards, matchups, morale, queries, troop_help
from board.games.chainmail.man.fighting import ManFighting
from board.games.chainmail.man.guide import ManGuide
from board.games.chainmail.man.measure import pairing
from board.games.chainmail.man.measure.shot import sight_range
from board.games.chainmail.man.movement import ManMovement
from board.games.chainmail.man.queries import as_man, gear_of, is_monstrous, so_many, system_of
from board.games.chainmail.man.resolve import wounds
from board.games.chainmail.man.resolve.melee_choices import OPPONENT, PARRY, RIDERS
from board.games.chainmail.man.resolve.monster_melee import MOST_APART, affray_apart
from board.games.chainmail.man.shooting import ManShooting
from board.games.chainmail.man.walking import may_charge
from board.games.chainmail.mass.pass_through_fire import PASS_THROUGH
from board.games.chainmail.mass.resolve import losses
from board.games.chainmail.queries import as_troops, refreshed
from board.games.chainmail.scale import Scale
from board.games.chainmail.written.option import TURN_SEQUENCE
from board.table.parapets import with_parapets
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import Terrain
from rules import words
from rules.chainmail.body import Body
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy import creatures
from rules.fantasy.creatures import as_one
from rules.fantasy.tables import NUMBERS
from rules.forecast import Forecast
from rules.man.men import Man
from rules.man.strokes import System, life_of
from rules.man.tables import SUITS
from rules.pools import Line
from rules.profiles import Profile


class ManScale(Scale):
    name = "chainmail-man"
    title = "Chainmail man-to-man"
    roster = tuple(map(as_one, creatures.ROSTER))
    formation = Loose()
    also_plays = ("chainmail",)
    options = (
        TURN_SEQUENCE,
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
        *OPTIONS,
        MAGIC_SWORD_MAN,
    )
    questions: ClassVar[Mapping[str, str]] = {
        PARRY: "Ask about parrying",
        RIDERS: "Ask how to attack riders",
        OPPONENT: "Ask whom to fight back",
        PASS_THROUGH: "Ask before pass-through fire",
    }
    table_size = Referee.table_size
    guide = ManGuide()
    has_artillery = False
    beside = NUMBERS.with_men
    movement = ManMovement()
    shooting = ManShooting()
    fighting = ManFighting()

    def set_up_phase(self, who: Who) -> Phase:
        return SetUpPhase(who, queries.barred)

    def open_battle(self, play: Play) -> None:
        morale.call_the_roll(play)
        for side in Side:
            _count_lives(play, side, play.state.army(side))

    def receive(self, play: Play, units: Sequence[Unit]) -> None:
        morale.add_to_the_roll(play, units)
        _count_lives(play, units[0].side, units)

    def dismiss(self, play: Play, units: Sequence[Unit]) -> None:
        morale.strike_off_the_roll(play, units)

    def remarks(self, troops: Sequence[Profile]) -> list[str]:
        gears = [as_man(troop).gear for troop in troops if not troop.family]
        best = max((gear.suit for gear in gears), key=list(SUITS).index, default="")
        if any(gear.leader and gear.suit != best for gear in gears):
            return [f"A leader should wear the best armor that his army has, which is {best}."]
        return []

    def prepared(self, terrain: Terrain) -> Terrain:
        return replace(with_parapets(terrain), single_figures=survey(terrain).castle is not None)

    def about(self, troop: Profile) -> list[Line]:
        return troop_help.about(as_man(troop))

    def settle(self, play: Play, unit: str) -> None:
        self.part(play)
        if unit in play.state.units and not play.state.foes(play[unit]):
            self.engage(play, unit)

    def refreshed(self, unit: Unit) -> Unit:
        return refreshed(unit).without(counters.UNLOADED, counters.STUNNED, counters.RALLYING)

    def barred(self, troop: Profile) -> frozenset[str]:
        return queries.barred(troop)

    def usual_files(self, troop: Profile, figures: int) -> int:
        return min(figures, 10)

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        return cards.badges(state, unit)

    def card(self, state: State, unit: Unit) -> Card:
        return cards.card(state, unit)

    def darkness(self, state: State) -> int:
        return int(state.setup.options["light"] == "night")

    def sight_note(self, state: State) -> str:
        inches = sight_range(state)
        return f"Night: sight is {words.inches(inches)}" if inches < 1e4 else ""

    def can_charge(self, state: State, unit: Unit) -> bool:
        return may_charge(state, unit)

    def odds(self, state: State, matchup: Matchup) -> Forecast:
        all_traits = [
            as_troops(troop).creature_traits for troop, *_ in (matchup.attackers, matchup.defenders)
        ]
        if matchup.range is None and any(traits.fantastic or not traits.kit for traits in all_traits):
            if max(matchup.attackers[1], matchup.defenders[1]) > MOST_APART:
                raise Refusal(f"At 1:1 the odds are for at most {MOST_APART} figures a side.")
            return affray_apart(self.name, matchup)
        return matchups.forecast(state, matchup)

    def sized(self, troops: ChainmailTroop) -> ChainmailTroop:
        return troops if isinstance(troops, Man) else as_one(troops)

    def band(self, state: State, unit: Unit) -> list[Unit]:
        """Those mustered with a man, the nearest first."""
        own = [
            other
            for other in state.army(unit.side)
            if other.id == unit.id or (unit.group and other.group == unit.group)
        ]
        return sorted(own, key=lambda other: math.dist(other.block.centre, unit.block.centre))

    def morale_body(self, state: State, band: Sequence[Unit]) -> Body:
        return morale.nerve_of(state, band)

    def engage(self, play: Play, name: str) -> None:
        pairing.engage(play, name)

    def part(self, play: Play) -> None:
        pairing.part(play)

    def clear_dead(self, play: Play, names: Sequence[str]) -> None:
        wounds.bury(play)
        losses.forget_hits(play, names)

    def give_way(self, play: Play, band: Sequence[Unit], headline: str) -> None:
        morale.take_flight(play, band, headline, f"{so_many(play.state, len(band), 'flee')} the field")

    def judge(self, play: Play) -> None:
        morale.see_who_is_left(play)


def _count_lives(play: Play, side: Side, units: Sequence[Unit]) -> None:
    """Notes the wounds that it takes to kill each figure. Under d20, men roll for them."""
    state, system = play.state, system_of(play.state)
    monsters = [unit for unit in units if is_monstrous(state, unit)]
    play.put(*(unit.set(counters.LIFE, as_man(state.troop(unit)).hits_to_kill) for unit in monsters))
    men = [unit for unit in units if not is_monstrous(state, unit)]
    lives = [play.run(life_of(man.id, gear_of(state, man), system, man.name)) for man in men]
    counted = [Put(man.set(counters.LIFE, life)) for man, life in zip(men, lives, strict=True)]
    if system is System.D20 and men:
        play.tell(side, f"{side.label}'s men roll hit points", *counted, outcome=f"{sum(lives)} in all")
    elif system is System.CLASS_DICE:
        play.change(*counted)
    else:
        play.change(*(put for put, life in zip(counted, lives, strict=True) if life > 1))
