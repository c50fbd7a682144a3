"""The better bots remember an enemy who has gone out of sight."""

from msgspec.structs import replace

from board.bot import BOTS
from board.bot.patience import Patience
from board.bot.player import fight
from board.bot.players.memory import memory_of
from board.bot.special_orders.sightings import Sightings
from board.engine.battle import Battle
from board.engine.orders import Answer, EndPhase, SetFigures, Use
from board.engine.visibility import view_of
from board.table.sides import Side
from tests.bot_kit import apart, orders, reasons
from tests.chainmail_kit import CHAINMAIL
from tests.table_kit import battle, phase, unit


def table(blue_x):
    red = [unit("12 Heavy Foot", 48, 60, 0, CHAINMAIL)]
    blue = [unit("8 Elves", blue_x, 30, 180, CHAINMAIL), unit("8 Elves", 90, 4, 180, CHAINMAIL)]
    return battle(red, blue, referee=CHAINMAIL, size=(96.0, 96.0))


def on_to_reds_next_move(game, bot, *blue_orders):
    """Red's bot sees each of its turns to act, but Red does nothing. Blue gives some orders in its move."""
    blue_orders = list(blue_orders)
    while not (game.state.clock.turn == 2 and phase(game) == ("red", "Move") and not game.state.asking):
        red = game.referee.acting(game.state) is Side.RED
        if red:
            bot.decide(view_of(game.state, Side.RED))
        if game.state.asking:
            game.give(Answer((game.state.asking.question.standing,)), human=not red)
        else:
            game.give(blue_orders.pop(0) if blue_orders and not red else EndPhase(), human=not red)


def vanished(blue_x, bot):
    game = table(blue_x)
    on_to_reds_next_move(game, bot, Use("blue-1", "vanish"), Use("blue-2", "vanish"))
    assert not view_of(game.state, Side.RED).army(Side.BLUE)
    return game


def test_troops_hunt_for_an_enemy_where_he_was_last_seen():
    for blue_x in 30, 66:
        game = vanished(blue_x, bot := BOTS["captain"]())
        before = apart(game, "red-1", "blue-1")
        assert "hunt for Elves A where they were last seen" in reasons(orders(game, bot))
        assert apart(game, "red-1", "blue-1") < before - 2


def test_the_memory_survives_a_load_and_goes_with_an_undo():
    game = vanished(30, bot := BOTS["captain"]())
    loaded = Battle(game.opening, game.history)
    next(fight(loaded, {side: BOTS["captain"]() for side in Side}))
    assert loaded.history[-1].order == bot.decide(view_of(game.state, Side.RED)).order
    assert "hunt for" in loaded.history[-1].why
    assert not memory_of(Battle(game.opening, game.history[:2]), Side.RED).sightings.vanished


def test_an_enemy_who_goes_in_the_sides_own_phase_is_dead_and_not_hunted():
    game = table(30)
    on_to_reds_next_move(game, BOTS["captain"](), Use("blue-2", "vanish"))
    seen = Sightings().after(view_of(game.state, Side.RED))
    game.give(SetFigures("blue-1", 0))
    assert view_of(game.state, Side.RED).partly_hidden
    assert not seen.after(view_of(game.state, Side.RED)).vanished


def test_reckless_remembers_nobody():
    game = vanished(30, bot := BOTS["reckless"]())
    assert "search for the enemy" in reasons(orders(game, bot))


def test_an_enemy_who_slips_in_and_out_of_sight_does_not_end_a_lull():
    state = battle([unit("8 Archers", 24, 40)], [unit("8 Archers", 10, 4), unit("8 Archers", 30, 4)]).state
    patience = Patience()
    for turn in range(1, 8):
        units = {name: each for name, each in state.units.items() if turn % 2 or name != "blue-2"}
        patience.watch(replace(state, units=units, clock=replace(state.clock, turn=turn)), Side.RED)
    assert patience.lull == 6
