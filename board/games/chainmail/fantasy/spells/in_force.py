"""Spells in force: what a spell is to the engine, and beginning, tending and ending one."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from board.engine.events import SetEffects
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import Aura, Motif, Tint
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.hooks import TableRule, catalogue_of
from board.games.chainmail.queries import standing
from board.table.geometry import Outline, Point, Pose, circle
from rules.fantasy.tables import SPELLS, SpellRow

SHELL = "anti_magic_shell"


class SpellPlacement(NamedTuple):
    """Where a spell falls."""

    pose: Pose
    outlines: tuple[Outline, ...] = ()
    targets: tuple[str, ...] = ()
    note: str = ""


class SpellSuggestion(NamedTuple):
    """A casting that a bot might make."""

    worth: float
    why: str
    at: Point | None = None
    kind: str = ""
    to: Point | None = None


class Spell(TableRule):
    """As a `TableRule`, it is asked about every unit for as long as it is in force."""

    row: SpellRow
    """Its row of spells.csv."""
    prompts: tuple[str, ...] = ()
    tint: Tint = "arcane"
    motif: Motif = "sparkles"
    secret = False
    upkeep_worth = 8.0
    """To a bot, the worth in points of keeping it up for another turn."""

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        """The variants that the caster must choose among, each as a key and a label."""
        return []

    def reach(self, state: State, caster: Unit) -> float | None:
        """The inches from the caster within which it falls, or None for the whole range of his spells."""
        return None if self.prompts else self.row.radius

    def is_aimed_against(self, state: State, enemy: Unit) -> bool:
        """Whether to cast it at an enemy would harm or hinder him."""
        return False

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        """Raises Refusal if it can't be cast so. Unless a spell says otherwise, it falls round the caster."""
        centre, radius = caster.block.centre, self.row.radius
        return SpellPlacement(Pose(*centre), (circle(centre, radius),) if radius else ())

    def land(self, play: Play, effect: Effect) -> Effect | None:
        """Takes hold, and returns what lasts."""
        return effect

    def tend(self, play: Play, effect: Effect) -> None:
        """After every order and every change of phase."""

    def drift(self, play: Play, effect: Effect) -> None:
        """Once both sides have moved."""

    def slip(self, play: Play, effect: Effect, why: str) -> None:
        """Its caster has stopped keeping it up."""
        end(play, effect, why)

    def undo(self, play: Play, effect: Effect) -> None:
        """Puts the table back, once it has ended."""

    def shown(self, state: State, effect: Effect) -> Iterable[Aura]:
        if effect.pose and self.row.radius and not effect.targets:
            yield Aura(circle(effect.pose.point, self.row.radius), self.tint, self.row.name, self.motif)
        for unit in targets_of(state, effect):
            yield Aura(unit.block.frame.shrunk(-0.4).outline, self.tint, motif=self.motif)

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        return ()

    def in_force(self, state: State) -> list[Effect]:
        return [effect for effect in state.effects if effect.kind == self.row.key and not effect.pending]

    def holds(self, state: State, unit: Unit) -> bool:
        return any(unit.id in effect.targets for effect in self.in_force(state))


def spell_of(state: State, key: str) -> Spell:
    """The spell with that key in spells.csv."""
    spell = catalogue_of(state).spells[key]
    assert isinstance(spell, Spell)
    return spell


def targets_of(state: State, effect: Effect) -> list[Unit]:
    return [state.units[name] for name in effect.targets if name in state.units]


def amended(state: State, old: Effect | None, new: Effect | None) -> SetEffects:
    """The change that replaces one effect by another. No `old` adds one, and no `new` removes one."""
    kept = [new if effect == old else effect for effect in state.effects]
    if old is None:
        kept.append(new)
    return SetEffects(tuple(effect for effect in kept if effect))


def amend(play: Play, old: Effect | None, new: Effect | None) -> None:
    if old != new:
        play.change(amended(play.state, old, new))


def end(play: Play, effect: Effect, why: str) -> None:
    headline = f"{SPELLS[effect.kind].name} {'is lost' if effect.pending else 'ends'}"
    play.tell(effect.side, headline, amended(play.state, effect, None), outcome=why, secret=effect.secret)
    if not effect.pending:
        spell_of(play.state, effect.kind).undo(play, effect)


def kept_by(state: State, caster: Unit) -> list[Effect]:
    """The spells that last only while their caster stays still and undisturbed."""
    return [
        effect for effect in state.effects if effect.use.unit == caster.id and (effect.kept or effect.pending)
    ]


def let_go(play: Play, effect: Effect, why: str) -> None:
    if effect.pending:
        end(play, effect, why)
    else:
        spell_of(play.state, effect.kind).slip(play, effect, why)


def why_disturbed(state: State, caster: Unit | None) -> str:
    if caster is None or not standing(caster):
        return "its caster is gone"
    reasons = (
        (state.foes(caster), "is in melee"),
        (caster.get(counters.SHELLED), "has been struck at"),
        (caster.get(counters.MOVED), "has moved"),
    )
    return next((f"{caster.name} {reason}" for holds, reason in reasons if holds), "")


def each_effect(play: Play) -> Iterable[Effect]:
    """Those that are still there when their turn comes."""
    return (effect for effect in play.state.effects if effect in play.state.effects)


def tend_effects(play: Play) -> None:
    for effect in each_effect(play):
        why = why_disturbed(play.state, play.state.units.get(effect.use.unit))
        if why and (effect.kept or effect.pending) and not effect.caster_unknown:
            let_go(play, effect, why)
    for effect in each_effect(play):
        if not effect.pending:
            spell_of(play.state, effect.kind).tend(play, effect)


def run_out(play: Play) -> None:
    """At the end of a turn."""
    for effect in each_effect(play):
        if effect.until and effect.until <= play.state.clock.turn:
            end(play, effect, "its time is up")


def shells_round(state: State, point: Point) -> list[Effect]:
    """The anti-magic shells that a point is inside."""
    shells = (effect for effect in state.effects if effect.kind == SHELL and not effect.pending)
    return [
        shell for shell in shells if shell.pose and math.dist(shell.pose.point, point) <= SPELLS[SHELL].radius
    ]


def sealed_off(state: State, one: Point, other: Point) -> bool:
    """Whether an anti-magic shell lies between two points."""
    return shells_round(state, one) != shells_round(state, other)
