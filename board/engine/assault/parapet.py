"""What the garrison does from above: dropping rocks, and trying to catch a ram."""

import math
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from board.engine.assault.counters import AT_THE_PARAPET, ROCKS_DROPPED
from board.engine.assault.crews import footprint, in_ranks, present
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.rams import is_at_work
from board.engine.assault.wall_faces import head_of, inches_from, is_climber
from board.engine.assault.wrecking import damage_piece, piece_name, piece_strength
from board.engine.events import Assaulted, PutPiece
from board.engine.games import referee_of
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.cover import is_down
from board.engine.siege.walls import castle_of
from board.engine.state import State, Unit
from board.table.castle.structure import Structure
from board.table.geometry import Point
from rules import words
from rules.forecast import Forecast, LossOdds
from rules.pools import Line
from rules.procedure import chances_of
from rules.siege.assault import ASSAULT, ROCK_SAVES, catch_ram, rock_down_ladder
from rules.siege.equipment import PieceKind

POINTED_AT = 3.0
"""Inches from a piece within which a click means it."""


def is_above(state: State, unit: Unit) -> bool:
    """Whether a unit is of the garrison, up on a wall or a tower, and able to lean over it."""
    up = unit.side is state.setup.siege.holder and state.level_of(unit) > 0
    return up and is_climber(state, unit) and not is_down(state, unit)


def structures_under(state: State, unit: Unit) -> list[Structure]:
    found = (castle_of(state).structure_at(base.centre) for base in unit.block.bases)
    return [structure for structure in dict.fromkeys(found) if structure]


def rocks_left(state: State, structure: Structure) -> int:
    return structure.rocks - state.get(ROCKS_DROPPED.of(structure.id)) if structure.level else 0


class FromAbove(Power):
    """A game says who is too busy for it."""

    def why_busy(self, state: State, unit: Unit) -> str:
        """A single man does one thing in a turn. A unit in ranks has figures enough for several."""
        done = not in_ranks(state) and unit.get(AT_THE_PARAPET) == state.clock.turn
        return f"{unit.name} has already acted this turn." if done else ""

    def lean_over(self, play: Play, unit: Unit) -> None:
        reveal_if_hidden(play, unit.id)
        play.put(play[unit.id].set(AT_THE_PARAPET, play.state.clock.turn))


class AtEquipment(FromAbove):
    """It is aimed at one of the enemy's pieces."""

    key: str

    @abstractmethod
    def suits(self, state: State, piece: SiegePiece) -> bool: ...

    def targets(self, state: State, unit: Unit) -> list[SiegePiece]:
        if not (state.equipment and is_above(state, unit)):
            return []
        pieces = (piece for piece in state.equipment.values() if piece.side is not unit.side)
        return [
            piece
            for piece in pieces
            if self.suits(state, piece)
            and inches_from(unit, head_of(state, piece)) <= ASSAULT.drop_reach + 1e-6
        ]

    def aimed_at(self, state: State, unit: Unit, point: Point | None) -> SiegePiece:
        def inches(piece: SiegePiece) -> float:
            ends = state.pose_of(piece).point, footprint(state, piece).centre
            return min(math.dist(point or end, end) for end in ends)

        piece = min(self.targets(state, unit), key=inches)
        if inches(piece) > POINTED_AT:
            raise Refusal(f"Point at the {piece.kind}.")
        return piece

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        with_him = (piece for piece in self.targets(state, unit) if enemy.id in (*piece.crew, *piece.riders))
        return next((Use(unit.id, self.key, state.pose_of(piece).point) for piece in with_him), None)


class DropRock(AtEquipment):
    key = "rock"

    def suits(self, state: State, piece: SiegePiece) -> bool:
        manned = piece.kind is not PieceKind.LADDER or bool(piece.climbers)
        return manned and piece.rock != state.clock.turn and not piece.alight

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if not self.targets(state, unit):
            return None
        left = sum(rocks_left(state, structure) for structure in structures_under(state, unit))
        why_not = self.why_busy(state, unit) if left else "There are no rocks left here."
        tip = "Down a ladder that has men on it, or onto equipment."
        prompts = ("Click the ladder or the equipment.",)
        return PowerButton(self.key, f"Drop a rock ({left})", tip, prompts, why_not=why_not)

    def on_ladder(self, state: State, ladder: SiegePiece) -> list[Unit]:
        """A unit for each figure, from the top down."""
        climbers = present(state, ladder.climbers)
        return [unit for unit in climbers for _ in range(unit.figures)][: ASSAULT.ladder_climbers]

    def crush(self, play: Play, unit: Unit, ladder: SiegePiece) -> None:
        climbers = self.on_ladder(play.state, ladder)
        fates = play.run(rock_down_ladder(unit.id, len(climbers)))
        dead = [climber.id for climber, dies in zip(climbers, fates, strict=True) if dies]
        for name in dict.fromkeys(dead):
            headline = play.state.say(play[name], "{name} {are} swept off the ladder")
            referee_of(play.state).kill(play, play[name], dead.count(name), headline)

    def ladder_forecast(self, state: State, ladder: SiegePiece) -> Forecast:
        climbers, losses = self.on_ladder(state, ladder), defaultdict[int, float](float)
        for fates, chance in chances_of(partial(rock_down_ladder, "", len(climbers))).items():
            losses[sum(fates)] += chance
        saves = list(ROCK_SAVES.items())[: len(climbers) - 1]
        lines = [
            Line("The first man dies"),
            *(Line(f"The {place} lives on", f"1–{save}") for place, save in saves),
        ]
        chances = tuple(losses[dead] for dead in range(len(climbers) + 1))
        odds = LossOdds("Those on the ladder", chances, chances[-1], "all killed")
        return Forecast("Drop a rock down the ladder", tuple(lines), (odds,))

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        piece = self.aimed_at(state, unit, use.at)
        stock = max(structures_under(state, unit), key=partial(rocks_left, state))
        cue, is_ladder = Assaulted("rock", state.pose_of(piece)), piece.kind is PieceKind.LADDER
        headline = state.say(
            unit, "{name} {drop} a rock {} {}", "down" if is_ladder else "on", piece_name(piece)
        )

        def drop(play: Play) -> None:
            self.lean_over(play, unit)
            play.set(ROCKS_DROPPED.of(stock.id), state.get(ROCKS_DROPPED.of(stock.id)) + 1)
            play.change(PutPiece(replace(piece, rock=state.clock.turn)))
            if is_ladder:
                play.tell(unit.side, headline, cues=[cue])
                self.crush(play, unit, piece)
            else:
                damage_piece(play, unit.side, piece.id, ASSAULT.rock_damage, headline, cue)

        def odds() -> Forecast:
            if is_ladder:
                return self.ladder_forecast(state, piece)
            blow = Line("It takes", f"{ASSAULT.rock_damage} off its {piece_strength(piece)}", total=True)
            return Forecast(f"Drop a rock on the {piece.kind}", (blow,), ())

        return PlannedUse(
            drop, f"A rock on the {piece.kind}", footprint(state, piece).outlines, odds, "light"
        )

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """Rocks are kept for ladders, unless one would finish a piece. A man who is in no melee drops it."""
        for piece in self.targets(state, unit):
            finishes = piece.kind.is_heavy and piece_strength(piece) <= ASSAULT.rock_damage
            if worth := 10 if finishes else len(self.on_ladder(state, piece)) if piece.is_raised else 0:
                use = Use(unit.id, self.key, state.pose_of(piece).point)
                why = f"{unit.name}: drop a rock on the {piece.kind}"
                yield Suggestion(use, why, worth - 0.5 * bool(state.foes(unit)))


class CatchRam(AtEquipment):
    key = "catch ram"

    def suits(self, state: State, piece: SiegePiece) -> bool:
        return is_at_work(state, piece) and not piece.caught and piece.tried != state.clock.turn

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if not self.targets(state, unit):
            return None
        why_not = (
            state.say(unit, "{name} {are} in melee.") if state.foes(unit) else self.why_busy(state, unit)
        )
        tip = f"One try a turn, which needs {ASSAULT.ram_caught_on} or more on two dice."
        return PowerButton(self.key, "Catch the ram", tip, ("Click the ram.",), why_not=why_not)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        ram = self.aimed_at(state, unit, use.at)
        lost = words.count(ASSAULT.ram_blows_lost, "blow")
        fate = f"it loses {lost}" if state.setup.siege.ram_caught == "freed" else "it strikes no more"

        def grapple(play: Play) -> None:
            self.lean_over(play, unit)
            caught = play.run(catch_ram(unit.id))
            tried = replace(ram, tried=state.clock.turn, caught=ASSAULT.ram_blows_lost if caught else 0)
            play.tell(
                unit.side,
                state.say(unit, "{name} {try} to catch the ram"),
                PutPiece(tried),
                outcome=f"caught: {fate}" if caught else "it swings on",
                cues=[Assaulted("grapple", ram.pose)],
            )

        def odds() -> Forecast:
            chance = words.percent(chances_of(partial(catch_ram, unit.id))[True])
            lines = Line("On two dice", f"{ASSAULT.ram_caught_on}+"), Line("It is caught", chance, total=True)
            return Forecast("Catch the ram", (*lines, Line(f"If so, {fate}")), ())

        return PlannedUse(grapple, "Catch the ram", footprint(state, ram).outlines, odds, "light")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        for ram in self.targets(state, unit):
            yield Suggestion(
                Use(unit.id, self.key, ram.pose.point), f"{unit.name}: try to catch the ram", 0.4
            )
