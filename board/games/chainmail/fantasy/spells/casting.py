"""Casting a spell, which may work at once, a turn late, or not at all."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from board.engine.events import Swept
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.fantasy.spells.aiming import reach_of
from board.games.chainmail.fantasy.spells.countering import Dispel, counter_by, is_countered
from board.games.chainmail.fantasy.spells.in_force import (
    Spell,
    SpellPlacement,
    amend,
    amended,
    each_effect,
    end,
    kept_by,
    sealed_off,
    shells_round,
    spell_of,
    why_disturbed,
)
from board.games.chainmail.fantasy.spells.magic_users import held_worth, spells_of, spend_magic, why_no_magic
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.powers import ChainmailPower, PowerTiming
from board.table.geometry import Point
from board.table.sides import Side
from rules import words
from rules.fantasy import magic
from rules.fantasy.magic import Casting
from rules.fantasy.tables import GRADES, SPELLS, SpellRow
from rules.forecast import Forecast
from rules.pools import Line
from rules.procedure import chances_of

WORTH_STANDING = 7.0
"""The points for which a bot's magic-user stands still to cast."""


def casting_odds(state: State, unit: Unit, row: SpellRow) -> dict[Casting, float]:
    if option(state, "spell_complexity") != "roll":
        return {Casting.WORKS: 1.0}
    return chances_of(partial(magic.cast, unit.id, creature_traits_of(state, unit).grade, row))


def _flash(state: State, spell: Spell, caster: str, start: Point, placement: SpellPlacement) -> list[Swept]:
    """None where it would show the enemy a hidden unit."""
    marked = placement.targets if spell.prompts else (caster,)
    if not spell.secret and any(state.units[name].hidden for name in marked):
        return []
    return [Swept(start, placement.outlines, tint=spell.tint)]


def _take_hold(play: Play, effect: Effect, placement: SpellPlacement) -> None:
    spell, turn = spell_of(play.state, effect.kind), play.state.clock.turn
    until = spell.row.turns and turn + spell.row.turns
    effect = replace(
        effect,
        since=turn,
        until=until,
        pose=placement.pose,
        targets=placement.targets,
        kept=spell.row.kept,
        pending=False,
    )
    amend(play, None, spell.land(play, effect))


def land_the_delayed(play: Play, side: Side) -> None:
    for effect in each_effect(play):
        if effect.pending and effect.side is side and effect.since < play.state.clock.turn:
            spell, state = spell_of(play.state, effect.kind), play.state
            moved_to = [state.units[name].block.centre for name in effect.targets[:1] if name in state.units]
            use = replace(effect.use, at=moved_to[0]) if moved_to and effect.use.at else effect.use
            try:
                placement = spell.place(state, state.unit(use.unit), use)
            except Refusal as refusal:
                end(play, effect, "its target can't be had" if effect.targets else str(refusal))
                continue
            cues = _flash(state, spell, use.unit, placement.pose.point, placement)
            play.tell(
                side,
                f"{spell.row.name} takes hold",
                amended(state, effect, None),
                cues=cues,
                secret=spell.secret,
            )
            _take_hold(play, replace(effect, use=use), placement)


class Cast(ChainmailPower):
    timing = PowerTiming.MAGIC

    def __init__(self, spell: Spell) -> None:
        self.spell, self.row = spell, spell.row

    def _why_not(self, state: State, unit: Unit) -> str:
        grade, disturbed = GRADES[creature_traits_of(state, unit).grade], why_disturbed(state, unit)
        reasons = (
            (disturbed, f"{disturbed}, and a caster must be still and undisturbed."),
            (
                option(state, "spell_use") == "castings"
                and unit.get(counters.CASTINGS) >= grade.spells_known,
                "He has used all his castings.",
            ),
            (
                option(state, "spell_complexity") == "cap" and self.row.complexity > grade.most_complex,
                f"It is too complex for a {grade.grade}.",
            ),
        )
        return why_no_magic(state, unit) or next((reason for holds, reason in reasons if holds), "")

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        key, odds = self.row.key, casting_odds(state, unit, self.row)
        late = f", and {words.percent(odds[Casting.DELAYED])} a turn late" if Casting.DELAYED in odds else ""
        tip = f"{self.row.about} Works {words.percent(odds.get(Casting.WORKS, 0))} at once{late}."
        tip += "".join(f" He would let go of {SPELLS[effect.kind].name}." for effect in kept_by(state, unit))
        kinds = tuple((f"{key}/{kind}", label) for kind, label in self.spell.kinds(state, unit))
        return PowerButton(
            key, self.row.name, tip, self.spell.prompts, kinds, self._why_not(state, unit), self.spell.secret
        )

    def reach(self, state: State, unit: Unit) -> float:
        inches = self.spell.reach(state, unit)
        return reach_of(state, unit) if inches is None else inches

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        hostile = self.spell.is_aimed_against(state, enemy)
        return Use(unit.id, self.row.key, enemy.block.stands[0].centre) if hostile else None

    def _placement(self, state: State, unit: Unit, use: Use) -> SpellPlacement:
        placement, centre = self.spell.place(state, unit, use), unit.block.centre
        if math.dist(centre, placement.pose.point) > reach_of(state, unit):
            raise Refusal(f"Out of range: his spells reach {words.inches(reach_of(state, unit))}.")
        if (
            sealed_off(state, centre, placement.pose.point)
            if self.spell.prompts
            else shells_round(state, centre)
        ):
            raise Refusal("No magic enters or leaves an anti-magic shell.")
        return placement

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        placement = self._placement(state, unit, use)
        cast, odds = partial(self._cast, unit, use), partial(self._forecast, state, unit)
        return PlannedUse(cast, placement.note or self.row.name, placement.outlines, odds, self.spell.tint)

    def _forecast(self, state: State, unit: Unit) -> Forecast:
        odds = casting_odds(state, unit, self.row)
        lines = [
            Line(casting.value.capitalize(), words.percent(odds[casting]))
            for casting in Casting
            if casting in odds
        ]
        grade = creature_traits_of(state, unit).grade
        counters = filter(
            None,
            (counter_by(state, enemy, self.row, grade, unit.block.centre) for enemy in state.enemies(unit)),
        )
        lines += [
            Line(f"{counter.unit.name} could counter it", words.percent(counter.chance), True)
            for counter in counters
        ][:2]
        return Forecast(self.row.name, tuple(lines), ())

    def _cast(self, unit: Unit, use: Use, play: Play) -> None:
        spend_magic(play, unit)
        play.put(play[unit.id].add(counters.CASTINGS, 1))
        grade, side, row, secret = (
            creature_traits_of(play.state, unit).grade,
            unit.side,
            self.row,
            self.spell.secret,
        )
        if secret:
            play.tell(side, f"{unit.name} works a secret spell")
        if is_countered(play, play[unit.id], row):
            return
        rolled = option(play.state, "spell_complexity") == "roll"
        result = play.run(magic.cast(unit.id, grade, row)) if rolled else Casting.WORKS
        try:  # letting go of another spell may have changed the table
            placement = self.spell.place(play.state, play[unit.id], use)
        except Refusal as refusal:
            play.tell(side, f"{unit.name} casts {row.name}", outcome=f"it fails. {refusal}", secret=secret)
            return
        cues = (
            _flash(play.state, self.spell, unit.id, unit.block.centre, placement)
            if result is Casting.WORKS
            else []
        )
        play.tell(side, f"{unit.name} casts {row.name}", outcome=result.value, cues=cues, secret=secret)
        effect = Effect(
            row.key,
            side,
            use,
            play.state.clock.turn,
            0,
            placement.targets,
            placement.pose,
            pending=True,
            secret=secret,
            about=grade,
        )
        if result is Casting.WORKS:
            _take_hold(play, effect, placement)
        elif result is Casting.DELAYED:
            amend(play, None, effect)

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        chance = 1 - casting_odds(state, unit, self.row).get(Casting.FAILS, 0)
        for casting in sorted(self.spell.suggest(state, unit), key=lambda other: -other.worth)[:3]:
            key = f"{self.row.key}/{casting.kind}" if casting.kind else self.row.key
            use = Use(unit.id, key, casting.at, casting.to)
            if (gain := casting.worth * chance - held_worth(state, unit)) > 0:
                with suppress(Refusal):
                    self._placement(state, unit, use)
                    yield Suggestion(use, f"{self.row.name}: {casting.why}", gain)
                    return


class Magic(TableRule):
    def powers(self, state: State, unit: Unit) -> Iterable[ChainmailPower]:
        return [*(Cast(spell_of(state, row.key)) for row in spells_of(state, unit)), Dispel()]

    def why_stay(self, state: State, unit: Unit) -> str | None:
        if kept := kept_by(state, unit):
            return f"keep up {SPELLS[kept[0].kind].name}"
        ready = [
            power
            for power in self.powers(state, unit)
            if (button := power.offer(state, unit)) and not button.why_not
        ]
        worthy = any(
            suggestion.worth >= WORTH_STANDING for power in ready for suggestion in power.suggest(state, unit)
        )
        return "stand still to cast" if worthy else None
