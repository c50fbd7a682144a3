"""The referee's orders in mid-battle, in every game."""

import itertools

import pytest
from msgspec.structs import replace

from board.armies.roster import roster_of
from board.bot import BOTS
from board.bot.player import fight
from board.engine import orders
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.orders import AddUnit, GoToPhase, Refusal, SetHits, SetTerrain, SetWeather
from board.engine.state import Pin
from board.files.saves import read_save, write_save
from board.review.record import BattleRecord
from board.review.unit_results import unit_results
from board.table import shaping
from board.table.geometry import Pose
from board.table.march import Go
from board.table.sides import Side
from board.table.terrain import ArtLayer, MapArt
from tests.fantasy_kit import MASS, MEN, Table
from tests.games.book_of_war import kit
from tests.review_kit import game_of
from tests.table_kit import assert_sound, battle, patch, unit

LINES = {
    "book-of-war": "6 Archers",
    "book-of-war-2023": "6 Archers",
    "chainmail": "8 Heavy Foot",
    "chainmail-man": "sword",
}


def opposed(rules, *pieces, **options):
    """One unit a side, in the first move. Red is at (12, 30) and moves first."""
    referee, line = REFEREES[rules], LINES[rules]
    red, blue = unit(line, 12, 30, 0, referee), unit(line, 12, 6, 180, referee)
    return battle([red], [blue], *pieces, referee=referee, **options)


def type_named(referee, name):
    return next(troop for troop in roster_of(referee) if troop.name == name)


@pytest.mark.parametrize("rules", REFEREES)
def test_every_change_is_saved_undone_and_played_on_from(rules, tmp_path):
    game = opposed(rules)
    start, referee = game.state, game.referee
    given = [
        AddUnit(Side.BLUE, roster_of(referee)[0], 4, Pose(30, 8, 180)),
        SetTerrain((patch("woods", 20, 15, 26, 20),)),
        SetWeather(list(referee.weathers())[-1]),
        orders.LayPin((5, 5), "Baggage"),
        orders.WriteNote("A herald <arrives>"),
        orders.SwapTurns(),
    ]
    for order in given:
        game.give(order)
    write_save(tmp_path / "save.json", game_of(game))
    loaded = read_save(tmp_path / "save.json").battle
    assert loaded.state == game.state and loaded.state.pins == (Pin((5, 5), "Baggage"),)
    assert [entry.order for entry in loaded.history[-len(given) :]] == given
    assert sum(row.figures for row in unit_results(BattleRecord(loaded), Side.BLUE)[1:]) == 4
    list(itertools.islice(fight(loaded, {side: BOTS["captain"]() for side in Side}), 12))
    assert_sound(loaded)
    for _ in given:
        game.undo()
    assert game.state == start


@pytest.mark.parametrize("rules", REFEREES)
def test_every_type_in_the_roster_can_be_added(rules):
    game = opposed(rules)
    for troop in roster_of(game.referee):
        game.give(AddUnit(Side.RED, troop, troop.crew or 1, Pose(30, 20, 0)))
        assert game.state.points(Side.RED) >= game.opening.points(Side.RED) + troop.price(troop.crew or 1)
        game.undo()


def test_an_added_unit_can_move_at_once_and_never_takes_a_lost_ones_id():
    game = opposed("book-of-war")
    add = AddUnit(Side.RED, type_named(game.referee, "Archers"), 5, Pose(30, 30, 0))
    game.give(add)
    first = game.state.army(Side.RED)[-1]
    game.give(orders.Move(first.id, (Go(3),)))
    assert game.state.units[first.id].block.pose.y == pytest.approx(27)
    game.give(orders.SetFigures(first.id, 0))
    game.give(add)
    assert game.state.army(Side.RED)[-1].id != first.id


def test_a_unit_is_not_added_on_top_of_another_or_from_another_game():
    game = opposed("chainmail")
    with pytest.raises(Refusal, match="would overlap"):
        game.give(AddUnit(Side.RED, game.referee.roster[0], 4, Pose(12, 30, 0)))
    with pytest.raises(Refusal, match="can't be added"):
        game.give(AddUnit(Side.RED, REFEREES["book-of-war"].roster[0], 4, Pose(30, 30, 0)))


def test_a_dragon_added_to_a_battle_of_men_can_fly():
    game = opposed("chainmail")
    game.give(AddUnit(Side.RED, type_named(MASS, "Dragon"), 1, Pose(30, 30, 0)))
    dragon = game.state.army(Side.RED)[-1]
    game.give(orders.Use(dragon.id, "fly", (30, 15)))
    assert game.state.units[dragon.id].aloft


def test_new_terrain_counts_at_once_and_is_not_laid_over_troops_who_cannot_enter_it():
    game = opposed("book-of-war")
    with pytest.raises(Refusal, match="can't stand in the pond"):
        game.give(SetTerrain((patch("pond", 8, 28, 16, 34),)))
    game.give(SetTerrain((patch("woods", 4, 10, 20, 36),)))
    game.give(orders.Move("red-1", (Go(2),)))
    assert game.state.units["red-1"].spent == pytest.approx(2 * 2)


def test_a_maps_art_keeps_its_place_when_a_piece_under_it_is_deleted():
    opening = opposed("book-of-war", patch("woods", 20, 15, 26, 20), patch("hill", 30, 15, 36, 20)).opening
    terrain = replace(opening.setup.terrain, art=MapArt((), (), (ArtLayer(1, ()),)))
    game = Battle(replace(opening, setup=replace(opening.setup, terrain=terrain)))
    wanted = shaping.without(terrain, (0,))
    game.give(SetTerrain(wanted.pieces, (0,)))
    assert game.state.setup.terrain == wanted


def test_a_new_bridge_at_one_to_one_gets_its_parapets_once():
    game = opposed("chainmail-man")
    game.give(SetTerrain((patch("river", 0, 15, 40, 19), patch("bridge", 20, 14, 23, 20))))
    walled = game.state.setup.terrain.pieces
    assert [piece.kind for piece in walled].count("wall") == 2
    game.give(SetTerrain(walled))
    assert game.state.setup.terrain.pieces == walled


def test_a_storm_stops_shooting_and_mud_halves_a_move():
    game = opposed("book-of-war")
    game.give(SetWeather("storm"))
    assert game.referee.fire(game.state, game.state.units["red-1"]) is None
    game = opposed("chainmail")
    for weather, inches in ("mud", 4.5), ("clear", 9):
        game.give(SetWeather(weather))
        game.give(orders.Move("red-1", (Go(12),)))
        assert 30 - game.state.units["red-1"].block.pose.y == pytest.approx(inches)
        game.undo()


@pytest.mark.parametrize("rules", ["book-of-war", "chainmail"])
def test_skipping_on_gives_blue_its_move_and_going_back_lets_red_move_again(rules):
    game = opposed(rules)
    game.give(orders.Move("red-1", (Go(4),)))
    game.give(GoToPhase("move/second"))
    assert game.referee.acting(game.state) is Side.BLUE and game.state.clock.turn == 1
    game.give(GoToPhase("move/first"))
    game.give(orders.Move("red-1", (Go(9),)))
    assert game.state.units["red-1"].block.pose.y == pytest.approx(30 - 4 - 9)


@pytest.mark.parametrize("rules", REFEREES)
def test_swapping_hands_the_phase_to_the_other_side(rules):
    game = opposed(rules)
    game.give(orders.SwapTurns())
    assert (game.state.clock.phase, game.referee.acting(game.state)) == ("move/first", Side.BLUE)


@pytest.mark.parametrize(
    ("game", "kills"),
    [
        (lambda: kit.table([kit.red("2 Ogres")], [kit.blue("2 Ogres", y=6)]), 4),
        (lambda: Table([("2 Ogres", 40, 60)], [("Hero", 40, 20)]).game, 6),
        (lambda: Table([("1 Ogres", 40, 60)], [("sword", 40, 20)], referee=MEN).game, 6),
    ],
    ids=["2023", "mass", "1:1"],
)
def test_hits_can_be_marked_up_to_one_short_of_a_kill(game, kills):
    game = game()
    game.give(SetHits("red-1", kills - 1))
    assert game.referee.wounds(game.state, game.state.units["red-1"]).marked == kills - 1
    with pytest.raises(Refusal, match=f"{kills} hits would kill"):
        game.give(SetHits("red-1", kills))


def test_a_routed_man_counts_as_fled_and_a_removed_one_shakes_nobody():
    men = [unit("3 sword", 12, 30, 0, MEN)]
    game = battle(men, [unit("sword", 12, 6, 180, MEN)], referee=MEN)
    game.give(orders.SetRouted("red-1.1", True))
    game.give(orders.SetFigures("red-1.2", 0))
    (row,) = unit_results(BattleRecord(game), Side.RED)
    assert (row.killed, row.fled, row.standing, row.remark) == (0, 1, 1, "1 gone")
    game.give(orders.EndPhase())
    game.give(orders.EndPhase())
    assert not any("check morale" in event.headline for event in game.events)


@pytest.mark.parametrize("text", ["", "  ", "a\0b", "\ud800", "x" * 501], ids=range(5))
def test_a_note_that_could_not_be_read_or_saved_is_refused(text):
    with pytest.raises(Refusal, match="A note"):
        opposed("book-of-war").give(orders.WriteNote(text))
