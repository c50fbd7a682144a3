"""Phantasmal Forces."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.invisibility import PHANTOM, appear
from board.games.chainmail.fantasy.options import option
from board.games.chainmail.fantasy.queries import banish, bring_in, creature_traits_of, recruit
from board.games.chainmail.fantasy.spells.aiming import room_for
from board.games.chainmail.fantasy.spells.in_force import (
    Spell,
    SpellPlacement,
    SpellSuggestion,
    end,
    targets_of,
)
from board.games.chainmail.powers import kind_of, point_of
from board.games.chainmail.queries import troops_of
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.geometry import Pose, bearing
from rules.chainmail.body import Body
from rules.chainmail.troops import ROSTER as HISTORICAL
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.creatures import ROSTER
from rules.fantasy.tables import NUMBERS, SPELLS

PHANTOM_MONSTERS = 4
"""Figures, in an illusion of creatures that go in small bands."""


class PhantasmalForces(Spell):
    row = SPELLS["phantasmal_forces"]
    prompts = ("Click where the illusion should stand.",)
    secret = True

    def _models(self, state: State, caster: Unit) -> dict[str, ChainmailTroop]:
        """Troops like his own army's first, since they are the easiest to believe."""
        own = [troops_of(state, unit) for unit in state.army(caster.side) if not unit.phantom]
        men = {
            (troop.melee_class, troop.weapon == "bow"): troop
            for troop in reversed(HISTORICAL)
            if not troop.traits
        }
        creatures = (troop for troop in ROSTER if not troop.creature_traits.grade or troop.name == "Wizard")
        models = (*own, *map(scale_of(state).sized, (*reversed(men.values()), *creatures)))
        fitting = [model for model in models if not (model.wheeled or model.creature_traits.has("conjured"))]
        found: dict[str, ChainmailTroop] = {}
        for troops in fitting:
            found.setdefault(troops.creature_traits.kind or troops.name, troops)
        return found

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        return [(name, name) for name in self._models(state, caster)]

    def _seeming(self, state: State, caster: Unit, use: Use) -> tuple[ChainmailTroop, Block]:
        if not (troops := self._models(state, caster).get(kind_of(use))):
            raise Refusal("He has no such troops to copy.")
        many = PHANTOM_MONSTERS if troops.creature_traits.fantastic else NUMBERS.spell_figures
        figures = many if scale_of(state).formation.has_ranks and not troops.alone else 1
        return troops, room_for(state, caster, troops, figures, point_of(use))

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        troops, block = self._seeming(state, caster, use)
        return SpellPlacement(Pose(*block.centre), (block.frame.outline,), note=troops.unit_name)

    def land(self, play: Play, effect: Effect) -> Effect | None:
        define, unit = recruit(
            play.state, effect.side, *self._seeming(play.state, play[effect.use.unit], effect.use)
        )
        unit = replace(unit, phantom=True, hidden=True).set(counters.UNSEEN, PHANTOM)
        bring_in(play, define, unit, f"An illusion of {unit.name} waits to be seen")
        return replace(effect, targets=(unit.id,))

    def move_begins(self, play: Play, unit: Unit) -> None:
        if unit.get(counters.UNSEEN) == PHANTOM:
            appear(play, [unit])

    def _harmless(self, state: State, unit: Unit) -> bool:
        return unit.phantom and option(state, "phantasm") == "harmless"

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return "can't shoot, being an illusion" if self._harmless(state, unit) else None

    def body(self, state: State, unit: Unit, body: Body) -> Body:
        return body._replace(helpless="An illusion") if self._harmless(state, unit) else body

    def watch(self, play: Play, unit: Unit) -> None:
        if self._harmless(play.state, unit) and play.state.foes(unit):
            banish(play, replace(unit, hidden=False), f"Only an illusion: {unit.name}")

    def tend(self, play: Play, effect: Effect) -> None:
        if not targets_of(play.state, effect):
            end(play, effect, "the illusion is gone")

    def undo(self, play: Play, effect: Effect) -> None:
        for unit in targets_of(play.state, effect):
            banish(play, unit, f"Only an illusion: {unit.name}")

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        fresh = [
            unit
            for unit in state.enemies(caster)
            if not (creature_traits_of(state, unit).fantastic or unit.has(counters.FEARED))
        ]
        for enemy in sorted(fresh, key=lambda unit: math.dist(unit.block.centre, caster.block.centre))[:1]:
            at = Pose(*enemy.block.centre, bearing(enemy.block.centre, caster.block.centre)).at(0, 14)
            yield SpellSuggestion(
                min(15.0, 3.0 * len(fresh)), f"a false dragon may frighten {enemy.name}", at, "Dragon"
            )
