"""The first round of a duel has the odds of that round on the table, with the fronts aligned at one end.

The 2011 targets stand in one rank, since only duels add to morale for ranks.
"""

import numpy as np
import pytest

from board.engine.orders import Move
from board.engine.setting_up import Recruits
from board.lab.duels.fight import advance, charge
from board.lab.duels.troop_set import referee_for
from board.lab.duels.turn import HitSource
from board.table.geometry import Pose
from board.table.march import Go
from tests.duel_kit import Staged, troops
from tests.table_kit import battle, go_to, patch, rolls_in

COPIES = 60_000
CLOSE = 0.008
"""Four standard errors."""


def facing(red, blue, gap, ground, weather):
    """Their left ends, as the table lies, are in line."""
    units = [
        Recruits(troop, figures, files, pose=Pose(10 + files * troop.base / 2, y, heading))
        for (troop, figures, files), y, heading in ((red, 10.0 + gap, 0.0), (blue, 10.0, 180.0))
    ]
    pieces = [patch(ground, 0, 0, 48, 48)] * (ground != "open")
    sky = "off" if weather == "cloudy" else weather
    return battle(units[:1], units[1:], *pieces, referee=referee_for(red[0].year), weather=sky)


def shares(losses, length):
    return np.bincount(losses, minlength=length) / len(losses)


def assert_alike(game, staged, action, source, figures):
    go_to(game, "red", "Attack")
    unit_odds = game.referee.prospect(game.state, *game.state.units.values()).forecast.loss_odds[0]
    ended = staged.play(action)
    assert unit_odds.expected > 0
    assert shares(figures - staged.tally.left[source], len(unit_odds.losses)) == pytest.approx(
        unit_odds.losses, abs=CLOSE
    )
    assert ended == pytest.approx(unit_odds.broken, abs=CLOSE)


@pytest.mark.parametrize(
    ("year", "red", "blue", "ground", "weather"),
    [
        (2011, ("Light Infantry", 20, 10), ("Heavy Cavalry", 4, 4), "open", "cloudy"),
        (2011, ("Heavy Cavalry", 7, 7), ("Medium Infantry", 6, 6), "open", "cloudy"),
        (2011, ("Light Cavalry", 5, 5), ("Archers", 9, 9), "rough", "cloudy"),
        (2011, ("Medium Cavalry", 5, 5), ("Pikemen", 9, 9), "rough", "storm"),
        (2011, ("Ghouls", 6, 6), ("Ogres", 4, 4), "open", "sunny"),
        (2011, ("Ghouls", 6, 6), ("Heavy Cavalry", 4, 4), "open", "cloudy"),
        (2011, ("Ghouls", 4, 4), ("Lord, 10th Level", 1, 1), "open", "cloudy"),
        (2011, ("Ghouls", 4, 4), ("Lord, 20th Level", 1, 1), "open", "cloudy"),
        (2011, ("Lord, 15th Level", 1, 1), ("Heavy Infantry", 3, 3), "open", "cloudy"),
        (2011, ("Treants", 3, 3), ("Skeletons", 6, 6), "open", "cloudy"),
        (2023, ("Ogres", 4, 4), ("Dwarf Medium Foot", 12, 5), "open", "cloudy"),
        (2023, ("Orc Light Foot", 24, 6), ("Gnoll Medium Foot", 4, 4), "open", "sunny"),
        (2023, ("Pikemen", 10, 5), ("Goblin Light Foot", 8, 5), "open", "rain"),
        (2023, ("Hill Giants", 2, 2), ("Men Elite Foot", 3, 3), "marsh", "cloudy"),
    ],
)
def test_a_charge(year, red, blue, ground, weather):
    red, blue = ((troops(name, year), *shape) for name, *shape in (red, blue))
    game = facing(red, blue, 1, ground, weather)
    game.give(Move("red-1", (Go(24),)))
    assert_alike(game, Staged(red, blue, 1, ground, weather, copies=COPIES), charge, HitSource.MELEE, blue[1])


@pytest.mark.parametrize(
    ("year", "red", "blue", "gap", "weather"),
    [
        (2011, ("Crossbows", 15, 5), ("Light Infantry", 8, 6), 4, "cloudy"),
        (2011, ("Longbows", 8, 8), ("Medium Infantry", 10, 10), 5, "rain"),
        (2023, ("Archers", 12, 4), ("Light Horse", 6, 5), 11, "cloudy"),
        (2023, ("Stone Giants", 2, 2), ("Bugbears", 5, 5), 15, "rain"),
        (2023, ("Halfling Slingers", 6, 5), ("Heavy Foot", 8, 5), 4, "cloudy"),
    ],
)
def test_a_volley(year, red, blue, gap, weather):
    red, blue = ((troops(name, year), *shape) for name, *shape in (red, blue))
    staged = Staged(red, blue, gap, weather=weather, copies=COPIES)
    assert_alike(facing(red, blue, gap, "open", weather), staged, advance, HitSource.VOLLEY, blue[1])


@pytest.mark.parametrize(("year", "damage"), [(2011, 1), (2023, 2)])
def test_the_pike_strike(year, damage):
    red, blue = (troops("Heavy Horse", year), 4, 4), (troops("Pikemen", year), 16, 8)
    game = facing(red, blue, 3, "open", "cloudy")
    strike = rolls_in(game.give(Move("red-1", (Go(24),))))[0].roll
    assert strike.roller == "blue-1"
    staged = Staged(red, blue, 3, copies=COPIES)
    staged.play(charge)
    exact = list(strike.chances().values())
    assert shares(staged.tally.hits[HitSource.STRIKE] // damage, len(exact)) == pytest.approx(
        exact, abs=CLOSE
    )
