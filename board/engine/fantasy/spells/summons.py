"""Spells that put something new on the table: an elemental, a phantom, a cloud."""

import math
from collections.abc import Iterable

import shapely
from msgspec.structs import replace

from board.engine.chainmail.firing import under_fire
from board.engine.chainmail.formations import line_files
from board.engine.chainmail.gunnery import figures_under
from board.engine.chainmail.losses import hit
from board.engine.chainmail.marks import Mark
from board.engine.chainmail.situation import troops_of
from board.engine.events import Put, SetEngagements, Swept
from board.engine.fantasy.arts import kind_of, point_of
from board.engine.fantasy.effects import Idea, Laid, Spell, amend, amended, end, sealed_off, spell, targets_of
from board.engine.fantasy.options import option
from board.engine.fantasy.scales import MASS, scale_of
from board.engine.fantasy.situation import (
    banish,
    bring_in,
    nature_of,
    near_ground,
    nearest_enemy,
    recruit,
    vacancy,
    worth,
)
from board.engine.fantasy.touches import WATER
from board.engine.fantasy.unseen import PHANTOM, appear
from board.engine.fantasy.urges import WILFUL, go_for
from board.engine.leaping import centred, room_near
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.state import Effect, State, Unit
from board.table.block import Block
from board.table.geometry import Outline, Point, Pose, bearing
from rules import words
from rules.chainmail.body import Body
from rules.chainmail.troops import Troops
from rules.fantasy.creatures import CREATURES, ROSTER
from rules.fantasy.tables import NUMBERS
from rules.pools import Total
from rules.procedure import Roll

ELEMENTALS = [it.name for it in CREATURES.values() if it.breed.kin == "elemental"]
PHANTOM_MONSTERS = 4
"""Figures, in an illusion of creatures that go in small bands."""


def _room_for(state: State, caster: Unit, troops: Troops, figures: int, at: Point) -> Block:
    """Facing the nearest enemy."""
    enemy = nearest_enemy(state, caster)
    heading = bearing(at, enemy.block.centre) if enemy else caster.block.pose.heading
    block = Block(Pose(*at), figures, line_files(figures, troops.base_size), troops.base_size)
    if found := room_near(vacancy(state, troops), centred(block, at, heading), 2):
        return found
    raise Refusal("There is no room there.")


def _toward_the_enemy(state: State, caster: Unit, inches: float) -> Point | None:
    enemy = nearest_enemy(state, caster)
    return (
        Pose(*caster.block.centre, bearing(caster.block.centre, enemy.block.centre)).at(0, inches)
        if enemy
        else None
    )


@spell("conjure_elemental")
class ConjureElemental(Spell):
    """Once its effect is no longer `kept`, the elemental is loose."""

    prompts = ('Click where it should rise, within 6" of him.',)
    hold = 45.0

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        return [(name, name) for name in ELEMENTALS]

    def _risen(self, state: State, caster: Unit, use: Use) -> tuple[Troops, Block]:
        troops, at = scale_of(state).sized(CREATURES[kind_of(use)]), point_of(use)
        if any(it.troop == troops.name and not it.phantom for it in state.units.values()):
            raise Refusal(f"There is already {words.one(troops.name.lower())}.")
        if math.dist(at, caster.block.centre) > self.lore.radius:
            raise Refusal(f"It must rise within {words.inches(self.lore.radius)} of him.")
        if troops.breed.has("of_water") and not near_ground(state, at, WATER, NUMBERS.water_reach):
            raise Refusal(f"It must rise within {words.inches(NUMBERS.water_reach)} of water.")
        return troops, _room_for(state, caster, troops, 1, at)

    def lay(self, state: State, caster: Unit, use: Use) -> Laid:
        troops, block = self._risen(state, caster, use)
        return Laid(Pose(*block.centre), (block.frame.outline,), note=troops.name)

    def land(self, play: Play, effect: Effect) -> Effect | None:
        troops, block = self._risen(play.state, play[effect.use.unit], effect.use)
        define, unit = recruit(play.state, effect.side, troops, block)
        bring_in(play, define, replace(unit, aloft=troops.breed.has("of_air")), f"{unit.name} rises")
        return replace(effect, targets=(unit.id,))

    def _binding(self, state: State, unit: Unit) -> Effect | None:
        return next((it for it in self.in_force(state) if unit.id in it.targets), None)

    def body(self, state: State, unit: Unit, body: Body) -> Body:
        fresh = (effect := self._binding(state, unit)) and effect.since == state.clock.turn
        return body._replace(helpless="It has only just risen") if fresh else body

    def tend(self, play: Play, effect: Effect) -> None:
        if not (found := targets_of(play.state, effect)):
            end(play, effect, "the elemental is gone")
        elif (
            not effect.kept
            and not play.state.foes(found[0])
            and (quarry := self._quarry(play.state, effect, found[0]))
        ):
            self._set_against(play, effect, found[0], quarry)
        else:
            amend(play, effect, replace(effect, pose=Pose(*found[0].block.centre)))

    def _quarry(self, state: State, effect: Effect, unit: Unit) -> Unit | None:
        others = (it for it in state.units.values() if it.id != unit.id and not it.hidden)
        conjurer = state.units.get(effect.use.unit)
        nearest = min(others, key=lambda it: math.dist(it.block.centre, unit.block.centre), default=None)
        return conjurer if conjurer and not conjurer.hidden else nearest

    def _set_against(self, play: Play, effect: Effect, unit: Unit, quarry: Unit) -> None:
        """A loose elemental is shown in the colours of its quarry's enemy."""
        side = quarry.side.other
        if unit.side is not side:
            fights = tuple(it for it in play.state.engagements if unit.id not in (it.attacker, it.defender))
            play.change(SetEngagements(fights), Put(replace(unit, side=side)))
        amend(play, effect, replace(effect, side=side, pose=Pose(*unit.block.centre)))

    def slip(self, play: Play, effect: Effect, why: str) -> None:
        loose = replace(effect, kept=False)
        play.tell(effect.side, "The elemental breaks loose!", amended(play.state, effect, loose), outcome=why)
        for unit in targets_of(play.state, effect):
            if quarry := self._quarry(play.state, loose, unit):
                self._set_against(play, loose, unit, quarry)
            play.put(play[unit.id].stamped(Mark.HALTED, 1, WILFUL))

    def move_begins(self, play: Play, unit: Unit) -> None:
        effect = self._binding(play.state, unit)
        if effect and not effect.kept:
            quarry = self._quarry(play.state, effect, unit)
            if quarry and quarry.side is not unit.side and not play.state.foes(unit):
                go_for(play, unit, quarry, f"it is loose, and hunts {quarry.name}", however_far=True)
            play.put(*(it.stamped(Mark.HALTED, 1, WILFUL) for it in targets_of(play.state, effect)))

    def badge(self, state: State, unit: Unit) -> str:
        return "loose" if (effect := self._binding(state, unit)) and not effect.kept else ""

    def undo(self, play: Play, effect: Effect) -> None:
        for unit in targets_of(play.state, effect):
            banish(play, unit, f"{unit.name} are sent back")

    def ideas(self, state: State, caster: Unit) -> Iterable[Idea]:
        enemy, at = nearest_enemy(state, caster), _toward_the_enemy(state, caster, self.lore.radius - 1)
        if enemy and math.dist(enemy.block.centre, caster.block.centre) > NUMBERS.bolt_range:
            yield from (
                Idea(20.0 - rank, "it can fight while he is out of range", at, name)
                for rank, name in enumerate(ELEMENTALS[:3])
            )


@spell("phantasmal_forces")
class PhantasmalForces(Spell):
    prompts = ("Click where the illusion should stand.",)
    secret = True

    def _models(self, state: State, caster: Unit) -> dict[str, Troops]:
        """Troops like his own army's first, since they are the easiest to believe."""
        own = [troops_of(state, it) for it in state.army(caster.side) if not it.phantom]
        models = (*own, *map(scale_of(state).sized, ROSTER))
        return {
            it.name: it for it in models if not (it.wheeled or it.breed.has("conjured") or it.breed.grade)
        }

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        return [(name, name[:28]) for name in self._models(state, caster)]

    def _seeming(self, state: State, caster: Unit, use: Use) -> tuple[Troops, Block]:
        if not (troops := self._models(state, caster).get(kind_of(use))):
            raise Refusal("He has no such troops to copy.")
        many = PHANTOM_MONSTERS if troops.breed.fantastic else NUMBERS.spell_figures
        figures = many if scale_of(state) is MASS and not troops.alone else 1
        return troops, _room_for(state, caster, troops, figures, point_of(use))

    def lay(self, state: State, caster: Unit, use: Use) -> Laid:
        troops, block = self._seeming(state, caster, use)
        return Laid(Pose(*block.centre), (block.frame.outline,), note=troops.bearer)

    def land(self, play: Play, effect: Effect) -> Effect | None:
        define, unit = recruit(
            play.state, effect.side, *self._seeming(play.state, play[effect.use.unit], effect.use)
        )
        unit = replace(unit, phantom=True, hidden=True).stamped(Mark.UNSEEN, 1, PHANTOM)
        bring_in(play, define, unit, f"An illusion of {unit.name} waits to be seen")
        return replace(effect, targets=(unit.id,))

    def move_begins(self, play: Play, unit: Unit) -> None:
        if unit.count(Mark.UNSEEN, PHANTOM):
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

    def ideas(self, state: State, caster: Unit) -> Iterable[Idea]:
        fresh = [
            it
            for it in state.enemies(caster)
            if not (nature_of(state, it).fantastic or it.marker(Mark.FEARED))
        ]
        for enemy in sorted(fresh, key=lambda it: math.dist(it.block.centre, caster.block.centre))[:1]:
            at = Pose(*enemy.block.centre, bearing(enemy.block.centre, caster.block.centre)).at(0, 14)
            yield Idea(min(15.0, 3.0 * len(fresh)), f"a false dragon may frighten {enemy.name}", at, "Dragon")


def _cloud(pose: Pose, travel: float = 0.0) -> Outline:
    """With the ground that it has just come over."""
    return pose.box(NUMBERS.cloud_width, NUMBERS.cloud_depth + travel)


@spell("cloudkill")
class Cloudkill(Spell):
    """It rolls straight on while its effect is `kept`, and then drifts."""

    prompts = ("Click the way that the cloud should roll.",)
    tint = "poison"
    hold = 12.0

    def lay(self, state: State, caster: Unit, use: Use) -> Laid:
        line = Pose(*caster.block.centre, bearing(caster.block.centre, point_of(use)))
        front = line.shifted(0, caster.block.depth + NUMBERS.cloud_depth)
        return Laid(front, (_cloud(front),))

    def _choke(self, play: Play, effect: Effect, outline: Outline, headline: str, start: Point) -> None:
        state = play.state
        under = figures_under(state, [outline], "")
        struck = {
            key: at
            for key, at in under.items()
            if not (nature_of(state, state.units[key[0]]).fantastic or sealed_off(state, start, at))
        }
        swept, names = (
            Swept(start, (outline,), struck=tuple(struck.values()), tint=self.tint),
            [name for name, _ in struck],
        )
        puts = [hit(under_fire(state.units[name], swept), names.count(name)) for name in dict.fromkeys(names)]
        play.tell(
            effect.side,
            headline,
            *puts,
            outcome=f"it kills {words.figures(len(names)) if names else 'nobody'}",
            cues=[swept],
        )
        scale_of(state).clear_dead(play, list(dict.fromkeys(names)))
        play.put(*(it.cleared({Mark.UNDER_FIRE}) for it in play.state.units.values() if it.id in names))

    def land(self, play: Play, effect: Effect) -> Effect | None:
        assert effect.pose
        self._choke(play, effect, _cloud(effect.pose), "The cloud forms", effect.pose.point)
        return replace(effect, kept=True)

    def slip(self, play: Play, effect: Effect, why: str) -> None:
        play.tell(
            effect.side,
            "The cloud begins to drift",
            amended(play.state, effect, replace(effect, kept=False)),
            outcome=why,
        )

    def drift(self, play: Play, effect: Effect) -> None:
        assert effect.pose
        pose, survey = effect.pose, play.state.survey
        if not effect.kept:
            face = play.throw(
                Roll(
                    effect.side,
                    f"drift/{effect.use.unit}",
                    (Total(dice=1, label="Drift, in sixths of a turn"),),
                )
            )
            pose = pose.turned(60 * face, pose.at(0, -NUMBERS.cloud_depth / 2))
        moved = replace(effect, pose=(pose := pose.shifted(0, NUMBERS.cloud_move)))
        amend(play, effect, moved)
        self._choke(play, moved, _cloud(pose, NUMBERS.cloud_move), "The cloud rolls on", effect.pose.point)
        if not shapely.box(0, 0, survey.width, survey.height).intersects(shapely.Polygon(_cloud(pose))):
            end(play, moved, "it has left the table")

    def shown(self, state: State, effect: Effect) -> Iterable[Aura]:
        return [Aura(_cloud(effect.pose), self.tint, self.lore.name)] if effect.pose else []

    def ideas(self, state: State, caster: Unit) -> Iterable[Idea]:
        if (at := _toward_the_enemy(state, caster, 10)) and not self.in_force(state):
            way = self.lay(state, caster, Use(caster.id, "", at)).pose.shifted(0, 3 * NUMBERS.cloud_move)
            units = (
                state.units[name]
                for name, _ in figures_under(state, [_cloud(way, 3 * NUMBERS.cloud_move)], "")
            )
            mortal = (it for it in units if not nature_of(state, it).fantastic)
            yield Idea(
                sum(worth(state, it) * (-2 if it.side is caster.side else 0.7) for it in mortal),
                "the enemy is in its path",
                at,
            )
