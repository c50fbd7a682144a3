"""Spells that change how figures move."""

import math
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from board.engine.events import Define, Marched, Put
from board.engine.movement.collisions import room_in_sight
from board.engine.movement.leaping import centred
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, Suggestion
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.abilities.flying import come_down
from board.games.chainmail.fantasy.queries import DIVERTED, creature_traits_of, nearest_enemy, within, worth
from board.games.chainmail.fantasy.spells.aiming import laid_on
from board.games.chainmail.fantasy.spells.in_force import (
    Spell,
    SpellPlacement,
    SpellSuggestion,
    end,
    targets_of,
)
from board.games.chainmail.ground_costs import pace_of
from board.games.chainmail.powers import ChainmailPower, PowerTiming, kind_of, point_of
from board.games.chainmail.queries import troops_of
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.contact import distance
from board.table.geometry import Pose, bearing, direction
from board.table.march import March, glide
from rules import words
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.creatures import CREATURES, ROSTER
from rules.fantasy.tables import NUMBERS, SPELLS
from rules.grammar import singular_of

SHAPE = "/as "
"""Parts a magic-user's own troop key from the shape that he has taken."""


class OnAUnit(Spell):
    friendly: bool | None = None
    helpful = False
    """Whether a bot casts it on its own side."""
    label: str
    span = (0.0, 0.0)
    """The inches from their enemy between which a bot thinks a unit worth it."""
    upkeep_worth = 4.0

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        return laid_on(state, caster, point_of(use), self.friendly, NUMBERS.spell_figures)

    def is_aimed_against(self, state: State, enemy: Unit) -> bool:
        return not (self.helpful or self.holds(state, enemy))

    def badge(self, state: State, unit: Unit) -> str:
        return self.label * (self.holds(state, unit) and not unit.group)

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        for unit in state.army(caster.side) if self.helpful else state.enemies(caster):
            enemy = nearest_enemy(state, unit)
            idle = not (self.holds(state, unit) or state.foes(unit) or creature_traits_of(state, unit).grade)
            if enemy and idle and self.span[0] < distance(unit.block, enemy.block) < self.span[1]:
                figures = sum(other.figures for other in scale_of(state).band(state, unit))
                yield SpellSuggestion(
                    min(12, worth(state, unit) * figures / 5),
                    f"it matters most to {unit.group or unit.name}",
                    unit.block.centre,
                )


class Haste(OnAUnit):
    row = SPELLS["haste"]
    motif = "streaks"
    prompts = ("Click the unit to hasten.",)
    helpful = True
    label, tint, span = "hasted", "light", (12.0, 40.0)

    def speed(self, state: State, unit: Unit) -> float:
        return NUMBERS.haste if self.holds(state, unit) and not Slowness().holds(state, unit) else 1.0


class Slowness(OnAUnit):
    row = SPELLS["slowness"]
    motif = "web"
    prompts = ("Click the unit to slow.",)
    label, tint, span = "slowed", "frost", (8.0, 24.0)

    def speed(self, state: State, unit: Unit) -> float:
        return NUMBERS.slowness if self.holds(state, unit) and not Haste().holds(state, unit) else 1.0


class Confusion(OnAUnit):
    row = SPELLS["confusion"]
    motif = "spirals"
    prompts = ("Click the enemy to confuse.",)
    friendly, label, span = False, "confused", (0.0, 21.0)

    def contrary(self, state: State, unit: Unit) -> bool:
        return any(
            unit.id in effect.targets and effect.since < state.clock.turn for effect in self.in_force(state)
        )

    def why_no_shot(self, state: State, unit: Unit) -> str | None:
        return "are confused, and will not shoot" if self.contrary(state, unit) else None

    def _blunder(self, state: State, unit: Unit, heading: float, inches: float) -> March:
        field, start = scale_of(state).field(state, unit), March(unit.block, track=(unit.block.pose,))
        return glide(field, start, direction(heading), inches, pace_of(state, unit))

    def diverts(self, state: State, unit: Unit, done: March) -> tuple[March, str] | None:
        inches = math.dist(done.block.centre, unit.block.centre)
        if not (self.contrary(state, unit) and inches > 0.05):
            return None
        blunder = self._blunder(state, unit, bearing(done.block.centre, unit.block.centre), inches)
        return blunder, state.say(unit, "Confused: {they} {go} the other way")

    def move_ends(self, play: Play, unit: Unit) -> None:
        """Those told to stand advance."""
        state, scale = play.state, scale_of(play.state)
        if self.contrary(state, unit) and not (
            unit.get(counters.HALTED) == DIVERTED
            or state.foes(unit)
            or scale.movement.planner.why_fixed(state, unit)
        ):
            done = self._blunder(state, unit, unit.block.pose.heading, pace_of(state, unit).left)
            headline = play.state.say(unit, "{name} {advance} {}", words.inches(done.inches))
            moved = Put(unit.on(done.block).set(counters.MOVED, True))
            play.tell(
                unit.side,
                headline,
                moved,
                outcome=play.state.say(unit, "confused: {they} {were} told to stand"),
                cues=[Marched(unit.id, done.track)],
            )
            scale.engage(play, unit.id)

    def why_stay(self, state: State, unit: Unit) -> str | None:
        return "are confused, and will advance if told to stand" if self.contrary(state, unit) else None


class Levitate(Spell):
    row = SPELLS["levitate"]
    prompts = ("Click the friendly figure to lift.",)
    tint = "holy"
    motif = "ripples"

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        placement = laid_on(state, caster, point_of(use), friendly=True, most=1)
        if state.units[placement.targets[0]].aloft:
            raise Refusal("That one is in the air already.")
        return placement

    def land(self, play: Play, effect: Effect) -> Effect | None:
        for unit in targets_of(play.state, effect):
            play.tell(unit.side, f"{unit.name} rises into the air", Put(replace(unit, aloft=True)))
        return effect

    def why_still(self, state: State, unit: Unit) -> str | None:
        return "can't move sideways while levitated" if self.holds(state, unit) else None

    def undo(self, play: Play, effect: Effect) -> None:
        for unit in targets_of(play.state, effect):
            come_down(play, unit, "unhurt")

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        beset = [
            unit
            for unit in within(state, caster, 9)
            if unit.side is not caster.side and not creature_traits_of(state, unit).fly
        ]
        if len(beset) > 1 and not caster.aloft:
            yield SpellSuggestion(self.upkeep_worth, "he is about to be caught", caster.block.centre)


class OwnShape(ChainmailPower):
    timing = PowerTiming.MOVE

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        return PowerButton("own_shape", "Own shape", "Ends the spell, so that he can work magic again")

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._change_back, unit))

    def _change_back(self, unit: Unit, play: Play) -> None:
        end(
            play,
            next(effect for effect in Polymorph().in_force(play.state) if unit.id in effect.targets),
            "he takes his own shape",
        )

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        enemy = nearest_enemy(state, unit)
        if enemy and distance(unit.block, enemy.block) < NUMBERS.bolt_range:
            yield Suggestion(Use(unit.id, "own_shape"), "He is near enough to throw", 50.0)


class Polymorph(Spell):
    row = SPELLS["polymorph"]
    upkeep_worth = 0.0

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        least, most = max(caster.block.base), CREATURES["Giant"].creature_traits.base
        fitting = (
            troop
            for troop in ROSTER
            if least <= troop.creature_traits.base <= most
            and not (troop.mounted or troop.creature_traits.grade)
        )
        return [(troop.name, troop.noun.one) for troop in fitting]

    def _shaped(self, state: State, caster: Unit, use: Use) -> tuple[ChainmailTroop, Block]:
        own, shape = troops_of(state, caster), CREATURES[kind_of(use)]
        kept = tuple(
            ability for ability in own.creature_traits.abilities if ability not in ("mounted", "fly")
        )
        look = shape.creature_traits
        nature = replace(
            own.creature_traits,
            base=look.base,
            fly=look.fly,
            turns_aloft=look.turns_aloft,
            abilities=(*kept, "fly") if look.fly else kept,
        )
        troops = replace(own, icon=shape.icon, move=shape.move, charge=shape.charge, nature=nature)
        troops = troops.with_figure(f"man afoot {shape.figure_words}", shape.picture)
        grown = centred(
            Block(caster.block.pose, 1, 1, troops.base_size), caster.block.centre, caster.block.pose.heading
        )
        if (block := room_in_sight(scale_of(state).field(state, caster), grown, 2)) is None:
            raise Refusal("There is no room for that shape.")
        return troops, block

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        return SpellPlacement(
            Pose(*caster.block.centre), (self._shaped(state, caster, use)[1].frame.outline,), (caster.id,)
        )

    def land(self, play: Play, effect: Effect) -> Effect | None:
        caster = play[effect.use.unit]
        troops, block = self._shaped(play.state, caster, effect.use)
        key = f"{caster.troop}{SHAPE}{kind_of(effect.use)}"
        headline = f"{caster.name} takes the shape of {words.one(singular_of(kind_of(effect.use)).lower())}"
        play.tell(caster.side, headline, Define(key, troops), Put(replace(caster, troop=key, block=block)))
        return effect

    def powers(self, state: State, unit: Unit) -> Iterable[ChainmailPower]:
        return [OwnShape()] if self.holds(state, unit) else []

    def tend(self, play: Play, effect: Effect) -> None:
        if not targets_of(play.state, effect):
            end(play, effect, "its caster is gone")

    def undo(self, play: Play, effect: Effect) -> None:
        for unit in targets_of(play.state, effect):
            key = unit.troop.rpartition(SHAPE)[0]
            own = Block(unit.block.pose, 1, 1, play.state.setup.troops[key].base_size)
            play.put(
                replace(unit, troop=key, aloft=False, block=centred(own, unit.block.centre, own.pose.heading))
            )
            scale_of(play.state).part(play)

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        enemy = nearest_enemy(state, caster)
        if (
            enemy
            and distance(caster.block, enemy.block)
            > CREATURES["Roc"].creature_traits.fly + NUMBERS.bolt_range / 2
        ):
            yield SpellSuggestion(10.0, "wings will bring him into range", kind="Roc")
