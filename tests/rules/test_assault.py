"""The dice and the equipment of an assault, away from any table. The cases are the siege reference's."""

from functools import partial

import pytest

from rules.chainmail.body import Body
from rules.chainmail.storm import Storm, StormResult, storm_forecast, storm_round
from rules.chainmail.troops import ROSTER
from rules.procedure import Rolled, carry_out, chances_of
from rules.siege.assault import catch_ram, push_off, rock_down_ladder
from rules.siege.equipment import PieceKind, speed_with
from rules.siege.ways import WayUp

TROOPS = {troop.name: troop for troop in ROSTER}


def body(name, figures, troop="Heavy Foot"):
    return Body(name, name, TROOPS[troop], figures, figures, files=6)


def with_faces(procedure, *throws):
    throws = list(throws)

    def throw(roll):
        assert len(roll.sides) == len(throws[0])
        return Rolled(roll, throws.pop(0)).result

    outcome = carry_out(procedure, throw)
    assert not throws
    return outcome


@pytest.mark.parametrize(
    ("kind", "men", "inches"),
    [
        ("siege tower", 1, 0),
        ("siege tower", 5, 2),
        ("siege tower", 8, 4),
        ("siege tower", 12, 4),
        ("ram", 3, 0),
        ("ram", 4, 2),
        ("mantlet", 1, 3),
        ("mantlet", 3, 6),
        ("ladder", 1, 4.5),
        ("ladder", 2, 9),
    ],
)
def test_case_6_how_fast_heavy_foot_go_with_a_piece(kind, men, inches):
    assert speed_with(PieceKind(kind), men, move=9) == inches


def test_case_7_a_try_at_a_ram_succeeds_10_times_in_36():
    assert chances_of(partial(catch_ram, "blue"))[True] == pytest.approx(10 / 36)


def test_a_ladder_is_pushed_off_on_5_or_6():
    assert [with_faces(push_off("blue"), (face,)) for face in (4, 5, 6)] == [False, True, True]


def test_case_9_a_rock_down_a_ladder():
    assert with_faces(rock_down_ladder("blue", 3), (4,), (5,)) == (True, True, False)
    chances = chances_of(partial(rock_down_ladder, "blue", 3))
    assert sum(sum(dead) * chance for dead, chance in chances.items()) == pytest.approx(5 / 3)
    assert chances[True, True, True] == pytest.approx(1 / 12)
    assert with_faces(rock_down_ladder("blue", 1)) == (True,)


def test_case_13_a_mass_escalade():
    storm = Storm(body("Climbers", 18), body("Garrison", 12), WayUp.LADDERS, 4)
    result = with_faces(storm_round(storm), (6, 5, 4, 3, 3, 2, 1, 1), (2,), (6, 4, 2))
    assert result == StormResult(attacker_hits=1, thrown_down=0, defender_hits=1, won=True)
    assert dict(storm_forecast(storm).results)["Climbers win the wall"] == pytest.approx(0.284, abs=5e-4)


def test_a_ladder_pushed_off_kills_one_more_but_does_not_count_against_winning():
    storm = Storm(body("Climbers", 18), body("Garrison", 12), WayUp.LADDERS, 2)
    assert with_faces(storm_round(storm), (6, 1, 1, 1), (5,), (6,)) == StormResult(1, 1, 1, True)


def test_from_a_drawbridge_three_a_side_strike_at_once():
    storm = Storm(body("Climbers", 18), body("Garrison", 12), WayUp.DRAWBRIDGE, 3)
    assert with_faces(storm_round(storm), (6, 6, 1), (6, 1, 1)) == StormResult(2, 0, 1, False)


def test_up_an_inner_face_there_is_no_extra_die():
    storm = Storm(body("Climbers", 18), body("Garrison", 12), WayUp.STAIRS, 2)
    assert with_faces(storm_round(storm), (6, 1, 1, 1), (6,)) == StormResult(1, 0, 1, True)


def test_pikes_on_a_wall_have_no_extra_die_and_keep_nobody_off():
    pikes = next(
        name for name, troop in TROOPS.items() if troop.weapon == "pike" and troop.melee_class == "HF"
    )
    storm = Storm(body("Climbers", 18), body("Garrison", 12, pikes), WayUp.LADDERS, 1)
    assert with_faces(storm_round(storm), (1, 1), (6,)).won
