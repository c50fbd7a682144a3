"""No result of a simultaneous move depends on a unit's side, its place in a list, or who wrote first."""

import random
import re
from contextlib import suppress
from functools import cache

import pytest
from msgspec.structs import replace

from board.engine.door import give
from board.engine.events import changed
from board.engine.games import REFEREES
from board.engine.movement.drag import Drag
from board.engine.orders import Attack, EndPhase, Move, Refusal, Use, Walk, Walks
from board.engine.visibility import view_of
from board.games.chainmail import counters
from board.table.geometry import Pose
from board.table.terrain import Piece
from rules import dice
from tests import table_kit

SIZE = 48.0
ARMIES = {
    "mass": (
        "chainmail",
        [
            *("8 Heavy Foot", "9 Light Foot", "10 Archers", "6 Heavy Foot Throwers", "10 Swiss"),
            *("4 Medium Horse", "5 Heavy Horse", "6 Light Horse Archers", "4 Light Horse"),
        ],
    ),
    "fantasy": (
        "chainmail",
        ["Dragon", "Roc", "Wraith", "8 Elves", "6 Sprites", "Hero", "Giant", "4 Medium Horse"],
    ),
    "man": ("chainmail-man", ["sword", "spear", "longbow", "javelin", "lance, plate, medium horse", "mace"]),
}
SEEDS = {"mass": range(14), "fantasy": range(5), "man": range(6)}


def table(kind, luck):
    """Two ragged lines of six, within a move or two of each other."""
    rules, lines = ARMIES[kind]
    referee, apart = REFEREES[rules], 2.5 if kind == "man" else 7.5

    def army(y, heading):
        places = (SIZE / 2 + (at - 2.5) * apart for at in range(6))
        return [
            table_kit.unit(
                luck.choice(lines), x, y + luck.uniform(-3, 3), (heading + luck.uniform(-8, 8)) % 360, referee
            )
            for x in places
        ]

    pieces = [table_kit.patch("hill", 4, 20, 14, 27), table_kit.patch("rough", 30, 22, 36, 25)]
    options = {"turn_sequence": "simultaneous", "alignment": "free", "dragon_pride": "off"}
    return table_kit.battle(
        army(31, 0), army(17, 180), *pieces, seed=luck.randrange(999), referee=referee, **options
    )


def random_order(game, unit, luck):
    view = view_of(game.state, unit.side)
    phase, enemy, (x, y) = game.referee.phase(view), luck.choice(view.enemies(unit)), unit.block.centre
    nearest = min(view.enemies(unit), key=lambda other: abs(other.block.centre[0] - x))
    goal = luck.choice(
        [enemy.block.centre, nearest.block.centre, nearest.block.centre, (x + luck.uniform(-6, 6), SIZE - y)]
    )
    buttons = [action.order for action in phase.unit_actions(view, unit)]
    if luck.random() < 0.3:
        return luck.choice([*buttons, Attack(unit.id, enemy.id)])
    if phase.drag_rules.why_fixed(view, unit):
        return None
    return phase.drag_rules.drag(view, [unit], Drag((goal[0] - x, goal[1] - y), goal)).order


@cache
def written(kind, seed):
    """A position with both sides' orders written, as the second is about to seal."""
    luck = random.Random(f"{kind} {seed}")
    game = table(kind, luck)
    for last in False, True:
        for unit in game.state.army(game.referee.acting(game.state)):
            for _ in range(luck.choice([0, 1, 1, 1, 1, 2])):
                with suppress(Refusal):
                    if order := random_order(game, unit, luck):
                        game.give(order)
        if not last:
            game.give(EndPhase())
    return game.state


def after_moving(state):
    """The table once all have moved, up to the roll for the first side."""
    for event in give(state, EndPhase()).events:
        if event.headline == "Red and Blue roll off":
            break
        state = changed(state, event.changes)
    return state


def twin(name):
    """The id of the unit at the other end of the other side's list."""
    side, _, number = name.partition("-")
    number, dot, man = number.partition(".")
    return f"{'blue' if side == 'red' else 'red'}-{7 - int(number)}{dot}{man}" if number else name


def turned(point):
    return (SIZE - point[0], SIZE - point[1]) if point else None


def turned_pose(pose):
    return Pose(*turned(pose.point), (pose.heading + 180) % 360)


def mirrored_part(part):
    if isinstance(part, Walks):
        return Walks(
            tuple(
                Walk(twin(walk.unit), tuple(map(turned_pose, walk.legs)), walk.charge) for walk in part.walks
            )
        )
    if isinstance(part, Use):
        return Use(twin(part.unit), part.power, turned(part.at), turned(part.to))
    return replace(part, unit=twin(part.unit))


def mirrored(state):
    """With the sides swapped, each list reversed, and the table turned through 180 degrees."""
    units = [
        replace(
            unit, id=twin(unit.id), side=unit.side.other, block=unit.block.at(turned_pose(unit.block.pose))
        )
        for unit in reversed(state.units.values())
    ]
    orders = [
        replace(
            order,
            unit=twin(order.unit),
            fire_at=twin(order.fire_at),
            ward=twin(order.ward),
            **{
                when: tuple(map(mirrored_part, getattr(order, when))) for when in ("before", "moves", "after")
            },
        )
        for order in reversed(state.written.values())
    ]
    terrain = state.setup.terrain
    pieces = tuple(Piece(piece.kind, tuple(map(turned, piece.outline))) for piece in terrain.pieces)
    return replace(
        state,
        setup=replace(state.setup, terrain=replace(terrain, pieces=pieces)),
        units={unit.id: unit for unit in units},
        written={order.unit: order for order in orders},
    )


def result_of(state, name_of=str, pose_of=lambda pose: pose):
    """Where each unit is and how it stands, and who is attacking whom."""
    units = {}
    for unit in state.units.values():
        x, y, heading = pose_of(unit.block.pose)
        numbers = x, y, (heading + 0.5) % 360, unit.spent
        marks = sorted(marker.kind for marker in unit.markers)
        units[name_of(unit.id)] = (
            pytest.approx(numbers, abs=1e-3),
            unit.figures,
            unit.block.files,
            unit.aloft,
            marks,
        )
    attacks = set()
    for fight in state.engagements:
        attack = name_of(fight.attacker), name_of(fight.defender)
        attacks |= {
            (*pair, fight.skew)
            for pair in ([attack, attack[::-1]] if fight.get(counters.MUTUAL) else [attack])
        }
    return units, attacks


CASES = [(kind, seed) for kind, seeds in SEEDS.items() for seed in seeds]


@pytest.mark.parametrize(("kind", "seed"), CASES)
def test_the_mirror_image_of_a_move_ends_as_its_mirror_image(kind, seed, monkeypatch):
    """Blue's orders are now the first to have been written. Each unit keeps its dice."""
    state, throw = written(kind, seed), dice.throw
    expected = result_of(after_moving(state), twin, turned_pose)

    def as_before(sides, seed, turn, series, *number):
        return throw(
            sides, seed, turn, re.sub(r"(red|blue)-[\d.]+", lambda name: twin(name[0]), series), *number
        )

    monkeypatch.setattr(dice, "throw", as_before)
    units, attacks = result_of(after_moving(mirrored(state)))
    assert {name: (numbers.expected, *rest) for name, (numbers, *rest) in units.items()} == expected[0]
    assert attacks == expected[1]


def test_who_wrote_first_changes_nothing():
    for seed in range(4):
        state = written("mass", seed)
        swapped = replace(state, clock=replace(state.clock, first=state.clock.first.other))
        assert after_moving(swapped).units == after_moving(state).units


def test_the_positions_put_the_rules_to_work():
    orders = [order for case in CASES for order in written(*case).written.values()]
    assert sum(move.charge for order in orders for move in order.moves if isinstance(move, Move)) > 20
    assert any(order.ward for order in orders) and any(order.pause is not None for order in orders)
    assert any(isinstance(move, Use) for order in orders for move in order.moves)
