"""Counter-spells: against a spell as it is cast, and against one in force."""

import math
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.engine.state import Effect, Question, State, Unit
from board.engine.visibility import hidden_from
from board.games.chainmail import counters
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.fantasy.spells.aiming import reach_of
from board.games.chainmail.fantasy.spells.in_force import end, sealed_off, spell_of
from board.games.chainmail.fantasy.spells.magic_users import held_worth, spells_of, spend_magic, why_no_magic
from board.games.chainmail.powers import ChainmailPower, PowerTiming, kind_of
from board.table.geometry import Point
from rules import words
from rules.fantasy import magic
from rules.fantasy.tables import SPELLS, SpellRow
from rules.pools import Check
from rules.procedure import Roll

COUNTERING, DISPEL = "counter-spell", "dispel"
LET_IT_BE = "Let it be"
WORTH_COUNTERING = 0.4
"""The chance at which the standing answer is to try."""


class CounterSpell(NamedTuple):
    """One way in which a spell could be countered."""

    unit: Unit
    check: Check
    spends: str = ""

    @property
    def chance(self) -> float:
        return float(self.check.chances()[1])

    @property
    def label(self) -> str:
        return f"{self.unit.name}: {words.percent(self.chance)}"


def casting_words(caster: Unit, row: SpellRow) -> str:
    """How the question of a counter-spell begins."""
    return f"{caster.name} is casting {row.name}."


def counter_by(state: State, unit: Unit, row: SpellRow, grade: str, at: Point) -> CounterSpell | None:
    """His best, against a spell of some grade that is worked at a point."""
    own = creature_traits_of(state, unit).grade
    if not own or unit.phantom or why_no_magic(state, unit) or sealed_off(state, unit.block.centre, at):
        return None
    if math.dist(unit.block.centre, at) > reach_of(state, unit):
        return None
    if option(state, "counter_spell") == "book":
        stronger = state.get(counters.STRONGER)
        return CounterSpell(unit, magic.book_counter(own, grade, stronger in (None, unit.side)))
    answers = (spell.key for spell in spells_of(state, unit) if magic.answers(spell, row))
    attempts = (CounterSpell(unit, magic.duel_counter(own, key, grade, row), key) for key in answers)
    return max(attempts, key=lambda counter: counter.chance, default=None)


def _try(play: Play, counter: CounterSpell, spell: str) -> bool:
    spend_magic(play, counter.unit)
    unit = play[counter.unit.id]
    play.put(unit.add(counters.SPENT, {counter.spends}) if counter.spends else unit)
    done = bool(play.throw(Roll(unit.id, COUNTERING, (counter.check,))))
    play.tell(unit.side, f"{unit.name} works against {spell}", outcome="he breaks it" if done else "he fails")
    return done


def is_countered(play: Play, caster: Unit, row: SpellRow) -> bool:
    """A side with a hidden unit is asked even if it can't counter, so that the pause tells nothing."""
    state, grade, side = play.state, creature_traits_of(play.state, caster).grade, caster.side.other
    found = (counter_by(state, unit, row, grade, caster.block.centre) for unit in state.army(side))
    if not (attempts := sorted(filter(None, found), key=lambda counter: -counter.chance)[:3]):
        if hidden_from(state, caster.side):
            text = f"{caster.name} is casting a spell, and nobody of yours can counter it."
            play.ask(Question(side, COUNTERING, text, (LET_IT_BE,)))
        return False
    labels = [counter.label for counter in attempts]
    spent = f" It uses up {SPELLS[attempts[0].spends].name} for good." if attempts[0].spends else ""
    text = f"{casting_words(caster, row)} Counter it, and work no other magic this turn?{spent}"
    wise = attempts[0].chance >= WORTH_COUNTERING and not held_worth(state, attempts[0].unit)
    standing, best = 0 if wise else len(labels), attempts[0].unit
    about = None if best.hidden else best.id
    choice = play.ask(Question(side, COUNTERING, text, (*labels, LET_IT_BE), standing, about))
    return choice < len(attempts) and _try(play, attempts[choice], f"{caster.name}'s {row.name}")


class Dispel(ChainmailPower):
    timing = PowerTiming.MAGIC

    def open_to(self, state: State, unit: Unit) -> dict[str, tuple[Effect, CounterSpell]]:
        known = (
            effect
            for effect in state.effects
            if effect.side is not unit.side and not (effect.secret or effect.pending)
        )
        found = (
            (effect, counter_by(state, unit, SPELLS[effect.kind], effect.about, effect.pose.point))
            for effect in known
            if effect.pose
        )
        return {
            f"{DISPEL}/{effect.kind} {effect.pose.x:.2f} {effect.pose.y:.2f}": (effect, counter)
            for effect, counter in found
            if counter and effect.pose
        }

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        kinds = tuple(
            (key, f"{SPELLS[effect.kind].name}: {words.percent(counter.chance)}")
            for key, (effect, counter) in self.open_to(state, unit).items()
        )
        return (
            PowerButton(DISPEL, "Dispel", "Tries to end one of the enemy's spells.", kinds=kinds)
            if kinds
            else None
        )

    def reach(self, state: State, unit: Unit) -> float:
        return reach_of(state, unit)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._dispel, unit, use))

    def _dispel(self, unit: Unit, use: Use, play: Play) -> None:
        effect, counter = self.open_to(play.state, unit)[f"{DISPEL}/{kind_of(use)}"]
        if _try(play, counter, SPELLS[effect.kind].name) and effect in play.state.effects:
            end(play, effect, "dispelled")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        for key, (effect, counter) in self.open_to(state, unit).items():
            if (
                gain := spell_of(state, effect.kind).upkeep_worth * counter.chance - held_worth(state, unit)
            ) > 0:
                yield Suggestion(Use(unit.id, key), f"{SPELLS[effect.kind].name} must go", gain)
