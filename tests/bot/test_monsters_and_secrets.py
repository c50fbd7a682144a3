"""Bots among wizards, monsters and hidden enemies."""

import pytest
from msgspec.structs import replace

from board.bot import BOTS
from board.engine.games import REFEREES
from board.engine.orders import Use
from board.engine.visibility import view_of
from board.table.sides import Side
from tests.bot_kit import MARCHING_BOTS, apart, foes, orders, reasons, turns
from tests.table_kit import battle, unit

LATER, MASS, MEN = (REFEREES[rules] for rules in ("book-of-war-2023", "chainmail", "chainmail-man"))
every_bot = pytest.mark.parametrize("bot", [BOTS[name] for name in MARCHING_BOTS])


def table(referee, red, blue, **options):
    """Each unit is a line and a place. Red faces up."""
    armies = ([unit(*placed, heading, referee) for placed in own] for own, heading in ((red, 0), (blue, 180)))
    return battle(*armies, referee=referee, **{"weather": "off"} | options)


def powers(decisions):
    return {
        decision.order.power.partition("/")[0] for decision in decisions if isinstance(decision.order, Use)
    }


@every_bot
@pytest.mark.parametrize(
    ("referee", "foot"), [(LATER, "20 Heavy Foot"), (MASS, "30 Armored Foot"), (MEN, "sword, plate")]
)
def test_a_wizard_works_magic_and_starts_no_melee(bot, referee, foot):
    game = table(referee, [("Wizard", 24, 30)], [(foot, 24, 20), (foot, 40, 8)])
    given = turns(game, 2, bot())
    assert powers(given)
    assert not any(
        engagement.attacker == "red-1" for state in game._states for engagement in state.engagements
    )


@every_bot
@pytest.mark.parametrize(("referee", "seed"), [(LATER, 1), (MASS, 2)])
def test_a_dragon_flies_and_breathes(bot, referee, seed):
    """With these seeds the foot pass their fear test, and so are still there to be breathed on."""
    game = table(referee, [("Red Dragon", 24, 36)], [("20 Heavy Foot", 24, 18)], seed=seed)
    assert "fly" in powers(turns(game, 3, bot()))
    assert any("breath" in event.headline for event in game.events)


@every_bot
@pytest.mark.parametrize(("referee", "men"), [(MASS, "8 Light Foot"), (MEN, "sword")])
def test_men_keep_away_from_what_they_cannot_hurt(bot, referee, men):
    game = table(referee, [(men, 24, 26)], [("True Troll", 24, 20)])
    before = apart(game, "red-1", "blue-1")
    turns(game, 2, bot())
    assert not foes(game, "red-1")
    assert apart(game, "red-1", "blue-1") > before


@every_bot
def test_a_lone_man_leaves_a_monster_that_only_a_band_can_hurt(bot):
    game = table(MEN, [("sword", 24, 26)], [("Giant", 24, 20)])
    assert not game.referee.can_hurt(game.state, *game.state.units.values())
    before = apart(game, "red-1", "blue-1")
    orders(game, bot())
    assert apart(game, "red-1", "blue-1") > before


@every_bot
def test_with_no_enemy_in_sight_it_searches(bot):
    game = table(LATER, [("10 Light Foot", 24, 44)], [("Wizard", 5, 5)])
    assert not view_of(game.state, Side.RED).army(Side.BLUE)
    assert "search for the enemy" in reasons(orders(game, bot()))


@every_bot
def test_its_orders_do_not_depend_on_a_hidden_enemy_or_on_the_dice_to_come(bot):
    def first_move(x, seed):
        red = [("10 Archers", 16, 40), ("4 Heavy Horse", 30, 40)]
        game = table(LATER, red, [("12 Light Foot", 24, 14), ("Wizard", x, 5)], seed=seed)
        assert game.state.units["blue-2"].hidden
        return orders(game, bot())

    assert first_move(3, seed=1) == first_move(45, seed=2) != []


@every_bot
def test_it_takes_an_illusion_for_real_troops(bot):
    state = table(MASS, [("8 Heavy Horse", 24, 34)], [("8 Light Foot", 24, 24)]).state
    phantom = replace(state, units=state.units | {"blue-1": replace(state.units["blue-1"], phantom=True)})
    assert bot().decide(view_of(phantom, Side.RED)) == bot().decide(view_of(state, Side.RED))


@every_bot
def test_a_hero_leaves_troops_who_can_hurt_nobody_to_go_for_a_monster(bot):
    game = table(MASS, [("12 Heavy Foot, 6 files", 20, 34), ("Super Hero", 24, 34)], [("Wraith", 24, 3)])
    turns(game, 2, bot(), BOTS["sentry"]())
    hero = game.state.units.get("red-2")
    assert hero is None or game.state.result or hero.block.centre[1] < 24


@every_bot
def test_a_hero_goes_with_troops_who_have_an_enemy_to_fight(bot):
    own = [("12 Heavy Foot, 6 files", 20, 34), ("Super Hero", 24, 34)]
    game = table(MASS, own, [("12 Heavy Foot, 6 files", 20, 3)])
    turns(game, 2, bot(), BOTS["sentry"]())
    assert apart(game, "red-1", "red-2") <= 1
