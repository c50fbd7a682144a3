"""Cloudkill."""

from collections.abc import Iterable

import shapely
from msgspec.structs import replace

from board.engine.events import Swept
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.state import Effect, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import creature_traits_of, cut_short, worth
from board.games.chainmail.fantasy.spells.aiming import toward_the_enemy
from board.games.chainmail.fantasy.spells.in_force import (
    Spell,
    SpellPlacement,
    SpellSuggestion,
    amend,
    amended,
    end,
    shells_round,
)
from board.games.chainmail.mass.measure.artillery import figures_under
from board.games.chainmail.mass.resolve.artillery import under_fire
from board.games.chainmail.mass.resolve.losses import hit
from board.games.chainmail.powers import point_of
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.geometry import Outline, Point, Pose, bearing
from board.table.march import March
from board.table.survey import Survey
from board.table.terrain import STRUCTURE_KINDS
from rules import words
from rules.fantasy.tables import NUMBERS, SPELLS
from rules.pools import Total
from rules.procedure import Roll


def _cloud(pose: Pose, travel: float = 0.0) -> Outline:
    """With the ground that it has just come over."""
    return pose.box(NUMBERS.cloud_width, NUMBERS.cloud_depth + travel)


def _clear_ahead(survey: Survey, front: Pose, inches: float) -> float:
    """A cloud stops at a standing wall."""
    edge = _cloud(front)[:2]
    stretches = survey.stretches((edge[0], edge[1]), front.forward, inches) if survey.castle else []
    return min([inches, *(stretch.start for stretch in stretches if stretch.kind in STRUCTURE_KINDS)])


class Cloudkill(Spell):
    """It rolls straight on while its effect is `kept`, and then drifts."""

    row = SPELLS["cloudkill"]
    prompts = ("Click the way that the cloud should roll.",)
    tint = "poison"
    upkeep_worth = 12.0

    def reach(self, state: State, caster: Unit) -> float:
        """To the far side of the cloud, where it first forms."""
        return caster.block.depth + NUMBERS.cloud_depth

    def is_aimed_against(self, state: State, enemy: Unit) -> bool:
        return not creature_traits_of(state, enemy).fantastic

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        line = Pose(*caster.block.centre, bearing(caster.block.centre, point_of(use)))
        front = line.shifted(0, self.reach(state, caster))
        return SpellPlacement(front, (_cloud(front),))

    def _choke(self, play: Play, effect: Effect, outline: Outline, headline: str, start: Point) -> None:
        state = play.state
        under = figures_under(state, [outline], "")
        struck = {
            key: at
            for key, at in under.items()
            if not (creature_traits_of(state, state.units[key[0]]).fantastic or shells_round(state, at))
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
        play.put(
            *(unit.without(counters.UNDER_FIRE) for unit in play.state.units.values() if unit.id in names)
        )

    def diverts(self, state: State, unit: Unit, done: March) -> tuple[March, str] | None:
        """Those that it would kill stop at its edge."""
        clouds = [shapely.Polygon(_cloud(effect.pose)) for effect in self.in_force(state) if effect.pose]

        def choking(block: Block) -> bool:
            return any(
                shapely.intersects(clouds, shapely.Polygon(outline)).any() for outline in block.outlines
            )

        safe = creature_traits_of(state, unit).fantastic or choking(unit.block)
        return None if safe else cut_short(state, unit, done, choking, "Stopped by the cloud")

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
        inches = _clear_ahead(survey, pose, NUMBERS.cloud_move)
        moved = replace(effect, pose=(pose := pose.shifted(0, inches)))
        amend(play, effect, moved)
        self._choke(play, moved, _cloud(pose, inches), "The cloud rolls on", effect.pose.point)
        if not shapely.box(0, 0, survey.width, survey.height).intersects(shapely.Polygon(_cloud(pose))):
            end(play, moved, "it has left the table")

    def shown(self, state: State, effect: Effect) -> Iterable[Aura]:
        return [Aura(_cloud(effect.pose), self.tint, self.row.name, "cloud")] if effect.pose else []

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        if (at := toward_the_enemy(state, caster, 10)) and not self.in_force(state):
            way = self.place(state, caster, Use(caster.id, "", at)).pose.shifted(0, 3 * NUMBERS.cloud_move)
            units = (
                state.units[name]
                for name, _ in figures_under(state, [_cloud(way, 3 * NUMBERS.cloud_move)], "")
            )
            mortal = (unit for unit in units if not creature_traits_of(state, unit).fantastic)
            yield SpellSuggestion(
                sum(worth(state, unit) * (-2 if unit.side is caster.side else 0.7) for unit in mortal),
                "the enemy is in its path",
                at,
            )
