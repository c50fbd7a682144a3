"""Any order at all, at any moment of any game, is applied or refused."""

import math
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from board.armies.roster import roster_of
from board.bot.players.reckless import Reckless
from board.engine import orders
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import Refusal
from board.engine.visibility import view_of
from board.files.save_checks import check_battle
from board.table.block import Arc
from board.table.geometry import Pose
from board.table.march import Face, Go, Wheel
from board.table.sides import Side
from board.table.terrain import Ground, Piece
from tests import table_kit
from tests.random_kit import random_battle
from tests.table_kit import assert_sound

WILD = (0, -1, -1e9, 1e9, 1e-12, math.inf, math.nan)


def any_overrule(luck, referee, state, name, pose):
    """One of the referee's orders that change the game's setting."""
    terrain, troop = state.setup.terrain, luck.choice(roster_of(referee))
    square = tuple((pose.x + x, pose.y + y) for x, y in ((0, 0), (3, 0), (3, 3), (0, 3)))
    keys = [phase.key for phase in referee.phases(state.setup).turn]
    text = luck.choice(("Ford", "", "\0", "x" * 1000, "<b>"))
    return luck.choice(
        (
            orders.AddUnit(luck.choice(list(Side)), troop, luck.choice((troop.crew or 1, 4, 0)), pose),
            orders.SetHits(name, luck.randint(-1, 3)),
            orders.SetTerrain(
                (*terrain.pieces[luck.randint(0, 1) :], Piece(luck.choice(list(Ground)), square))
            ),
            orders.SetWeather(luck.choice([*referee.weathers(), "frogs"])),
            orders.GoToPhase(luck.choice([*keys, "tea"])),
            orders.SwapTurns(),
            luck.choice(
                (orders.LayPin(pose.point, text), orders.LiftPin(luck.randint(-1, 1)), orders.WriteNote(text))
            ),
        )
    )


def any_order(luck, referee, state):
    """Mostly ones that a player might give, with now and then a part that makes no sense."""
    own = state.army(referee.acting(state))
    unit = luck.choice(own if own and luck.random() < 0.8 else list(state.units.values()))
    other, phase = luck.choice(list(state.units.values())), referee.phase(state)
    name = unit.id if luck.random() < 0.97 else "nobody"

    def number(least, most):
        return luck.uniform(least, most) if luck.random() < 0.96 else luck.choice(WILD)

    def point():
        x, y = luck.choice((unit, other)).block.centre
        return (x, y) if luck.random() < 0.4 else (x + number(-8, 8), y + number(-8, 8))

    def move():
        steps = Go(number(0, 15)), Wheel(number(-100, 100)), Face(luck.choice(list(Arc))), Go(1, Arc.LEFT)
        return orders.Move(
            name, tuple(luck.choices(steps, (8, 4, 2, 1), k=luck.randint(0, 3))), luck.random() < 0.3
        )

    pose = Pose(*point(), number(0, 360))
    spots = (orders.Spot(name, pose, luck.randint(-1, 8)),) * luck.choice((0, 1, 1, 1, 2))
    offered = [key for power in phase.powers(state, unit) for key, _ in power.kinds[:30] or [(power.key, "")]]
    buttons = [action.order for action in (*phase.unit_actions(state, unit), *phase.actions(state))]
    weighted = [
        (move(), 6),
        (orders.MoveTogether((move(), move())), 1),
        (orders.Walks((orders.Walk(name, (pose,) * luck.randint(0, 2), luck.random() < 0.3),)), 4),
        (
            orders.Use(
                name, luck.choice(offered or ["fly"]), *[point(), point()][: luck.choice((0, 1, 2, 2))]
            ),
            8,
        ),
        (
            orders.Use(
                name, luck.choice(("", "fire_ball/x", "carry/nobody", "dispel/", "polymorph/Cat")), point()
            ),
            1,
        ),
        (luck.choice(buttons or [orders.LineUp()]), 4),
        (orders.Command(name, luck.choice(("square", "mount", "files x", "files 0", "lob", ""))), 1),
        (orders.Attack(name, other.id), 4),
        (orders.Aim(name, point()), 1),
        (orders.Reform(name, luck.randint(-1, 12)), 1),
        (orders.Answer(tuple(luck.randint(-1, 6) for _ in range(luck.randint(0, 2)))), 2),
        (luck.choice((orders.Place(spots), orders.Shift(spots), orders.Begin(), orders.FightAll())), 2),
        (luck.choice((orders.SetRouted(name, not unit.routed), orders.Refresh(name))), 0.5),
        (luck.choice((orders.RealDice(not state.real_dice), orders.EndPhase())), 0.3),
        (orders.SetFigures(name, luck.choice((-1, 0, unit.figures - 1, unit.figures + 1, 10**6))), 0.2),
        (any_overrule(luck, referee, state, name, pose), 3),
    ]
    return luck.choices(*zip(*weighted, strict=True))[0]


def throw_orders(rules, seed, rounds):
    """A bot moves the battle on between them."""
    game, luck, bot = random_battle(rules, seed), random.Random(seed), Reckless()
    for _ in range(rounds):
        for _ in range(4):
            if not game.state.result and game.state.units:
                with suppress(Refusal):
                    game.give(any_order(luck, game.referee, game.state))
        if not game.state.result:
            game.give(bot.decide(view_of(game.state, game.referee.acting(game.state))).order)
        assert_sound(game)
    assert Battle(game.opening, game.history).state == game.state
    check_battle(game.referee, game.opening, game.history)  # so that its save would open


@pytest.mark.parametrize("rules", REFEREES)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_any_order_is_applied_or_refused_and_leaves_the_table_sound(rules, seed):
    throw_orders(rules, seed, 45)


@pytest.mark.parametrize("number", [1e9, math.inf, math.nan])
def test_an_order_that_would_spoil_the_save_is_refused_though_the_rules_ignore_its_number(number):
    rules = REFEREES["book-of-war-2023"]
    led, enemy = (
        table_kit.unit("6 archers, led by Lord, 12th level", 30, 40, 0, rules),
        table_kit.unit("6 archers", 20, 2, 180, rules),
    )
    with pytest.raises(Refusal):
        table_kit.battle([led], [enemy], referee=rules).give(orders.Use("red-1", "leave", (10, number)))
