"""Day, dim light and darkness, and the pools of light that magic makes."""

import math
from collections.abc import Iterable
from enum import Enum

from board.engine.powers import Aura
from board.engine.state import Effect, State, Unit
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import inches_to, worth
from board.games.chainmail.fantasy.spells.in_force import Spell, SpellSuggestion
from board.games.chainmail.hooks import TableRule, own_rules
from board.table.geometry import circle
from rules.chainmail.body import Body, Boon
from rules.fantasy.tables import NUMBERS, SPELLS

DARKNESS, WIZARD_LIGHT = "darkness", "wizard_light"


class Light(Enum):
    BRIGHT = "daylight"
    GLOW = "a sword's glow"
    DIM = "dim light"
    DARK = "darkness"


SKIES = Light.BRIGHT, Light.DIM, Light.DARK


def sky(state: State) -> Light:
    gloom = (
        state.clock.turn - effect.since
        for effect in state.effects
        if effect.kind == DARKNESS and not effect.pending
    )
    depth = max([{"dim": 1, "night": 2}.get(state.setup.options.get("light", ""), 0), *gloom])
    return SKIES[min(2, depth)]


def light_on(state: State, unit: Unit) -> Light:
    if (light := sky(state)) is Light.BRIGHT:
        return light
    lamps = (
        effect.pose.point
        for effect in state.effects
        if effect.kind == WIZARD_LIGHT and effect.pose and not effect.pending
    )
    if any(inches_to(unit.block, lamp) <= SPELLS[WIZARD_LIGHT].radius for lamp in lamps):
        return Light.BRIGHT
    swords = (other for other in state.units.values() if any(rule.glows for rule in own_rules(state, other)))
    glowing = any(
        sword.id == unit.id
        or (not sword.hidden and inches_to(unit.block, sword.block.centre) <= NUMBERS.sword_glow)
        for sword in swords
    )
    return Light.GLOW if glowing else light


class DarkSight(TableRule):
    sees_in_dark = True


def _sees_in_dark(state: State, unit: Unit) -> bool:
    return any(rule.sees_in_dark for rule in own_rules(state, unit))


def _gloom(state: State, unit: Unit) -> Light | None:
    """The light, where it is too little for a unit."""
    if sky(state) is Light.BRIGHT or _sees_in_dark(state, unit):
        return None
    return light_on(state, unit)


def is_blind(state: State, unit: Unit) -> bool:
    return _gloom(state, unit) is Light.DARK


class InPoorLight(TableRule):
    def body(self, state: State, unit: Unit, body: Body) -> Body:
        return body._replace(helpless="It is too dark to fight") if is_blind(state, unit) else body

    def speed(self, state: State, unit: Unit) -> float:
        return NUMBERS.dark_speed if is_blind(state, unit) else 1.0

    def range(self, state: State, unit: Unit) -> float:
        return NUMBERS.dim_range if _gloom(state, unit) is Light.DIM else 1.0

    def why_no_charge(self, state: State, unit: Unit) -> str | None:
        return "can't charge in the dark" if is_blind(state, unit) else None

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return "can't shoot in the dark" if is_blind(state, unit) else None

    def badge(self, state: State, unit: Unit) -> str:
        return "blind" if is_blind(state, unit) and not unit.group else ""


class LightShy(TableRule):
    def body(self, state: State, unit: Unit, body: Body) -> Body:
        if light_on(state, unit) is not Light.BRIGHT:
            return body
        dazzled = Boon(
            "Bright light", NUMBERS.light_shy, True, True, option(state, "light_penalty") == "capped"
        )
        return body._replace(boons=(*body.boons, dazzled), shaken=int(body.nature.has("craven")))


class Glowing(TableRule):
    glows = True

    def aura(self, state: State, unit: Unit) -> Aura | None:
        dark = sky(state) is not Light.BRIGHT and not unit.hidden
        return Aura(circle(unit.block.centre, NUMBERS.sword_glow), "light", motif="glow") if dark else None


def _gain_in_darkness(state: State, caster: Unit) -> float:
    """The points that it would blind of the enemy's, less those of his own side's."""
    blind = (unit for unit in state.units.values() if not _sees_in_dark(state, unit))
    return sum(worth(state, unit) * unit.figures * (-1 if unit.side is caster.side else 1) for unit in blind)


class Darkness(Spell):
    row = SPELLS[DARKNESS]
    tint = "shadow"
    upkeep_worth = 30.0

    def shown(self, state: State, effect: Effect) -> Iterable[Aura]:
        return [Aura(circle(effect.pose.point, 2), self.tint, self.row.name, "cloud")] if effect.pose else []

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        if sky(state) is not Light.DARK and not self.in_force(state):
            yield SpellSuggestion(
                min(self.upkeep_worth, _gain_in_darkness(state, caster) / 3), "The enemy needs the light more"
            )


class WizardLight(Spell):
    row = SPELLS[WIZARD_LIGHT]
    tint = "light"
    motif = "glow"
    upkeep_worth = 25.0

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        lit = any(
            effect.pose and math.dist(effect.pose.point, caster.block.centre) < 12
            for effect in self.in_force(state)
        )
        if sky(state) is not Light.BRIGHT and not lit:
            yield SpellSuggestion(
                min(self.upkeep_worth, -_gain_in_darkness(state, caster) / 3), "Our troops need the light"
            )
