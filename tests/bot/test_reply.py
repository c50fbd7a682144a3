"""How the captain reckons with the enemy's next move, in setting up and in battle."""

from board.bot.players.captain import Captain
from board.engine.games import REFEREES
from board.engine.visibility import view_of
from board.table.contact import distance
from board.table.sides import Side
from tests.bot_kit import orders, turns
from tests.table_kit import battle, unit

CHAINMAIL, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]


def test_it_reckons_with_the_friends_who_would_turn_its_attack():
    def feared(x):
        blue = [
            unit("10 Heavy Foot", 24, 26, 180, CHAINMAIL),
            unit("20 Heavy Foot, 5 files", 24 + x, 27, 270, CHAINMAIL),
            unit("20 Heavy Foot, 5 files", 24 - x, 27, 90, CHAINMAIL),
        ]
        game = battle(
            [unit("14 Heavy Foot", 24, 37, 0, CHAINMAIL)], blue, size=(48.0, 64.0), referee=CHAINMAIL
        )
        choices = Captain().choices(view_of(game.state, Side.RED), game.state.units["red-1"])
        return choices.features(choices.rows["target"].tolist().index(1)).charged_in_flank

    assert feared(19) == 0
    assert feared(9) > 0.5


def test_a_charge_across_the_front_of_guns_is_reckoned_to_draw_their_fire():
    def cost(heading):
        blue = [
            unit("6 Light Foot", 24, 22, 180, CHAINMAIL),
            unit("20 Arquebusiers", 31, 31, heading, CHAINMAIL),
        ]
        game = battle([unit("4 Heavy Horse", 24, 39, 0, CHAINMAIL)], blue, referee=CHAINMAIL)
        view = view_of(game.state, Side.RED)
        choices = Captain().choices(view, view.units["red-1"])
        return choices.features(choices.rows["target"].tolist().index(1)).passing_fire

    assert cost(90) == 0
    assert cost(270) > 0.3  # twenty guns at 7" kill ten men on average, and there are four


def test_a_man_fights_the_end_of_a_line_from_where_the_rest_cannot_reach_him():
    blue = [unit("dagger", 24 + 1.2 * at, 20, 180, MEN) for at in range(3)]
    game = battle([unit("two-handed sword, plate", 17, 22, 75, MEN)], blue, referee=MEN)
    orders(game, Captain())
    man, *enemies = game.state.units.values()
    assert [distance(man.block, enemy.block) <= 3 for enemy in enemies] == [True, False, False]


def test_men_go_to_an_enemy_who_stands_while_a_duel_goes_on():
    red = [unit("dagger, plate and shield", 6, 12, 0, MEN)]
    red += [unit("sword, chain", 30 + 1.3 * at, 34, 0, MEN) for at in range(3)]
    blue = [unit("dagger, plate and shield", 6, 10, 180, MEN)]
    blue += [unit("sword, chain", 30 + 1.3 * at, 14, 180, MEN) for at in range(3)]
    game = battle(red, blue, referee=MEN)
    turns(game, 5, Captain())
    assert any(
        engagement.attacker != "red-1" != engagement.defender
        for state in game._states
        for engagement in state.engagements
    )
