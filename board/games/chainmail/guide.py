"""What Chainmail's players are told at both scales: the cost of ground, and the supplement's tables."""

import math

from board.engine.guide import ReferenceTable
from board.engine.state import State
from board.games.chainmail.written.guide import written_order_pages
from board.table.pace import ROADS
from board.table.terrain import Ground
from rules import words
from rules.chainmail.numbers import GOING, NUMBERS
from rules.fantasy.tables import COMBAT, SPELLS


def moving_effects(kind: Ground) -> list[str]:
    """What ground that can be entered does to a move and to a charge."""
    going = GOING[kind]
    if kind is Ground.HILL:
        return [f'Each inch uphill costs {going.cost_per_inch:g}".', "Charges only downhill."]
    if math.isinf(going.crossing):
        speed = "Takes a whole move to cross."
    elif going.crossing:
        speed = f"Takes {words.inches(going.crossing)} to cross."
    elif going.cost_per_inch != 1:
        speed = f'Each inch costs {going.cost_per_inch:g}".'
    elif kind in ROADS:
        speed = "A move that keeps to it gets the unit's road bonus, if it has one."
    else:
        speed = "Full speed."
    return [speed, "Charges are allowed." if going.charge_allowed else "No charges."]


def sight_effects(kind: Ground) -> list[str]:
    if kind is Ground.HILL:
        return ["Hides what lies behind it."]
    if GOING[kind].sight == "dense":
        return [f"Blocks sight beyond {words.inches(NUMBERS.wood_edge)}."]
    return ["Blocks sight."] if GOING[kind].sight == "solid" else []


def heading_of(key: str) -> str:
    """A table's key, such as "super_hero", as a heading."""
    return key.replace("_", " ").capitalize()


def optional_pages(state: State) -> dict[str, list[ReferenceTable]]:
    """Those that only some battles need."""
    return written_order_pages(state) | fantasy_pages(state)


def fantasy_pages(state: State) -> dict[str, list[ReferenceTable]]:
    """The supplement's pages, or none in a historical battle."""
    if not state.setup.has_creatures:
        return {}
    combat = ReferenceTable(
        "Fantasy Combat Table",
        ("Attacker", *map(heading_of, COMBAT)),
        [(heading_of(attacker), *(row[defender] for defender in COMBAT)) for attacker, row in COMBAT.items()],
        "Two dice. More than the number kills, and the number itself drives the defender back.",
    )
    spells = ReferenceTable(
        "Spells",
        ("", "Complexity", "Turns", "Effect"),
        [
            (spell.name, f"{spell.complexity}", f"{spell.turns or ''}", spell.about)
            for spell in SPELLS.values()
        ],
    )
    return {"Monsters": [combat], "Spells": [spells]}
