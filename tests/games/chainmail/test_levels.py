"""Men of level on a 1:1 table: against men, monsters and heroes, and as the bots see them."""

import pytest

from board.bot.model.estimator import Effort
from board.engine.orders import Attack
from board.games.chainmail.man.estimator import ManEstimator
from board.games.chainmail.man.resolve.monster_melee import affray_of, blows_in
from board.games.chainmail.mass.resolve.losses import hurt
from board.games.chainmail.queries import body_of, standing
from board.table.block import Arc
from board.table.sides import Side
from tests.games.chainmail.test_man_to_man import MEN, SWORD, card, man, skirmish, to_melee
from tests.table_kit import with_dice


def melee(red, *blue, **options):
    enemies = [man(kit, 20 + 1.5 * place, 20, 180) for place, kit in enumerate(blue)]
    game = skirmish([man(red, 20, 22)], enemies, **options)
    to_melee(game)
    return game


def blow_by(game, name):
    blows = blows_in(game.state, affray_of(game.state, name))
    return next(blow for blow in blows if blow.contact.striker.id == name)


def test_the_card_and_the_odds_say_what_a_level_is_worth():
    game = melee(f"{SWORD}, level 3", f"{SWORD}, level 3 cleric")
    shown = game.referee.card(game.state, game.state.units["blue-1"])
    assert ("Life", "2 of 2") in [stat[:2] for stat in shown.stats]
    assert "counts as 2 men" in [term[0] for term in shown.traits]
    assert ("Red Swordsman's sword × 3 wounds on", "9+") in card(game)


def test_a_level_counts_against_a_monster_as_so_many_figures():
    """Heavy foot have one die a figure against an ogre, which defends as heavy foot."""
    dice = [blow_by(melee(f"{SWORD}, level {level}", "ogre"), "red-1").roll.pools[0].dice for level in (1, 5)]
    assert dice == [1, 5]


def test_a_level_multiplies_his_blows_at_a_hero():
    assert len(blow_by(melee(f"{SWORD}, level 4", "hero"), "red-1").roll.pools) == 4


def test_a_monsters_kills_are_shared_out_one_man_at_a_time():
    """The ogre's six dice kill on 6, and the two men's six dice all miss."""
    game = melee("ogre", f"{SWORD}, level 3", f"{SWORD}, level 3")
    with_dice(game, Attack("red-1", "blue-1"), (6, 6, 6, 6, 1, 1), (1,) * 6)
    assert "blue-1" not in game.state.units
    assert body_of(game.state, game.state.units["blue-2"]).wounds == 1


@pytest.mark.parametrize(
    ("second", "dies"),
    [(SWORD, True), ("mace, chain", True), ("sword, chain, magic sword", True), ("sword, plate", False)],
)
def test_a_monsters_kills_fall_on_every_man_of_the_nearest_ones_class(second, dies):
    """Men in chain are heavy foot whatever they carry, and a man in plate is armored foot."""
    game = melee("ogre", SWORD, second)
    others = blows_in(game.state, affray_of(game.state, "red-1"))[1:]
    misses = [(1,) * blow.roll.pools[0].dice for blow in others if blow.roll]
    with_dice(game, Attack("red-1", "blue-1"), (6, 6, 1, 1, 1, 1), *misses)
    assert "blue-1" not in game.state.units
    assert ("blue-2" not in game.state.units) == dies


@pytest.mark.parametrize("system", ["table", "d20", "class-dice"])
@pytest.mark.parametrize("level", [1, 3])
def test_as_many_of_a_monsters_kills_as_his_level_slay_him_under_any_combat_option(system, level):
    game = skirmish([man(f"{SWORD}, level {level}", 20, 22)], [], man_combat=system)
    victim = game.state.units["red-1"]
    assert standing(hurt(game.state, victim, 1).unit) == (level > 1)
    assert not standing(hurt(game.state, victim, level).unit)


def test_the_bots_count_a_kill_as_a_part_of_his_life():
    kits = "longbow", SWORD, f"{SWORD}, level 4", "ogre"
    game = skirmish([man(kit, 10 + 5 * place, 30) for place, kit in enumerate(kits)], [])
    estimator = ManEstimator(MEN)
    archer, plain, veteran, ogre = (
        estimator.force(game.state, unit) for unit in game.state.army(Side.RED)[:4]
    )
    shots = [estimator.volley(archer, target, 1, Effort.NONE) for target in (plain, veteran)]
    assert shots == pytest.approx([1 - (1 - 15 / 36) ** 2, 1 - (1 - 15 / 36 / 4) ** 2])
    assert estimator.unanswered(plain, veteran, False) == pytest.approx(10 / 36 / 4)
    assert estimator.unanswered(plain, veteran._replace(marked=3), False) == pytest.approx(10 / 36)
    assert estimator.round(ogre, veteran, Arc.FRONT)[0] > 0.1
