"""The help for a siege, in either game: what the parts of a castle do, and a page of its numbers."""

from board.engine.games import referee_of
from board.engine.guide import ReferenceTable
from board.engine.state import State
from board.table.terrain import Ground
from rules import words
from rules.siege.assault import ASSAULT
from rules.siege.equipment import EQUIPMENT, PieceKind, PieceRow
from rules.siege.numbers import NUMBERS

RAMPART = "Bars the way and blocks sight. Foot stand on top, in soft cover against shots from outside."
CASTLE_GROUND = {
    Ground.CURTAIN: [RAMPART],
    Ground.EARTHWORK: [RAMPART],
    Ground.PALISADE: [RAMPART, "It can burn."],
    Ground.TOWER: ["As a wall, but higher: it sees over one, and no ladder reaches its top."],
    Ground.GATE: [
        "Bars the way while it is shut. Whoever touches it from inside can work it, as a whole move."
    ],
    Ground.BAILEY: ["The inside of the castle, from which the walls are climbed with no ladders."],
}
USES = {
    PieceKind.SIEGE_TOWER: f"Drops its bridge on a wall, where {ASSAULT.tower_abreast} a side fight.",
    PieceKind.RAM: f"Takes {ASSAULT.ram_damage} a turn off what it touches.",
    PieceKind.MANTLET: f"Shelters {EQUIPMENT[PieceKind.MANTLET].shelters} from ahead. One may shoot.",
    PieceKind.LADDER: f"Climbed next turn, against up to {ASSAULT.ladder_defenders} defenders.",
}


def ground_effects(state: State, kind: Ground) -> list[str]:
    """What a kind of ground does: by this guide if it is part of a castle, and otherwise by the game's."""
    if kind is Ground.STAIRS:
        singly = state.setup.terrain.single_figures
        return ['The way up a wall. Each inch costs 2".' if singly else "Open ground, to troops in ranks."]
    return CASTLE_GROUND.get(kind) or referee_of(state).guide.ground(state, kind)


def _speed(row: PieceRow) -> str:
    if row.kind is PieceKind.LADDER:
        return f"Half speed for one, and full for {row.most_crew}"
    return f"{words.inches(row.inches_per_man)} a figure, up to {words.inches(row.max_move)}"


def siege_pages(state: State) -> dict[str, list[ReferenceTable]]:
    if state.survey.castle is None:
        return {}
    equipment = [
        (row.kind.capitalize(), _speed(row), str(row.defense or "–"), USES[row.kind])
        for row in EQUIPMENT.values()
    ]
    pool = f"{words.inches(ASSAULT.oil_pool_width)} by {words.inches(ASSAULT.oil_pool_depth)}"
    from_above = [
        ("Rock", f"Down a ladder that has men on it; or {ASSAULT.rock_damage} damage to equipment."),
        ("Oil", f"Covers {pool}, sets wood alight, and bars the ground for {ASSAULT.oil_turns} turns."),
        ("Catching a ram", f"{ASSAULT.ram_caught_on}+ on two dice, once a turn."),
    ]
    work = [
        ("Abatis", "The garrison blocks a breach with one, and the attacker pulls it down."),
        (
            "Ditch",
            f"A strip {words.inches(ASSAULT.fill_width)} wide is filled, for a ram or a tower to cross.",
        ),
    ]
    carry = "Drag a unit onto a wall or a gate to bring its equipment there, and again next turn to climb."
    reach = f"Within {words.inches(ASSAULT.drop_reach)}. Point at a wall to see its rocks and oil."
    party = f"Each takes {words.figures(NUMBERS.work_party)} for {NUMBERS.work_turns} whole moves."
    return {
        "Sieges": [
            ReferenceTable("Equipment", ("", "Speed", "Strength", "Use"), equipment, carry),
            ReferenceTable("From the wall", ("", "Effect"), from_above, reach),
            ReferenceTable("Work", ("", "Effect"), work, party),
        ]
    }
