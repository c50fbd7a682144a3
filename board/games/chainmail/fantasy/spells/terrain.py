"""Spells that move the ground, or seem to."""

import math
from collections.abc import Iterable

import shapely

from board.engine.events import SetPieces
from board.engine.movement.drag import ground_name
from board.engine.movement.move_terrain import ROOTED, MovedTerrain, piece_at, shifted
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.state import Effect, State, Unit
from board.games.chainmail.fantasy.spells.in_force import Spell, SpellPlacement, SpellSuggestion, end
from board.games.chainmail.powers import kind_of, point_of
from board.games.chainmail.queries import troops_of
from board.games.chainmail.scale import scale_of
from board.table.geometry import Point, Pose, between, circle
from board.table.terrain import Ground, Piece
from rules import words
from rules.fantasy.tables import SPELLS

LOOSE = frozenset({Ground.WOODS, Ground.HILL, Ground.ROUGH, Ground.MARSH})
LOBES = 5


def _archers_near(state: State, caster: Unit) -> list[Unit]:
    archers = (
        enemy for enemy in state.enemies(caster) if troops_of(state, enemy).shooters and not state.foes(enemy)
    )
    return sorted(archers, key=lambda archer: math.dist(archer.block.centre, caster.block.centre))[:1]


class MovingTerrain(Spell):
    row = SPELLS["moving_terrain"]
    prompts = (
        "Click the wood, hill, marsh or rough ground to shift.",
        'Click where it should go, up to 6" away.',
    )

    def _piece(self, state: State, use: Use) -> Piece:
        if piece := piece_at(state, point_of(use), LOOSE):
            return piece
        raise Refusal("Point at woods, a hill, marsh or rough ground.")

    def _shift(self, state: State, use: Use, to: Point) -> MovedTerrain:
        return shifted(
            state, self._piece(state, use), point_of(use), to, self.row.radius, scale_of(state).barred
        )

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        if use.to is None:
            piece = self._piece(state, use)
            return SpellPlacement(
                Pose(*point_of(use)), (piece.outline,), note=ground_name(piece.kind).capitalize()
            )
        shift = self._shift(state, use, use.to)
        return SpellPlacement(
            Pose(*point_of(use)), (shift.outline,), note=f"Shift it {words.inches(shift.inches)}"
        )

    def land(self, play: Play, effect: Effect) -> Effect | None:
        assert effect.use.to
        shift = self._shift(play.state, effect.use, effect.use.to)
        play.tell(
            effect.side,
            f"The ground shifts {words.inches(shift.inches)}",
            *shift.changes,
            outcome=ground_name(shift.kind),
        )
        return None

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        for enemy in state.enemies(caster):
            at = enemy.block.centre
            if not state.foes(enemy) and piece_at(state, at, LOOSE) and not troops_of(state, enemy).alone:
                yield SpellSuggestion(
                    6.0, f"it will carry {enemy.name} away", at, to=between(caster.block.centre, at, 1.5)
                )


def _false_piece(use: Use, radius: float) -> Piece:
    """Lobed, as a real piece would be."""
    x, y = point_of(use)
    rim = circle((x, y), radius)
    reaches = (0.88 + 0.12 * math.sin(LOBES * math.tau * n / len(rim) + x + y) for n in range(len(rim)))
    return Piece(
        Ground(kind_of(use)),
        tuple(between((x, y), rim_point, share) for rim_point, share in zip(rim, reaches, strict=True)),
    )


class HallucinatoryTerrain(Spell):
    """The piece is laid as a real one, so that nothing in the enemy's view tells it apart."""

    row = SPELLS["hallucinatory_terrain"]
    prompts = ("Click where the false ground should lie.",)
    secret = True

    def kinds(self, state: State, caster: Unit) -> list[tuple[str, str]]:
        return [(kind, kind.capitalize()) for kind in (Ground.WOODS, Ground.MARSH, Ground.ROUGH)]

    def _touched(self, state: State, piece: Piece, units: Iterable[Unit]) -> bool:
        area = shapely.Polygon(piece.outline)
        return any(
            area.dwithin(shapely.Polygon(outline), 0.05)
            for unit in units
            if not unit.aloft
            for outline in unit.block.outlines
        )

    def place(self, state: State, caster: Unit, use: Use) -> SpellPlacement:
        piece, (x, y) = _false_piece(use, self.row.radius), point_of(use)
        if not (0 < x < state.survey.width and 0 < y < state.survey.height):
            raise Refusal("That is off the table.")
        if state.survey.area(ROOTED).intersects(shapely.Polygon(piece.outline)):
            raise Refusal("It can't lie on water, walls or buildings.")
        if self._touched(state, piece, state.enemies(caster)):
            raise Refusal("An enemy's touch would end it at once.")
        return SpellPlacement(Pose(x, y), (piece.outline,))

    def land(self, play: Play, effect: Effect) -> Effect | None:
        play.change(SetPieces((*play.state.setup.terrain.pieces, _false_piece(effect.use, self.row.radius))))
        return effect

    def tend(self, play: Play, effect: Effect) -> None:
        piece, living = _false_piece(effect.use, self.row.radius), play.state.army(effect.side.other)
        if piece not in play.state.setup.terrain.pieces:
            end(play, effect, "magic has shifted it, and it stays")
        elif self._touched(play.state, piece, [unit for unit in living if not unit.phantom]):
            end(play, effect, "an enemy has touched it")

    def undo(self, play: Play, effect: Effect) -> None:
        piece, pieces = _false_piece(effect.use, self.row.radius), play.state.setup.terrain.pieces
        if piece in pieces:
            play.tell(
                effect.side,
                f"Only an illusion: {ground_name(piece.kind)}",
                SetPieces(tuple(other for other in pieces if other != piece)),
            )

    def shown(self, state: State, effect: Effect) -> Iterable[Aura]:
        return [Aura(_false_piece(effect.use, self.row.radius).outline, self.tint, "Illusion")]

    def suggest(self, state: State, caster: Unit) -> Iterable[SpellSuggestion]:
        if not self.in_force(state):
            for archers in _archers_near(state, caster):
                at = archers.block.pose.at(0, self.row.radius + 2)
                yield SpellSuggestion(8.0, f"false woods will blind {archers.name}", at, Ground.WOODS)
