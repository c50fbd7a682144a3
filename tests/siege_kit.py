"""The siege rules' test castle: a curtain along y = 12, two towers and a gate, and a bailey to the north."""

from msgspec.structs import replace

from board.armies.siege_train import with_equipment
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import RealDice
from board.engine.setting_up import Recruits
from board.engine.state import SiegeTerms
from board.files.armies import Army, parse_units
from board.files.locations import MAPS
from board.files.scenarios import Scenario
from board.table.castle.laying_out import castle_at
from board.table.sides import Side
from board.table.terrain import STRUCTURE_KINDS, Terrain, Works
from board.table.tiled import read_map
from rules.siege.equipment import PieceKind
from tests import table_kit
from tests.table_kit import patch


def part(kind, left, top, right, bottom, **works):
    return replace(patch(kind, left, top, right, bottom), works=Works(**works))


def castle(*more, wall="curtain", gate=None, **works):
    """Its sections are centred on x = 3, 9, 15, 33, 39 and 45. Stairs go up from (5, 8) to (5, 11)."""
    pieces = (
        part("bailey", 0, 0, 48, 11),
        part("tower", 18, 10, 22, 14),
        part(wall, 0, 11, 48, 13, **works),
        part("tower", 26, 10, 30, 14),
        part("gate", 22, 11, 26, 13, **gate or {}),
        part("stairs", 4, 8, 6, 11),
        *more,
    )
    return Terrain("Test castle", 48.0, 48.0, pieces)


def siege(rules, red, blue, terrain=None, terms=None, damage=(), real_dice=True, **options):
    """At the start of Red's first move. A unit is a line of a list, with x, y and heading."""
    referee = REFEREES[rules]
    armies = {
        side: Army(side.label, referee, tuple(table_kit.unit(*unit, referee=referee) for unit in units))
        for side, units in zip(Side, (red, blue), strict=True)
    }
    scenario = Scenario("Siege", referee, terrain or castle(), armies, options, 40, first=Side.RED)
    game = Battle(scenario._replace(siege=terms or SiegeTerms(), damage=damage).opening(1))
    if real_dice:
        game.give(RealDice(True))
    return game


def at(game, x, y=12):
    """The structure at a point."""
    return game.state.survey.castle.structure_at((x, y))


GROUNDS = "curtain-wall", "town-walls", "border-hold"
FOOT = {
    "chainmail": ["Heavy Foot", "Armored Foot", "Archers", "Crossbowmen", "Orcs", "Elves", "Swiss"],
    "chainmail-man": ["sword, chain", "pike, leather", "short bow", "battle axe, berserker", "Elf"],
    "book-of-war": ["Heavy Infantry", "Light Infantry", "Archers", "Pikemen"],
    "book-of-war-2023": ["Light Foot", "Elf Elite Archers", "Halfling Light Foot"],
}


def _equipped_foot(referee, luck, attacking):
    troop = parse_units(f"6 x {luck.choice(FOOT[referee.name])}", referee)[0].troop
    unit = Recruits(troop, luck.randint(6, 15) if referee.formation.has_ranks else luck.randint(4, 7))
    kinds = luck.choices(list(PieceKind), (1, 1, 1, 3), k=luck.randint(1, 3)) if attacking else []
    return with_equipment(referee, unit, kinds)


def random_siege(referee, luck, armies, options):
    """Some armies, with foot and equipment added, at a bundled castle or the editor's."""
    terrain = read_map(MAPS.find(luck.choice(GROUNDS)))[0]
    if luck.random() < 0.25:
        bare = Terrain("A ring of walls", 60.0, 48.0)
        terrain = replace(bare, pieces=tuple(castle_at(bare, (30, 12))))
    weakened = (replace(piece, works=Works(defense=luck.choice([0, 8]), oil=1)) for piece in terrain.pieces)
    pieces = [
        new if old.kind in STRUCTURE_KINDS else old for old, new in zip(terrain.pieces, weakened, strict=True)
    ]
    digs = referee.name.startswith("chainmail") and luck.random() < 0.5
    besiegers = {}
    for side, army in armies.items():
        foot = [_equipped_foot(referee, luck, side is Side.RED) for _ in range(2)]
        sappers = [Recruits(foot[0].troop, 4)] * 2 if digs and side is Side.RED else []
        besiegers[side] = Army(army.name, referee, (*army.units[:2], *foot, *sappers))
    terms = SiegeTerms(mines=int(digs), countermines=int(digs), mine_turn=3)
    scenario = Scenario("Siege", referee, replace(terrain, pieces=tuple(pieces)), besiegers, options, 10)
    return scenario._replace(siege=terms, mission=luck.choice(["siege", "siege", scenario.mission]))
