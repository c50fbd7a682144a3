"""A magic-user's turn: casting, the enemy's counter-spell, delay, and dispelling."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.chainmail.hooks import Hook, ability
from board.engine.chainmail.marks import Mark
from board.engine.events import Swept
from board.engine.fantasy.arts import Art, Stage, kind_of, why_busy
from board.engine.fantasy.effects import (
    BOOK,
    Laid,
    Spell,
    amend,
    amended,
    each_effect,
    end,
    kept_by,
    let_go,
    sealed_off,
    why_disturbed,
)
from board.engine.fantasy.options import option
from board.engine.fantasy.situation import nature_of
from board.engine.fantasy.spells.aiming import reach_of
from board.engine.fantasy.unseen import appear
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import Ploy, Power
from board.engine.referee import Sighting
from board.engine.state import Effect, Question, State, Unit
from board.table.geometry import Point
from board.table.sides import Side
from rules import words
from rules.fantasy import magic
from rules.fantasy.magic import Casting
from rules.fantasy.tables import GRADES, SPELLS, Lore
from rules.forecast import Forecast
from rules.pools import Check, Line
from rules.procedure import Roll, chances_of

COUNTERING, DISPEL = "counter-spell", "dispel"
WORTH_COUNTERING = 0.4
"""The chance at which the standing answer is to try."""
WORTH_STANDING = 7.0
"""The points for which a bot's magic-user stands still to cast."""


def why_no_magic(state: State, unit: Unit) -> str:
    shifted = any(it.kind == "polymorph" and unit.id in it.targets and not it.pending for it in state.effects)
    return why_busy(state, unit) or "He works no magic in another shape." * shifted


def held_worth(state: State, unit: Unit) -> float:
    """To a bot, what he would give up by doing anything else."""
    return sum(BOOK[it.kind].hold for it in kept_by(state, unit))


def spend_magic(play: Play, unit: Unit) -> None:
    """His one deed of the turn shows where he is, and ends whatever he was keeping up."""
    appear(play, [unit])
    play.put(play[unit.id].stamped(Mark.ACTED, 1))
    for effect in kept_by(play.state, unit):
        let_go(play, effect, f"{unit.name} has turned to other magic")


def spells_of(state: State, unit: Unit) -> list[Lore]:
    nature = nature_of(state, unit)
    every = [key for key in SPELLS if key != "moving_terrain" or not GRADES[nature.grade].penalty]
    keys = every if option(state, "spell_use") == "castings" else nature.spells
    return [SPELLS[key] for key in keys if not unit.count(Mark.SPENT, key)]


def casting_odds(state: State, unit: Unit, lore: Lore) -> dict[Casting, float]:
    if option(state, "spell_complexity") != "roll":
        return {Casting.WORKS: 1.0}
    return chances_of(partial(magic.cast, unit.id, nature_of(state, unit).grade, lore))


class Counter(NamedTuple):
    """One way in which a spell could be countered."""

    unit: Unit
    check: Check
    spends: str = ""

    @property
    def chance(self) -> float:
        return float(self.check.chances()[1])


def counter_by(state: State, unit: Unit, lore: Lore, grade: str, at: Point) -> Counter | None:
    """His best, against a spell of some grade that is worked at a point."""
    own = nature_of(state, unit).grade
    if not own or unit.phantom or why_no_magic(state, unit) or sealed_off(state, unit.block.centre, at):
        return None
    if math.dist(unit.block.centre, at) > reach_of(state, unit):
        return None
    if option(state, "counter_spell") == "book":
        stronger = state.marker(Mark.STRONGER)
        return Counter(unit, magic.book_counter(own, grade, not stronger or stronger.about == unit.side))
    answers = (it.key for it in spells_of(state, unit) if magic.answers(it, lore))
    counters = (Counter(unit, magic.duel_counter(own, key, grade, lore), key) for key in answers)
    return max(counters, key=lambda it: it.chance, default=None)


def _try(play: Play, counter: Counter, spell: str) -> bool:
    spend_magic(play, counter.unit)
    unit = play[counter.unit.id]
    play.put(unit.marked(Mark.SPENT, counter.spends) if counter.spends else unit)
    done = bool(play.throw(Roll(unit.id, COUNTERING, (counter.check,))))
    play.tell(unit.side, f"{unit.name} works against {spell}", outcome="he breaks it" if done else "he fails")
    return done


def _countered(play: Play, caster: Unit, lore: Lore) -> bool:
    state, grade = play.state, nature_of(play.state, caster).grade
    found = (counter_by(state, it, lore, grade, caster.block.centre) for it in state.army(caster.side.other))
    if not (counters := sorted(filter(None, found), key=lambda it: -it.chance)[:3]):
        return False
    labels = [f"{it.unit.name}: {words.percent(it.chance)}" for it in counters]
    spent = f" It uses up {SPELLS[counters[0].spends].name} for good." if counters[0].spends else ""
    text = f"{caster.name} is casting {lore.name}. Counter it, and work no other magic this turn?{spent}"
    wise = counters[0].chance >= WORTH_COUNTERING and not held_worth(state, counters[0].unit)
    choice = play.ask(
        Question(
            caster.side.other,
            COUNTERING,
            text,
            (*labels, "Let it be"),
            0 if wise else len(labels),
            counters[0].unit.id,
        )
    )
    return choice < len(counters) and _try(play, counters[choice], f"{caster.name}'s {lore.name}")


def _take_hold(play: Play, effect: Effect, laid: Laid) -> None:
    spell, turn = BOOK[effect.kind], play.state.clock.turn
    until = spell.lore.turns and turn + spell.lore.turns
    effect = replace(
        effect,
        since=turn,
        until=until,
        pose=laid.pose,
        targets=laid.targets,
        kept=spell.lore.kept,
        pending=False,
    )
    amend(play, None, spell.land(play, effect))


def land_the_delayed(play: Play, side: Side) -> None:
    for effect in each_effect(play):
        if effect.pending and effect.side is side and effect.since < play.state.clock.turn:
            spell, state = BOOK[effect.kind], play.state
            moved_to = [state.units[name].block.centre for name in effect.targets[:1] if name in state.units]
            use = replace(effect.use, at=moved_to[0]) if moved_to and effect.use.at else effect.use
            try:
                laid = spell.lay(state, state.unit(use.unit), use)
            except Refusal as refusal:
                end(play, effect, str(refusal))
                continue
            cues = [Swept(laid.pose.point, laid.outlines, tint=spell.tint)]
            play.tell(
                side,
                f"{spell.lore.name} takes hold",
                amended(state, effect, None),
                cues=cues,
                secret=spell.secret,
            )
            _take_hold(play, replace(effect, use=use), laid)


class Cast(Art):
    stage = Stage.MAGIC

    def __init__(self, spell: Spell) -> None:
        self.spell, self.lore = spell, spell.lore

    def _why_not(self, state: State, unit: Unit) -> str:
        grade, disturbed = GRADES[nature_of(state, unit).grade], why_disturbed(state, unit)
        reasons = (
            (disturbed, f"{disturbed}, and a caster must be still and undisturbed."),
            (
                option(state, "spell_use") == "castings" and unit.count(Mark.CASTINGS) >= grade.spells_known,
                "He has used all his castings.",
            ),
            (
                option(state, "spell_complexity") == "cap" and self.lore.complexity > grade.most_complex,
                f"It is too complex for a {grade.grade}.",
            ),
        )
        return why_no_magic(state, unit) or next((reason for holds, reason in reasons if holds), "")

    def offer(self, state: State, unit: Unit) -> Power | None:
        key, odds = self.lore.key, casting_odds(state, unit, self.lore)
        late = f", and {words.percent(odds[Casting.DELAYED])} a turn late" if Casting.DELAYED in odds else ""
        tip = f"{self.lore.about} Works {words.percent(odds.get(Casting.WORKS, 0))} at once{late}."
        tip += "".join(f" He would let go of {SPELLS[it.kind].name}." for it in kept_by(state, unit))
        kinds = tuple((f"{key}/{kind}", label) for kind, label in self.spell.kinds(state, unit))
        return Power(
            key, self.lore.name, tip, self.spell.prompts, kinds, self._why_not(state, unit), self.spell.secret
        )

    def _laid(self, state: State, unit: Unit, use: Use) -> Laid:
        laid, centre = self.spell.lay(state, unit, use), unit.block.centre
        if math.dist(centre, laid.pose.point) > reach_of(state, unit):
            raise Refusal(f"Out of range: his spells reach {words.inches(reach_of(state, unit))}.")
        beyond = laid.pose.point if self.spell.prompts else (math.inf, math.inf)
        if sealed_off(state, centre, beyond):
            raise Refusal("No magic enters or leaves an anti-magic shell.")
        return laid

    def aim(self, state: State, unit: Unit, use: Use) -> Sighting:
        laid, odds = self._laid(state, unit, use), casting_odds(state, unit, self.lore)
        lines = [Line(it.value.capitalize(), words.percent(odds[it])) for it in Casting if it in odds]
        grade = nature_of(state, unit).grade
        counters = filter(
            None, (counter_by(state, it, self.lore, grade, unit.block.centre) for it in state.enemies(unit))
        )
        lines += [
            Line(f"{it.unit.name} could counter it", words.percent(it.chance), True) for it in counters
        ][:2]
        swept = Swept(unit.block.centre, laid.outlines, tint=self.spell.tint)
        return Sighting(
            use, swept, laid.note or self.lore.name, "", Forecast(self.lore.name, tuple(lines), ())
        )

    def use(self, play: Play, unit: Unit, use: Use) -> None:
        spend_magic(play, unit)
        play.put(play[unit.id].marked(Mark.CASTINGS))
        grade, side, lore, secret = nature_of(play.state, unit).grade, unit.side, self.lore, self.spell.secret
        if secret:
            play.tell(side, f"{unit.name} works a secret spell")
        if _countered(play, play[unit.id], lore):
            return
        rolled = option(play.state, "spell_complexity") == "roll"
        result = play.run(magic.cast(unit.id, grade, lore)) if rolled else Casting.WORKS
        try:  # letting go of another spell may have changed the table
            laid = self.spell.lay(play.state, play[unit.id], use)
        except Refusal as refusal:
            play.tell(side, f"{unit.name} casts {lore.name}", outcome=f"it fails. {refusal}", secret=secret)
            return
        cues = [Swept(unit.block.centre, laid.outlines, tint=self.spell.tint)] * (result is Casting.WORKS)
        play.tell(side, f"{unit.name} casts {lore.name}", outcome=result.value, cues=cues, secret=secret)
        effect = Effect(
            lore.key,
            side,
            use,
            play.state.clock.turn,
            0,
            laid.targets,
            laid.pose,
            pending=True,
            secret=secret,
            about=grade,
        )
        if result is Casting.WORKS:
            _take_hold(play, effect, laid)
        elif result is Casting.DELAYED:
            amend(play, None, effect)

    def ploys(self, state: State, unit: Unit) -> Iterable[Ploy]:
        chance = 1 - casting_odds(state, unit, self.lore).get(Casting.FAILS, 0)
        for idea in sorted(self.spell.ideas(state, unit), key=lambda it: -it.worth)[:3]:
            use = Use(unit.id, self.lore.key + f"/{idea.kind}" * bool(idea.kind), idea.at, idea.to)
            if (gain := idea.worth * chance - held_worth(state, unit)) > 0:
                with suppress(Refusal):
                    self._laid(state, unit, use)
                    yield Ploy(use, f"{self.lore.name}: {idea.why}", gain)
                    return


class Dispel(Art):
    stage = Stage.MAGIC

    def _open_to(self, state: State, unit: Unit) -> dict[str, tuple[Effect, Counter]]:
        known = (it for it in state.effects if it.side is not unit.side and not (it.secret or it.pending))
        found = (
            (it, counter_by(state, unit, SPELLS[it.kind], it.about, it.pose.point)) for it in known if it.pose
        )
        return {
            f"{DISPEL}/{it.kind} {it.use.unit} {it.since}": (it, counter) for it, counter in found if counter
        }

    def offer(self, state: State, unit: Unit) -> Power | None:
        kinds = tuple(
            (key, f"{SPELLS[effect.kind].name}: {words.percent(counter.chance)}")
            for key, (effect, counter) in self._open_to(state, unit).items()
        )
        return (
            Power(DISPEL, "Dispel", "Tries to end one of the enemy's spells.", kinds=kinds) if kinds else None
        )

    def use(self, play: Play, unit: Unit, use: Use) -> None:
        effect, counter = self._open_to(play.state, unit)[f"{DISPEL}/{kind_of(use)}"]
        if _try(play, counter, SPELLS[effect.kind].name) and effect in play.state.effects:
            end(play, effect, "dispelled")

    def ploys(self, state: State, unit: Unit) -> Iterable[Ploy]:
        for key, (effect, counter) in self._open_to(state, unit).items():
            if (gain := BOOK[effect.kind].hold * counter.chance - held_worth(state, unit)) > 0:
                yield Ploy(Use(unit.id, key), f"{SPELLS[effect.kind].name} must go", gain)


@ability("magic")
class Magic(Hook):
    def arts(self, state: State, unit: Unit) -> Iterable[Art]:
        return [*(Cast(BOOK[it.key]) for it in spells_of(state, unit)), Dispel()]

    def why_stay(self, state: State, unit: Unit) -> str | None:
        if kept := kept_by(state, unit):
            return f"keep up {SPELLS[kept[0].kind].name}"
        casts = [
            it for it in self.arts(state, unit) if (power := it.offer(state, unit)) and not power.why_not
        ]
        worthy = any(ploy.worth >= WORTH_STANDING for art in casts for ploy in art.ploys(state, unit))
        return "stand still to cast" if worthy else None
