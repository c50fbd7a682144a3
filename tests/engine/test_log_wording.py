"""The log, the cards and the refusals say what happened, and never contradict themselves."""

import pytest

from board.cli.output import print_event
from board.engine.events import Event
from board.engine.games import REFEREES
from board.engine.orders import Attack, EndPhase, Refusal
from board.games.chainmail.mass.resolve.blows import losses_in_words
from board.games.chainmail.mass.resolve.losses import hit
from board.lessons.directions import find_unit
from board.lessons.script import _check_log
from board.table.errors import BadInput
from board.table.sides import Side
from rules import words
from rules.chainmail.missiles import wins_roll_off
from rules.fantasy import magic
from rules.fantasy.tables import SPELLS
from rules.joust.ride import Ride, courses
from rules.pools import Check, Hits, Line, Modifier, Stroke
from rules.procedure import Roll, Rolled
from tests import table_kit
from tests.games.book_of_war import kit
from tests.table_kit import go_to, with_dice

MEN, MASS = REFEREES["chainmail-man"], REFEREES["chainmail"]


def stroke(effect="Kills", **more):
    return Stroke(dice=2, label="Hal's sword", score=8, score_label="Against mail", effect=effect, **more)


def face_to_face(red, blue, gap, referee=table_kit.BOOK_OF_WAR, **options):
    reds, blues = (
        [table_kit.unit(red, 24, 40, 0, referee)],
        [table_kit.unit(blue, 24, 40 - gap, 180, referee)],
    )
    return table_kit.battle(reds, blues, referee=referee, **options)


def names(game):
    return [unit.name for unit in game.state.units.values()]


def printed(capsys, *events):
    for event in events:
        print_event(event)
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("effect", "faces", "reading"),
    [
        ("Kills", (3, 3), "rolls 6, needing 8, and misses"),
        ("Kills", (4, 4), "rolls 8, needing 8, and hits"),
        ("Kills the horse", (3, 3), "rolls 6, needing 8, and misses the horse"),
        ("Kills the horse", (4, 4), "rolls 8, needing 8, and kills the horse"),
        ("Unhorses", (3, 3), "rolls 6, needing 8, and fails to unhorse him"),
        ("Unhorses", (6, 6), "rolls 12, needing 8, and unhorses him"),
    ],
)
def test_a_blow_says_whether_it_landed(effect, faces, reading):
    assert stroke(effect).summary(faces) == f"Hal's sword {reading}"


def test_a_blow_that_breaks_a_weapon_says_so():
    parried = stroke(modifiers=(Modifier("Parried", -2),), breaks=(-2,))
    assert parried.summary((4, 4)).endswith("rolls 8, needing 10, and breaks the parrying weapon")


def test_a_fight_is_printed_in_its_order_with_a_blow_to_a_line(capsys):
    rolls = tuple(Rolled(Roll("red-1", "blow", (stroke(),)), faces) for faces in [(1, 2), (6, 5)])
    event = Event("Hal against Wat", Side.RED, rolls, "Wat is killed", preface="Hal has first blow")
    assert printed(capsys, event) == [
        "Red:  Hal against Wat",
        "        Hal has first blow",
        "        [1 2] Hal's sword rolls 3, needing 8, and misses",
        "        [6 5] Hal's sword rolls 11, needing 8, and hits",
        "        Wat is killed",
    ]
    assert event.gist == "Hal has first blow. Wat is killed"
    assert event.explanation[3] == Line("Hal's sword rolls 3, needing 8, and misses")


def test_a_heros_many_blows_in_one_roll_make_no_long_line(capsys):
    event = Event(
        "Hal strikes Wat",
        Side.RED,
        (Rolled(Roll("red-1", "blows", (stroke(),) * 12), (1,) * 24),),
        "none killed",
    )
    assert event.gist == "none killed"
    assert len(printed(capsys, event)) == 14


def test_no_printed_line_is_over_100_characters(capsys):
    pool = Hits(dice=90, label="90 figures", score=4, score_label="Leather")
    event = Event("Long " * 30, Side.RED, (Rolled(Roll("red-1", "melee", (pool,)), (1,) * 90),), "no losses")
    assert max(map(len, printed(capsys, event))) <= 100


def test_dice_with_different_needs_are_printed_apart(capsys):
    pools = tuple(Hits(dice=2, label="2 figures", score=score, score_label="Armor") for score in (6, 7))
    event = Event("Bows shoot", Side.RED, (Rolled(Roll("red-1", "shoot", pools), (6, 3, 6, 4)),), "1 lost")
    assert printed(capsys, event)[1].strip() == "[6 3] [6 4] 1 hit on 6+; 2 dice that can't hit: 1 lost"


def test_only_a_heading_is_printed_as_one(capsys):
    tie = Event("Red and Blue roll off", outcome="a tie")
    assert printed(capsys, Event("Turn 2"), tie) == [
        "",
        "Turn 2",
        "      Red and Blue roll off",
        "        a tie",
    ]


def test_a_casting_roll_shows_its_targets():
    (pool,) = next(magic.cast("red-1", "wizard", SPELLS["conjure_elemental"])).pools
    assert pool.summary((3, 4)) == "Casting roll 7 (works at once on 8+, fails on 5 or less)"


def test_a_roll_off_to_shoot_says_that_a_tie_is_not_enough():
    (pool,) = next(wins_roll_off("red-1")).pools
    assert pool.summary((3,)) == "Roll-off 3 (must beat the enemy's)"


@pytest.mark.parametrize(
    ("values", "card"),
    [
        ((2, 1), ["+2", "+1", "+3", "10", "10 − 3 = 7+"]),
        ((-1,), ["−1", "10", "10 + 1 = 11+"]),
        ((), ["10+"]),
        ((9,), ["+9", "10", "any roll"]),
        ((-3,), ["−3", "10", "no roll"]),
    ],
)
def test_every_sum_on_a_morale_card_is_true(values, card):
    check = Check(dice=2, score=10, modifiers=tuple(Modifier("Why", value) for value in values))
    assert [line.value for line in check.lines()] == card


def test_a_modifier_under_a_score_is_said_to_go_on_the_roll():
    pool = Hits(dice=3, label="3 figures", score=4, score_label="Leather", modifiers=(Modifier("Far", -1),))
    assert [line.value for line in pool.lines()] == ["3 dice", "4+", "−1 to roll", "5+"]


@pytest.mark.parametrize(
    ("referee", "line"), [(table_kit.BOOK_OF_WAR, "6 Pikemen"), (MASS, "6 Armored Foot")]
)
def test_units_of_a_mirror_battle_are_named_by_side(referee, line):
    reds = [table_kit.unit(line, x, 40, 0, referee) for x in (10, 30)]
    game = table_kit.battle(reds, [table_kit.unit(line, 10, 10, 180, referee)], referee=referee)
    kind = line.removeprefix("6 ")
    assert names(game) == [f"Red {kind} A", f"Red {kind} B", f"Blue {kind}"]
    assert find_unit(game.state, f"{kind} B").id == find_unit(game.state, f"Red {kind} B").id == "red-2"


def test_a_name_that_one_side_uses_stays_plain():
    assert names(face_to_face("6 Pikemen", "6 Archers", 10)) == ["Pikemen", "Archers"]


def test_a_unit_card_shows_damage_and_a_shooters_range():
    game = kit.attacking("2 Hill Giants", "10 Heavy Foot")
    stats = dict(line[:2] for line in game.referee.card(game.state, game.state.units["red-1"]).stats)
    assert stats["Damage"] == "2"
    assert "Range" in stats


def test_the_log_counts_damage_where_a_hit_does_more_than_one():
    game = kit.attacking("1 Hill Giants", "3 Ogres")
    blow = next(
        event
        for event in with_dice(game, kit.ATTACK, (6,) * kit.first_pool("1 Hill Giants", "3 Ogres")[0])
        if event.rolls
    )
    assert blow.outcome == "2 damage, so no losses, 2 hits marked"


@pytest.mark.parametrize(
    ("referee", "archers", "target", "reach"),
    [
        (table_kit.BOOK_OF_WAR, "6 Archers", "6 Pikemen", 15),
        (MASS, "6 Archers", "6 Armored Foot", 15),
        (MEN, "short bow", "sword", 15),
    ],
)
def test_a_target_a_hair_out_of_range_is_not_said_to_be_at_the_range(referee, archers, target, reach):
    game = face_to_face(archers, target, reach + 0.02, referee)
    with pytest.raises(Refusal, match=f'just over {reach}" away, and .* shoots? {reach}"'):
        game.referee.prospect(game.state, *game.state.units.values())


def test_a_shot_a_hair_past_half_range_is_not_said_to_be_at_half():
    game = face_to_face("6 Archers", "6 Pikemen", 7.52)
    go_to(game, "red", "Attack")
    assert game.referee.prospect(game.state, *game.state.units.values()).note == 'just over 7.5"  long range'


def test_rounding_never_makes_something_nothing():
    assert [words.inches(length) for length in (0, 1e-9, 0.03, 0.06)] == ['0"', '0"', '<0.1"', '0.1"']
    assert [words.average(number) for number in (0, 1 / 36, 0.26)] == ["0.0", "<0.1", "0.3"]
    assert [words.inches_against(length, 15) for length in (14.98, 15, 15.3)] == ['15"', '15"', '15.3"']


def test_a_ride_tells_of_the_injury_that_costs_a_knight_points():
    rides = (Ride((one, other)) for one in courses() for other in courses())
    ride = next(ride for ride in rides if ride.strike(0) == "G" and "I" in ride.strike(1))
    assert (ride.points(0), ride.telling(0)) == (-10, "glances off; is injured")


def test_hits_on_a_figure_that_is_already_dead_are_not_said_to_kill_none():
    game = face_to_face("6 Archers", "1 Armored Foot", 5, MASS)
    dead = hit(game.state.units["blue-1"], 1).unit
    assert losses_in_words(game.state, dead, dead, 2) == "already killed"


def test_leaders_of_one_name_are_named_by_side():
    led = "8 Heavy Foot, led by Lord, 12th Level"
    units = kit.table([kit.red(led, y=40)], [kit.blue(led, y=10)]).state.units.values()
    assert [unit.leader.name for unit in units] == ["Red Lord, 12th Level", "Blue Lord, 12th Level"]


def test_a_lesson_may_leave_out_the_sides_of_a_mirror_battle():
    _check_log(["Pikemen charge Pikemen"], [Event("Red Pikemen charge Blue Pikemen", Side.RED)])
    with pytest.raises(BadInput, match="it expects"):
        _check_log(["Blue Pikemen charge"], [Event("Red Pikemen charge Blue Pikemen", Side.RED)])


def test_the_dead_at_one_to_one_fall_under_their_own_side():
    game = face_to_face("longbow", "sword", 5, MEN)
    go_to(game, "red", "Missiles")
    with_dice(game, Attack("red-1", "blue-1"), (6, 6))
    while not game.state.result:
        game.give(EndPhase())
    assert [event.side for event in game.events if event.headline.endswith("falls")] == [Side.BLUE]
