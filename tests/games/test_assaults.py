"""The worked cases of the siege rules that need equipment, and the rulings round them."""

import pytest

from board.engine.door import why_not
from board.engine.movement.drag import Drag
from board.engine.movement.drag_odds import outlook
from board.engine.orders import Aim, Attack, FightAll, Move, RealDice, Refusal, SetFigures, SetRouted, Use
from board.engine.siege.damage import strength_of
from board.engine.state import SiegeTerms
from board.engine.visibility import view_of
from board.table.block import Arc
from board.table.march import Face
from tests.chainmail_kit import advance, end, get, go_to, next_turn, ones, play, story
from tests.siege_kit import at, castle, siege
from tests.table_kit import assert_sound, patch

KIT = "sword, chain and shield"
FAR_OFF, GARRISON = ("4 Armored Foot", 44, 44, 0), ("4 Armored Foot", 44, 4, 180)
LONE_RED, LONE_BLUE = (KIT, 44, 44, 0), (KIT, 44, 4, 180)
MAN = {"man_morale": "off"}


def piece(game, kind):
    return next((piece for piece in game.state.equipment.values() if piece.kind == kind), None)


def dropped(game, name, x, y):
    """The plan for dragging a unit to a point, as the window makes it."""
    view, phase = view_of(game.state), game.referee.phase(game.state)
    unit = view.units[name]
    offset = x - unit.block.centre[0], y - unit.block.centre[1]
    return phase.drop(view, unit, (x, y)) or phase.drag_rules.drag(view, [unit], Drag(offset, (x, y)))


def drop(game, name, x, y, *dice):
    plan = dropped(game, name, x, y)
    assert plan.order, plan.warning
    return play(game, plan.order, *dice)


def carrier(game, kind):
    return piece(game, kind).carrier


def on_top(game, side="red"):
    return sum(
        unit.figures for unit in game.state.units.values() if unit.side == side and game.state.level_of(unit)
    )


def men(game, side="red"):
    return sum(unit.figures for unit in game.state.units.values() if unit.side == side)


def card(game, shooter, target):
    return game.referee.prospect(game.state, get(game, shooter), get(game, target)).forecast


# Pushing


@pytest.mark.parametrize(
    ("line", "inches"),
    [
        ("5 Heavy Foot, siege tower", 2),
        ("12 Heavy Foot, siege tower", 4),
        ("3 Heavy Foot, 1 mantlet", 6),
        ("6 Heavy Foot, 2 ladders", 9),
    ],
)
def test_case_6_equipment_sets_a_units_speed_and_goes_with_it(line, inches):
    game = siege("chainmail", [(line, 9, 36, 0)], [GARRISON])
    (before,) = {piece.pose.y for piece in game.state.equipment.values()}
    play(game, advance("red-1", 20))
    assert get(game, "red-1").block.pose.y == pytest.approx(36 - inches)
    assert min(piece.pose.y for piece in game.state.equipment.values()) == pytest.approx(before - inches)


def test_carriers_cannot_charge_until_they_let_go():
    game = siege("chainmail", [("6 Heavy Foot, 2 ladders", 9, 36, 0)], [("6 Light Foot", 9, 26, 180)])
    charge = Move("red-1", advance("red-1", 20).steps, charge=True)
    assert "can't charge with a ladder" in why_not(game.state, charge)
    play(game, Use("red-1", "let go"))
    assert why_not(game.state, charge) is None
    play(game, Use("red-1", "take up"))
    assert len(game.state.pieces_with(get(game, "red-1"))) == 2


def test_dragging_any_of_a_crew_moves_the_ram_and_all_of_them():
    game = siege("chainmail-man", [(f"8 x {KIT}, ram", 24, 30, 0)], [LONE_BLUE], **MAN)
    ram = piece(game, "ram")
    x, y = get(game, ram.crew[-1]).block.centre
    drop(game, ram.crew[-1], x, y - 9)
    assert piece(game, "ram").pose.y == pytest.approx(ram.pose.y - 4)
    assert piece(game, "ram").crew == ram.crew
    assert all(get(game, name).block.pose.y <= ram.pose.y + 1.01 for name in ram.crew)
    assert_sound(game)


def test_a_ditch_stops_a_tower_until_it_is_filled_in_three_turns():
    terrain = castle(patch("gully", 0, 18, 48, 20))
    game = siege("chainmail", [("12 Heavy Foot, 4 files, siege tower", 9, 24, 0)], [GARRISON], terrain)
    play(game, advance("red-1", 4))
    assert piece(game, "siege tower").pose.y == pytest.approx(20, abs=0.02)
    for _ in range(3):
        next_turn(game)
        assert "blocked" in why_not(game.state, advance("red-1", 4))
        play(game, Use("red-1", "fill ditch"))
    next_turn(game)
    play(game, advance("red-1", 2))
    assert piece(game, "siege tower").pose.y == pytest.approx(18, abs=0.02)


def test_an_enemy_smashes_a_piece_that_has_no_crew():
    red, blue = [("6 Heavy Foot, ram", 9, 30, 0)], [("6 Heavy Foot", 9, 27, 180)]
    game = siege("chainmail", red, blue)
    play(game, Use("red-1", "let go"))
    end(game)
    play(game, Use("blue-1", "smash"))
    assert not game.state.equipment


# Rams


def at_the_gate(blue, terms=None, rules="chainmail", foot="Heavy Foot", **options):
    game = siege(rules, [(f"8 {foot}, 4 files, ram", 24, 18, 0)], blue, terms=terms, **options)
    plan = dropped(game, "red-1", 24, 12)
    assert "Batter" in plan.note and "19 blows" in [
        line.value for line in outlook(view_of(game.state), plan)[0].lines
    ]
    play(game, plan.order)
    return game


@pytest.mark.parametrize(("rules", "foot"), [("chainmail", "Heavy Foot"), ("book-of-war", "Heavy Infantry")])
def test_case_7_a_ram_breaks_the_gate_with_its_19th_blow(rules, foot):
    game = at_the_gate([(f"4 {foot}", 44, 4, 180)], rules=rules, foot=foot)
    while not at(game, 24).fallen:
        end(game)
    blows = [event for event in game.events if "ram strikes" in event.headline]
    assert len(blows) == 19 and game.state.clock.turn in (20, 21)
    assert not game.state.equipment


@pytest.mark.parametrize(("fate", "left"), [("freed", [35, 35, 35, 33]), ("for_good", [35, 35, 35, 35])])
def test_case_7_a_caught_ram_loses_two_blows(fate, left):
    game = at_the_gate([("4 Heavy Foot, 2 files", 21, 14, 180)], SiegeTerms(ram_caught=fate))
    next_turn(game)
    found = []
    for dice in [4, 4], [4, 5], None, [2, 2] if fate == "freed" else None:
        go_to(game, "blue", "Rocks")
        catch = Use("blue-1", "catch ram", (24, 14))
        if dice:
            play(game, catch, dice)
        else:
            assert why_not(game.state, catch)
        next_turn(game)
        found.append(strength_of(game.state, at(game, 24)))
    assert found == left


def test_case_7_two_rocks_leave_a_ram_at_8_and_the_tower_with_none():
    game = at_the_gate([("4 Heavy Foot, 2 files", 21, 14, 180)])
    rock = Use("blue-1", "rock", (24, 14))
    for _ in range(2):
        go_to(game, "blue", "Rocks")
        play(game, rock)
        next_turn(game)
    go_to(game, "blue", "Rocks")
    assert piece(game, "ram").damage == 2 and "no rocks" in why_not(game.state, rock)


# Ladders at 1:1


def at_a_ladder(*blue, terrain=None, **options):
    """Turn 2, with three men on a ladder at x = 9."""
    red = [(f"3 x {KIT}, 1 ladder", 9, 17, 0), LONE_RED]
    game = siege("chainmail-man", red, [*blue, LONE_BLUE], terrain, **MAN | options)
    first = carrier(game, "ladder")
    assert "raises a ladder" in story(drop(game, first, 9, 12))
    assert "turn after" in why_not(game.state, Use(first, "climb"))
    next_turn(game)
    drop(game, first, 9, 12)
    assert_sound(game)
    return game


def test_three_men_step_off_a_ladder_that_nobody_holds():
    game = at_a_ladder((KIT, 14, 13, 180))
    assert on_top(game) == 3 and not piece(game, "ladder").climbers


def test_case_8_the_climber_dies_and_the_ladder_is_pushed_off():
    game = at_a_ladder((KIT, 9, 13, 180))
    first, second, third = piece(game, "ladder").climbers
    go_to(game, "blue", "Rocks")
    end(game)
    events = play(game, FightAll(), [4, 5], [5])
    assert "he stands above" in " ".join(event.preface for event in events)
    assert first not in game.state.units and second not in game.state.units
    assert not piece(game, "ladder").against
    assert "stunned" in why_not(game.state, Use(third, "take up"))
    next_turn(game)
    assert "again" in story(play(game, Use(third, "take up")))


def test_case_8_the_odds_of_a_round_give_the_climber_13_wins_in_31():
    game = at_a_ladder((KIT, 10.5, 12.5, 90))
    first = piece(game, "ladder").climbers[0]
    deaths = {odds.unit: odds.broken for odds in card(game, first, "blue-1").loss_odds}
    assert 1 - deaths[get(game, first).name] / sum(deaths.values()) == pytest.approx(13 / 31)


def test_a_climber_who_kills_takes_that_mans_place_and_the_rest_follow_next_turn():
    game = at_a_ladder((KIT, 9, 13, 180))
    first, second, _ = piece(game, "ladder").climbers
    go_to(game, "blue", "Rocks")
    end(game)
    play(game, FightAll(), [1, 2], [4, 5])
    assert get(game, first).block.centre == pytest.approx((9, 12.5))
    drop(game, second, 9, 12)
    assert on_top(game) == 3
    assert_sound(game)


def test_case_9_a_rock_kills_two_and_nobody_fights_from_the_ladder():
    game = at_a_ladder((KIT, 9, 13, 180))
    *_, third = piece(game, "ladder").climbers
    go_to(game, "blue", "Rocks")
    rock = Use("blue-1", "rock", (9, 13))
    odds = game.referee.phase(game.state).aiming(game.state, rock).forecast.loss_odds[0]
    assert (odds.expected, odds.broken) == pytest.approx((5 / 3, 1 / 12))
    play(game, rock, [4], [5])
    assert piece(game, "ladder").climbers == (third,) and game.state.clock.turn == 3


# Oil


def test_case_10_oil_kills_what_it_overlaps_and_bars_the_ground_until_turn_8():
    centres = (9, 13.5), (11.4, 15), (11.6, 16.1), (9, 16.6)
    red = [(KIT, x, y - 0.5, 0) for x, y in centres]
    game = siege("chainmail-man", red, [(KIT, 9, 13, 180)], castle(oil=1), **MAN)
    while game.state.clock.turn < 4:
        next_turn(game)
    go_to(game, "blue", "Rocks")
    play(game, Use("blue-1", "oil", (9, 13)))
    assert [name for name in game.state.units if "red" in name] == ["red-3", "red-4"]
    for turn in 5, 6, 7, 8:
        assert game.state.clock.turn == turn
        assert dropped(game, "red-4", 9, 14).ghosts[0].block.pose.y == pytest.approx(
            13.5 if turn == 8 else 16, abs=0.11
        )
        next_turn(game)


def test_case_10_a_siege_tower_in_oil_is_left_and_goes_at_the_end_of_turn_10():
    red = [(f"13 x {KIT}, siege tower", 9, 16.5, 0)]
    game = siege("chainmail-man", red, [(KIT, 9, 13, 180)], castle(oil=1), **MAN)
    while game.state.clock.turn < 4:
        next_turn(game)
    go_to(game, "blue", "Rocks")
    play(game, Use("blue-1", "oil", (9, 13)))
    tower = piece(game, "siege tower")
    assert men(game) == 13 and not (tower.crew or tower.riders)
    assert_sound(game)
    while piece(game, "siege tower"):
        next_turn(game)
    assert game.state.clock.turn == 11


# Siege towers and mantlets at 1:1


def test_five_men_cross_a_drawbridge_and_five_more_climb_up():
    game = siege("chainmail-man", [(f"13 x {KIT}, siege tower", 9, 19, 0)], [LONE_BLUE], **MAN)
    assert "drops its bridge" in story(drop(game, carrier(game, "siege tower"), 9, 12))
    rider = piece(game, "siege tower").climbers[0]
    assert why_not(game.state, Use(rider, "step off"))
    next_turn(game)
    drop(game, rider, 9, 12)
    assert on_top(game) == 5
    for name in piece(game, "siege tower").crew[:2:-1]:
        play(game, Use(name, "climb"))
    assert len(piece(game, "siege tower").climbers) == 5
    assert_sound(game)


def test_three_fight_abreast_at_a_drawbridge_and_nobody_is_above():
    red, blue = [(f"13 x {KIT}, siege tower", 9, 19, 0)], [(f"5 x {KIT}", 9, 13, 180)]
    game = siege("chainmail-man", red, blue, **MAN)
    drop(game, carrier(game, "siege tower"), 9, 12)
    next_turn(game)
    game.give(RealDice(False))
    go_to(game, "blue", "Rocks")
    end(game)
    assert len(game.state.engagements) == 3
    assert "above" not in " ".join(event.preface for event in play(game, FightAll()))


def test_a_ram_hides_its_crew_and_a_mantlet_shelters_three_of_whom_one_shoots():
    red = [(f"4 x {KIT}, ram", 14, 24, 0), ("3 x short bow, 1 mantlet", 8, 22, 0)]
    game = siege("chainmail-man", red, [("light crossbow", 9, 13, 180)], **MAN)
    with pytest.raises(Refusal, match="hidden inside the ram"):
        card(game, "blue-1", carrier(game, "ram"))
    crew = piece(game, "mantlet").crew
    for name in crew:
        with pytest.raises(Refusal, match="full cover"):
            card(game, "blue-1", name)
    assert sum(bool(game.referee.fire(game.state, get(game, name))) for name in crew) == 1


def test_case_2_a_bowman_on_a_siege_tower_shoots_over_the_wall():
    red = [(f"2 x {KIT}, siege tower", 9, 21.5, 0), ("short bow", 14, 22, 0)]
    game = siege("chainmail-man", red, [(KIT, 9, 7.5, 180), (KIT, 10, 9.5, 180)], **MAN)
    play(game, Use("red-2", "climb"))
    next_turn(game)
    assert piece(game, "siege tower").top == ("red-2",)
    assert "indirect" not in str(card(game, "red-2", "blue-1")).lower()
    with pytest.raises(Refusal, match="can't see"):
        card(game, "red-2", "blue-2")


# In ranks


def escalade(
    red="18 Heavy Foot, 6 files, 4 ladders", blue="12 Heavy Foot, 6 files", rules="chainmail", **more
):
    """Turn 2, with Red about to climb."""
    far = [
        (line.replace("Armored Foot", "Heavy Infantry") if "war" in rules else line, *place)
        for line, *place in (FAR_OFF, GARRISON)
    ]
    game = siege(rules, [(red, 9, 19, 0), far[0]], [(blue, 9, 13, 180), far[1]], **more)
    game.first_odds = outlook(view_of(game.state), dropped(game, "red-1", 9, 12))
    drop(game, "red-1", 9, 12)
    assert "turn after" in why_not(game.state, Use("red-1", "storm"))
    next_turn(game)
    return game


def test_case_13_a_mass_escalade_wins_the_wall():
    game = escalade()
    (climbing,) = outlook(view_of(game.state), dropped(game, "red-1", 9, 12))
    for odds in game.first_odds[0], climbing:
        assert dict(odds.results)[f"{get(game, 'red-1').name} win the wall"] == pytest.approx(0.284, abs=5e-4)
    drop(game, "red-1", 9, 12)
    go_to(game, "red", "Melee")
    play(game, Attack("red-1", "blue-1"), [6, 5, 4, 3, 3, 2, 1, 1], [2], [6, 4, 2])
    assert (on_top(game), on_top(game, "blue"), get(game, "blue-1").figures) == (17, 0, 11)
    assert all(ladder.against and not ladder.crew for ladder in game.state.equipment.values())
    assert_sound(game)


def test_a_rock_kills_from_three_figures_and_takes_its_ladder_out_of_the_round():
    game = escalade()
    drop(game, "red-1", 9, 12)
    go_to(game, "blue", "Rocks")
    play(game, Use("blue-1", "rock", (9.3, 13)), [4], [5])
    assert get(game, "red-1").figures == 16
    end(game)
    play(game, FightAll(), ones(6), ones(3))
    assert not on_top(game)


def test_climbers_give_up_and_take_their_ladders_away():
    game = escalade()
    drop(game, "red-1", 9, 12)
    go_to(game, "red", "Melee")
    play(game, FightAll(), ones(8), ones(4))
    play(game, Move("red-1", (Face(Arc.REAR),)))
    while get(game, "red-1").block.pose.heading != 180:
        next_turn(game)
    assert not any(ladder.against or ladder.climbers for ladder in game.state.equipment.values())


def test_climbers_go_up_once_the_wall_is_clear():
    game = escalade()
    drop(game, "red-1", 9, 12)
    play(game, SetFigures("blue-1", 0))
    assert on_top(game) == 18


def test_climbers_who_do_not_fit_on_the_wall_go_down_inside():
    game = siege("chainmail", [("40 Heavy Foot, 8 files, 4 ladders", 9, 15, 0)], [GARRISON])
    drop(game, "red-1", 9, 12)
    next_turn(game)
    drop(game, "red-1", 9, 12)
    assert game.state.survey.castle.is_inside(get(game, "red-1").block.centre) and not on_top(game)
    assert_sound(game)


def test_climbers_roll_for_the_fall_when_the_wall_is_breached():
    red = [("6 Heavy Foot, 3 files, 1 ladder", 7.5, 14, 0), ("Bombard", 10.5, 34, 0)]
    game = siege("chainmail", red, [("2 Heavy Foot, 2 files", 5, 13, 180)], damage=(((9, 12), 30),))
    drop(game, "red-1", 7.5, 12)
    next_turn(game)
    drop(game, "red-1", 7.5, 12)
    go_to(game, "red", "Artillery")
    play(game, Aim("red-2", (10.5, 12.9)), [3], [1, 4, 6])
    assert get(game, "red-1").figures == 5 and not piece(game, "ladder").against


def test_three_a_side_fight_at_a_drawbridge():
    game = escalade("12 Heavy Foot, 4 files, siege tower")
    drop(game, "red-1", 9, 12)
    go_to(game, "red", "Melee")
    play(game, FightAll(), [6, 1, 1], [6, 1, 1])
    assert on_top(game) == 11 and piece(game, "siege tower").against


def test_a_wall_is_stormed_from_inside_as_if_by_two_ladders():
    game = siege(
        "chainmail", [("8 Heavy Foot, 4 files", 9, 11, 180)], [("8 Heavy Foot, 4 files", 9, 13, 180)]
    )
    drop(game, "red-1", 9, 12)
    go_to(game, "red", "Melee")
    play(game, FightAll(), ones(4), [6, 1])
    assert (on_top(game), on_top(game, "blue")) == (8, 0)
    assert_sound(game)


def test_enemies_on_one_run_fight_end_to_end_two_a_side():
    game = siege(
        "chainmail", [("8 Heavy Foot, 4 files", 5, 13, 180)], [("8 Heavy Foot, 4 files", 10, 13, 180)]
    )
    drop(game, "red-1", 9, 12)
    go_to(game, "red", "Melee")
    play(game, FightAll(), [6, 1], [1, 1])
    assert (on_top(game), on_top(game, "blue")) == (7, 8)


@pytest.mark.parametrize(
    ("more", "kills"), [("", 3), (", ram", 1), (", 2 mantlets", 1), (", 4 mantlets", None)]
)
def test_equipment_covers_a_unit_from_ahead(more, kills):
    game = siege(
        "chainmail", [(f"12 Heavy Foot, 6 files{more}", 9, 24, 0)], [("10 Archers, 5 files", 9, 13, 180)]
    )
    if kills:
        assert card(game, "blue-1", "red-1").loss_odds[0].expected == pytest.approx(kills)
    else:
        with pytest.raises(Refusal, match="full cover"):
            card(game, "blue-1", "red-1")


@pytest.mark.parametrize(
    ("engine", "dice", "points"), [("Heavy Catapult", [[4], [4]], 3), ("Bombard", [[3]], 6)]
)
def test_a_burst_or_a_ball_damages_a_siege_tower(engine, dice, points):
    y = 44 if "Catapult" in engine else 39
    game = siege("chainmail", [(engine, 9, y, 0)], [("8 Heavy Foot, siege tower", 9, 15, 180)])
    go_to(game, "red", "Artillery")
    play(game, Aim("red-1", (9, 17.9)), *dice)
    assert piece(game, "siege tower").damage == points


# Book of War


def test_in_book_of_war_one_attacks_for_each_ladder_two_reply_and_routers_come_down():
    game = escalade("12 Heavy Infantry, 6 files, 3 ladders", "8 Light Infantry, 4 files", "book-of-war")
    drop(game, "red-1", 9, 12)
    end(game)
    play(game, Attack("red-1", "blue-1"), ones(3))
    go_to(game, "blue", "Attack")
    play(game, Attack("blue-1", "red-1"), ones(6))
    play(game, Use("blue-1", "rock", (9, 13)))
    assert get(game, "red-1").figures == 11
    play(game, SetRouted("blue-1", True), [6, 6])
    assert (on_top(game), on_top(game, "blue")) == (11, 0)
    assert_sound(game)


def test_in_book_of_war_oil_gives_a_hit_for_each_figure_under_it():
    game = escalade(
        "6 Heavy Infantry, 3 files, 2 ladders",
        "8 Light Infantry, 4 files",
        "book-of-war",
        terrain=castle(oil=1),
    )
    go_to(game, "blue", "Attack")
    play(game, Use("blue-1", "oil", (9, 13)))
    assert "red-1" not in game.state.units


def test_a_book_of_war_flier_lands_on_a_wall():
    game = siege("book-of-war", [("Red Dragon", 20, 24, 0)], [("4 Heavy Infantry", 44, 4, 180)])
    drop(game, "red-1", 20, 12)
    assert game.state.level_of(get(game, "red-1")) == 2


# Monsters


@pytest.mark.parametrize(("monster", "fights"), [("Giant", True), ("Balrog", True), ("True Troll", False)])
def test_at_1_to_1_only_a_giant_or_a_flier_fights_men_on_a_rampart(monster, fights):
    game = siege("chainmail-man", [(monster, 9, 13.5, 0)], [(KIT, 9, 13, 180)], **MAN)
    assert bool(game.state.foes(get(game, "blue-1"))) is fights


def test_a_fire_ball_sets_a_ram_alight_and_its_crew_leave_it():
    game = siege("chainmail", [("Wizard", 9, 40, 0)], [("8 Heavy Foot, 4 files, ram", 9, 20, 180)])
    go_to(game, "red", "Artillery")
    play(game, Use("red-1", "fire_ball/16", (9, 23.5)))
    assert (piece(game, "ram").damage, piece(game, "ram").alight, piece(game, "ram").crew) == (3, 1, ())
