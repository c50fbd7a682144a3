"""A dragon's breath, and the rest that it needs after its last."""

from msgspec.structs import replace

from board.engine.events import Delivery, Put
from board.engine.orders import Use
from board.engine.play import Play
from board.engine.powers import PowerButton, PowerRange, Tint
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack, line_toward
from board.games.chainmail.fantasy.abilities.invisibility import act_openly
from board.games.chainmail.fantasy.blasts import (
    Blast,
    unleash,
)
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.powers import PowerTiming, point_of, why_busy
from board.table.geometry import Outline, Point, circle
from rules.fantasy.tables import NUMBERS

BREATHS: dict[str, Tint] = {
    "fire": "fire",
    "frost": "frost",
    "acid": "poison",
    "gas": "poison",
    "lightning": "holy",
}
REKINDLING = "must rekindle"


class DragonBreath(AreaAttack):
    timing = PowerTiming.MISSILES
    key = noun = "breath"

    def reach(self, state: State, unit: Unit) -> float:
        return creature_traits_of(state, unit).number("breath")

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        """From its mouth, whichever way it turns its head."""
        return PowerRange(circle(unit.block.centre, unit.block.depth / 2), self.reach(state, unit))

    def distance_thrown(self, state: State, unit: Unit, at: Point) -> float:
        return self.reach(state, unit)

    def blast(self, state: State, unit: Unit, at: Point) -> Blast:
        kind, length = creature_traits_of(state, unit).word("breath"), self.reach(state, unit)
        mouth = line_toward(unit, at).shifted(0, unit.block.depth / 2)
        near, far = NUMBERS.breath_mouth / 2, NUMBERS.breath_end / 2
        outline: Outline = (
            mouth.at(-near, 0),
            mouth.at(-far, length),
            mouth.at(far, length),
            mouth.at(near, 0),
        )
        if kind == "lightning":
            outline = mouth.shifted(0, length).box(NUMBERS.lightning_width, NUMBERS.lightning_length)
        delivery: Delivery = "lightning" if kind == "lightning" else "breath"
        return Blast(unit, outline, at, "dragon_fire", delivery, BREATHS[kind])

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        left = NUMBERS.breaths - unit.get(counters.BREATHS)
        why_not = why_busy(state, unit)
        if not (why_not or left):
            why_not = "It must stand on the ground for a turn to rekindle."
        why_not = why_not or hooks.why_no_shot(state, unit) or ""
        return PowerButton(
            self.key,
            f"Breathe ({left})",
            "It kills nearly all that it touches",
            ("Click the way to breathe.",),
            why_not=why_not,
        )

    def launch(self, unit: Unit, use: Use, play: Play) -> None:
        act_openly(play, unit)
        play.put(play[unit.id].add(counters.BREATHS, 1))
        kind = creature_traits_of(play.state, unit).word("breath")
        unleash(
            play,
            self.blast(play.state, unit, point_of(use)),
            play.state.say(unit, "{name} {breathe} {}", kind),
        )


class Breathing(TableRule):
    def move_begins(self, play: Play, unit: Unit) -> None:
        """After its last breath it must land, and stay still for a turn."""
        if unit.get(counters.BREATHS) >= NUMBERS.breaths and not play.state.foes(unit):
            down = replace(unit, aloft=False).set(counters.HALTED, REKINDLING)
            play.tell(
                unit.side,
                play.state.say(
                    unit, "{name} {land} to rekindle" if unit.aloft else "{name} {stand} to rekindle"
                ),
                Put(down),
            )

    def turn_ends(self, play: Play, unit: Unit) -> None:
        if unit.get(counters.HALTED) == REKINDLING:
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {have} breath again"),
                Put(unit.without(counters.BREATHS)),
            )
