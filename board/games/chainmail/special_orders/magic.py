"""A magic-user's one act of the turn: a throw, a spell, a counter-spell, or keeping up what he has cast."""

from collections.abc import Iterator
from typing import NamedTuple

from board.bot.player import Decision
from board.bot.special_orders.risks import caution
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.events import Put, changed
from board.engine.orders import Refusal, Use
from board.engine.state import Effect, Question, State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.fantasy.spells.casting import Cast, casting_odds
from board.games.chainmail.fantasy.spells.countering import COUNTERING, Dispel, casting_words, counter_by
from board.games.chainmail.fantasy.spells.in_force import kept_by, spell_of
from board.games.chainmail.phases.base import ChainmailPhase
from board.games.chainmail.powers import ChainmailPower, PowerTiming
from board.games.chainmail.queries import as_troops
from board.games.chainmail.special_orders.blast_worth import best_blast
from board.games.chainmail.special_orders.spell_worth import LIKELY, Caster
from rules import words
from rules.fantasy.magic import Casting
from rules.fantasy.tables import SPELLS
from rules.profiles import Profile

STILL_THERE = 0.3
"""The chance that an unseen enemy is where he was a turn ago."""
LATE = 0.7
"""What a spell is worth if it takes hold a turn late."""
LEAST_HARM = 5.0
"""The points that the enemy is taken to expect of any spell that he casts."""
TRIED = 3
"""The ways of casting one spell that are put to the referee."""


class MagicAct(NamedTuple):
    worth: float
    why: str
    order: Use | None = None
    """None to do nothing, and so keep up whatever he has cast."""


def ready_magic(view: State, unit: Unit) -> list[ChainmailPower]:
    """What he could do if it were the time for magic, and he stood as he does."""
    powers = hooks.powers_of(view, unit, [PowerTiming.MAGIC])
    return [power for power in powers if (button := power.offer(view, unit)) and not button.why_not]


def supposed_targets(situation: Situation) -> Iterator[tuple[State, Unit, float]]:
    """Each vanished enemy, on a table where he is as he was last seen, with the chance that he is there."""
    for missing in situation.vanished:
        chance = 1.0 if missing.keeping else STILL_THERE ** max(1, situation.view.clock.turn - missing.turn)
        yield changed(situation.view, [Put(missing.unit)]), missing.unit, chance


class MagicChoices:
    """What one magic-user could do from where he stands."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.view, self.unit = situation, situation.view, unit
        self.caster = Caster(self.view, unit, situation.vanished)
        self.upkeep = sum(map(self.caster.upkeep, kept_by(self.view, unit)))

    def best(self) -> MagicAct:
        """Whatever he does shows him to the enemy, so doing nothing may be best."""
        unit, acts = self.unit, [MagicAct(self.upkeep, "")]
        seen = (
            self.caster.hazards.by_shot(unit.block.centre) * LIKELY * caution(self.situation)
            if unit.hidden
            else 0
        )
        for power in ready_magic(self.view, unit):
            acts += (act._replace(worth=act.worth - seen) for act in self._acts(power))
        return max(acts, key=lambda act: act.worth)

    def _acts(self, power: ChainmailPower) -> Iterator[MagicAct]:
        if isinstance(power, AreaAttack):
            yield from self._throws(power)
        elif isinstance(power, Cast):
            yield from self._castings(power)
        elif isinstance(power, Dispel):
            for key, (effect, counter) in power.open_to(self.view, self.unit).items():
                why = f"dispel {SPELLS[effect.kind].name}"
                yield MagicAct(counter.chance * self._harm(effect), why, Use(self.unit.id, key))

    def _throws(self, attack: AreaAttack) -> Iterator[MagicAct]:
        view, unit = self.view, self.unit
        seen = ((view, enemy, 1.0) for enemy in attack.in_range(view, unit))
        for table, enemy, chance in (*seen, *supposed_targets(self.situation)):
            if best := best_blast(table, attack, unit, enemy):
                gain = chance * best[0]
                why = f"{attack.noun} at {enemy.name}, to win about {words.count(round(gain), 'point')}"
                if table is not view:
                    why = view.say(enemy, "{} at the place where {name} vanished", attack.noun)
                yield MagicAct(
                    gain + chance * self._disturbed(enemy), why, attack.order_at(view, unit, best[1])
                )

    def _disturbed(self, enemy: Unit) -> float:
        """A magic-user who is struck at loses the spell that he is keeping up, even if he lives."""
        missing = (each for each in self.situation.vanished if each.unit.id == enemy.id)
        unseen = {kind for each in missing for kind, _ in each.keeping}
        effects = (effect for effect in self.view.effects if effect.caster_unknown and effect.kind in unseen)
        return sum(map(self._harm, (*kept_by(self.view, enemy), *effects)))

    def _harm(self, effect: Effect) -> float:
        """What an enemy's spell does in the two turns that it would otherwise last."""
        view = self.view
        known = [missing.unit for missing in self.situation.vanished if missing.keeping]
        enemy = view.units.get(effect.use.unit) or next(iter(known), None)
        if enemy is None or not (effect.kept or effect.pending):
            return spell_of(view, effect.kind).upkeep_worth
        if effect.kind == "conjure_elemental":  # he is better off without it
            return max(
                (self.caster.menace(view.units[name]) for name in effect.targets if name in view.units),
                default=0.0,
            )
        return 2 * Caster(view, enemy).upkeep(effect)

    def _castings(self, power: Cast) -> Iterator[MagicAct]:
        view, unit, row = self.view, self.unit, power.row
        if self.caster.has_cast(row.key) and not power.spell.prompts:
            return
        odds = casting_odds(view, unit, row)
        chance = odds.get(Casting.WORKS, 0.0) + LATE * odds.get(Casting.DELAYED, 0.0)
        for casting in self.caster.castings(row.key)[:TRIED]:
            if casting.worth * chance <= self.upkeep or any(
                effect.kind == row.key for effect in kept_by(view, unit)
            ):
                return
            use = Use(
                unit.id, f"{row.key}/{casting.kind}" if casting.kind else row.key, casting.at, casting.to
            )
            try:
                power.measure(view, unit, use)
            except Refusal:
                continue
            yield MagicAct(casting.worth * chance, f"cast {row.name}, since {casting.why}", use)
            return


class Spellcasting(Specialist):
    question = COUNTERING

    def is_needed(self, situation: Situation) -> bool:
        view, phase = situation.view, situation.phase
        magic = isinstance(phase, ChainmailPhase) and PowerTiming.MAGIC in phase.timings
        return magic and view.setup.has_creatures and not view.survey.castle

    def serves(self, troop: Profile) -> bool:
        return bool(as_troops(troop).creature_traits.grade)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        act = MagicChoices(situation, unit).best()
        return UnitPlan([Decision(act.order, f"{unit.name}: {act.why}")] if act.order else [])

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        """To counter a spell takes his own act, so it must be likely to save more than that would gain."""
        view, refusal = situation.view, len(question.choices) - 1
        castings = ((enemy, row) for enemy in view.army(question.side.other) for row in SPELLS.values())
        asked = next((pair for pair in castings if question.text.startswith(casting_words(*pair))), None)
        if not (asked and refusal):
            return None
        enemy, row = asked
        harm = max([LEAST_HARM, *(2 * casting.worth for casting in Caster(view, enemy).castings(row.key))])
        grade, answers = creature_traits_of(view, enemy).grade, list[tuple[float, int, str]]()
        for unit in view.army(question.side):
            counter = counter_by(view, unit, row, grade, enemy.block.centre)
            if counter and counter.label in question.choices:
                gain = counter.chance * harm - MagicChoices(situation, unit).best().worth
                # Either reason names him, and so is kept from the enemy if he is hidden.
                answers += [
                    (
                        gain,
                        question.choices.index(counter.label),
                        f"{unit.name}: counter {row.name}, the greater danger",
                    ),
                    (0.0, refusal, f"{unit.name}: let {row.name} be, having better use for his magic"),
                ]
        return max(answers)[1:] if answers else None
