"""Written orders at a castle, whose wall runs along y = 12 with its outer face at y = 13."""

from pytest import approx

from board.engine.movement.drag_odds import outlook
from board.engine.orders import Use
from board.engine.visibility import view_of
from board.table.sides import Side
from tests import siege_kit
from tests.chainmail_kit import advance, charge, get
from tests.siege_kit import at
from tests.table_kit import assert_sound
from tests.written_kit import Movement, dragged, plan_of

KIT = "sword, chain and shield"
FAR_OFF, GARRISON = ("4 Armored Foot", 44, 44, 0), ("4 Armored Foot", 44, 4, 180)


def siege(red, blue, rules="chainmail", **options):
    return siege_kit.siege(rules, red, blue, real_dice=False, turn_sequence="simultaneous", **options)


def piece(game, kind):
    return next(piece for piece in game.state.equipment.values() if piece.kind == kind)


def test_a_unit_goes_up_a_wall_when_all_have_stopped():
    game = siege([FAR_OFF], [("8 Heavy Foot, 4 files", 12, 11, 180)])
    moved = Movement(game, [advance("red-1", 3)], [dragged("blue-1", 12, 12)])
    assert moved.before.level_of(moved.before.units["blue-1"]) == 0
    (sketch,) = game.referee.phase(moved.before).sketches(view_of(moved.before, Side.BLUE))
    assert sketch.ghost.block == get(game, "blue-1").block and game.state.level_of(get(game, "blue-1")) == 1
    marched = [cue.unit for event in moved.events for cue in event.cues if hasattr(cue, "times")]
    assert marched == ["red-1", "red-1", "blue-1"]


def test_a_gate_is_not_worked_by_a_unit_that_is_in_melee_by_then():
    for attack, opened in ([], True), ([charge("red-1")], False):
        game = siege([("8 Heavy Foot, 4 files", 24, 3, 180)], [("8 Heavy Foot, 4 files", 24, 11, 180)])
        moved = Movement(game, attack, [Use("blue-1", "gate")])
        assert at(game, 24).is_open == opened
        assert ("can't finish their order" in moved.story) != opened


def test_troops_at_the_foot_of_a_wall_are_not_in_melee_with_those_on_it():
    game = siege([("8 Heavy Foot, 4 files", 9, 19, 0)], [("8 Heavy Foot, 4 files", 9, 13, 180)])
    moved = Movement(game, [advance("red-1", 9)])
    assert moved.table.units["red-1"].block.pose.y == approx(13, abs=0.02)
    assert not moved.table.engagements


def test_enemies_who_meet_along_a_rampart_fight():
    game = siege([("8 Heavy Foot, 4 files", 5, 13, 180)], [("8 Heavy Foot, 4 files", 11, 13, 180)])
    moved = Movement(game, [dragged("red-1", 8, 12)], [dragged("blue-1", 8, 12, keep_facing=True)])
    assert moved.table.foes(moved.table.units["red-1"])
    assert_sound(game)


def test_ladders_are_marched_to_the_wall_and_climbed_in_the_next_turn():
    game = siege([("18 Heavy Foot, 6 files, 4 ladders", 9, 19, 0)], [GARRISON])
    assert "Raise 4 ladders" in plan_of(game, "red-1", 9, 12).note
    moved = Movement(game, [dragged("red-1", 9, 12)])
    assert moved.at_the_pause("red-1").y == approx(16, abs=0.05)
    assert moved.story.count("raise 4 ladders") == 1 and game.state.clock.turn == 2
    assert "are to climb the ladders" in Movement(game, [dragged("red-1", 9, 12)]).story
    assert game.state.level_of(get(game, "red-1")) == 1


def test_the_odds_of_an_escalade_are_given_as_it_is_written():
    game = siege([("18 Heavy Foot, 6 files, 4 ladders", 9, 19, 0)], [("12 Heavy Foot, 6 files", 9, 13, 180)])
    odds = outlook(view_of(game.state, Side.RED), plan_of(game, "red-1", 9, 12))[0]
    assert dict(odds.results)["Red Heavy Foot win the wall"] == approx(0.284, abs=5e-4)


def test_a_ram_is_pushed_last_and_stops_at_whoever_has_come_into_its_way():
    game = siege([("8 Heavy Foot, 4 files, ram", 24, 34, 0)], [("8 Heavy Foot, 4 files", 24, 21, 180)])
    nose = piece(game, "ram").pose.y
    Movement(game, [advance("red-1", 4)], [advance("blue-1", nose - 1 - 21)])
    assert piece(game, "ram").pose.y == approx(nose - 1, abs=0.02)
    assert piece(game, "ram").carrier == "red-1"
    assert_sound(game)


def test_a_unit_lets_go_of_its_ladders_where_its_order_says():
    for orders, y in ([0, 1], 30), ([1, 0], 24):
        game = siege([("6 Heavy Foot, 2 ladders", 9, 30, 0)], [GARRISON])
        start, parts = piece(game, "ladder").pose.y, [Use("red-1", "let go"), advance("red-1", 6)]
        Movement(game, [parts[number] for number in orders])
        assert piece(game, "ladder").pose.y == approx(start + y - 30) and not piece(game, "ladder").crew


def test_at_1_to_1_dragging_any_of_a_crew_writes_the_move_of_all():
    game = siege([(f"8 x {KIT}, ram", 24, 30, 0)], [(KIT, 44, 4, 180)], "chainmail-man")
    ram = piece(game, "ram")
    x, y = get(game, ram.crew[-1]).block.centre
    game.give(plan_of(game, ram.crew[-1], x, y - 9).order)
    assert game.referee.phase(game.state).warning(game.state) is None
    Movement(game)
    assert (piece(game, "ram").pose.y, piece(game, "ram").crew) == (approx(ram.pose.y - 4), ram.crew)
    assert_sound(game)


def test_at_1_to_1_men_raise_a_ladder_and_climb_it():
    game = siege([(f"3 x {KIT}, 1 ladder", 9, 17, 0)], [(KIT, 44, 4, 180)], "chainmail-man")
    first = piece(game, "ladder").carrier
    assert "raises a ladder" in Movement(game, [dragged(first, 9, 12)]).story
    Movement(game, [dragged(first, 9, 12)])
    assert [game.state.level_of(man) for man in game.state.army(Side.RED)] == [1, 1, 1]
    assert_sound(game)
