"""Man-to-man skirmishes, through the engine on a table."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle, HistoryEntry
from board.engine.door import give
from board.engine.events import Event, Remove
from board.engine.games import REFEREES
from board.engine.movement.drag import Drag
from board.engine.orders import (
    Answer,
    Attack,
    Command,
    EndPhase,
    FightAll,
    Refusal,
    SetFigures,
    SetRouted,
    Walk,
    Walks,
)
from board.engine.state import Objective
from board.engine.visibility import view_of
from board.files.armies import parse_army
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import Scenario
from board.games.chainmail import counters
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from tests import table_kit
from tests.table_kit import assert_sound, go_to, patch, phase, rolls_in, with_dice

MEN = REFEREES["chainmail-man"]
SWORD = "sword, chain and shield"
MISS = (1, 1)


def man(kit, x, y, heading=0):
    return table_kit.unit(kit, x, y, heading, MEN)


def skirmish(red, blue, *pieces, **options):
    """Each side has a man far off as well, so that one death ends nothing."""
    options = {"man_morale": "off"} | options
    reserves = man("dagger", 1, 46), man("dagger", 47, 2, 180)
    return table_kit.battle([*red, reserves[0]], [*blue, reserves[1]], *pieces, referee=MEN, **options)


def drag(game, pointer, *names):
    units = [game.state.units[name] for name in names or ["red-1"]]
    x, y = units[0].block.centre
    return game.referee.phase(game.state).drag_rules.drag(
        game.state, units, Drag((pointer[0] - x, pointer[1] - y), pointer)
    )


def attack(game, target="blue-1", *names):
    return game.give(drag(game, game.state.units[target].block.centre, *names).order)


def to_melee(game):
    go_to(game, "red", "Melee")


def card(game, name="red-1", target="blue-1"):
    forecast = game.referee.prospect(game.state, game.state.units[name], game.state.units[target]).forecast
    return [line[:2] for line in (*forecast.lines, *forecast.deaths())]


def round_with(game, *answers, order=None):
    """Fights a round. A number answers a choice, and a tuple gives the faces of the dice."""
    return with_dice(
        game,
        order or Attack("red-1", "blue-1"),
        *((answer,) if isinstance(answer, int) else answer for answer in answers),
    )


def kit(game, name):
    return game.state.troop(game.state.units[name]).name


def test_a_list_is_mustered_as_single_men_who_keep_their_group():
    game = skirmish([man("6 x sword, chain and shield, 3 files", 20, 40)], [])
    men = [unit for unit in game.state.army(Side.RED) if unit.group == "Swordsmen"]
    assert [other.name for other in men] == [f"Swordsman {number}" for number in range(1, 7)]
    assert {other.figures for other in men} == {1}
    assert_sound(game)


@pytest.mark.parametrize(
    ("line", "name", "points"),
    [
        ("6 x sword, chain and shield", "Sword, chain and shield", 12),
        ("2 Lances, Plate Armour & Shield, mounted", "Lance, plate and shield, horse", 10),
        ("longbow, leather", "Dagger, leather, longbow", 1 + 4),
        ("longbow, sidearm sword", "Sword, no armor, longbow", 1 + 4),
        ("3 x 2-handed sword, plate", "Two-handed sword, plate", 7.5),
        ("2 pikes, leader", "Pike, chain, leader", 12),
        ("heavy foot, halberd", "Halberd, chain", 3),
        ("lance, plate and shield, heavy horse", "Lance, plate and shield, horse", 5),
        ("2 swordsmen, 3rd level cleric", "Sword, no armor, level 3 cleric", 2 * 2),
        ("3 x pike, plate, leader", "Pike, plate, leader", 3 * (2.5 + 1 + 3)),
        ("battle axe, sword, berserker", "Battle axe, no armor, sidearm sword, berserker", 2 + 1),
        ("4 heavy foot", "Sword, chain and shield", 8),
        ("4 pikemen", "Pike, chain", 12),
        ("2 light horse archers", "Spear, leather and shield, horse, horse bow", 12),
        ("2 crossbows", "Spear, leather, light crossbow", 5),
        ("mace, chain, level 3 cleric", "Mace, chain, level 3 cleric", 2 * 2),
    ],
)
def test_kits_and_their_points(line, name, points):
    army = parse_army(line, "", MEN)
    assert (army.units[0].troop.name, army.points) == (name, points)
    assert parse_army(name, "", MEN).units[0].troop == army.units[0].troop


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("lance, chain", "needs a horse"),
        ("halberd, chain and shield", "on foot with no shield"),
        ("2 x swrod, chain", "Did you mean sword"),
        ("chain and shield", "names no weapon"),
        ("sword, chain, plate", "one too many"),
        ("rules: chainmail\n1 bombard", "no engines"),
        ("rules: book-of-war\n3 pikemen", "this list is for book-of-war"),
        ("300 x sword", "at most 250 men"),
    ],
)
def test_a_bad_kit_says_why(line, complaint):
    with pytest.raises(BadInput, match=complaint):
        parse_army(line, "", MEN)


def test_a_leader_in_lesser_armor_gets_a_warning():
    assert "best armor" in parse_army("sword, leader\nmace, plate", "", MEN).warnings[0]


@pytest.mark.parametrize(("gap", "fights"), [(3, True), (3.1, False)])
def test_men_fight_within_three_inches(gap, fights):
    game = skirmish([man(SWORD, 20, 30)], [man(SWORD, 20, 20, 180)])
    game.give(drag(game, (20, 20.5 + gap)).order)
    assert bool(game.state.engagements) == fights


def test_a_man_who_is_dragged_at_an_angle_slips_between_two_files():
    """His inch of base fits their gap of 1.2" only if he stays square to it."""
    rank = [man(SWORD, 20 + 2.2 * place, 30) for place in range(-4, 5)]
    game = skirmish([man(SWORD, 20, 32), *rank], [])
    plan = drag(game, (23, 28))
    assert plan.ghosts[0].block.centre == pytest.approx((23, 28), abs=0.1)


def test_a_man_walks_round_a_wall_and_cannot_fight_through_it():
    game = skirmish([man(SWORD, 20, 22)], [man(SWORD, 20, 20, 180)], patch("wall", 18, 20.8, 22, 21.2))
    assert not game.state.engagements
    attack(game)
    assert game.state.engagements
    assert game.state.units["red-1"].spent > 3
    assert_sound(game)


def test_a_bridge_has_sides():
    game = skirmish(
        [man("longbow", 20, 20.5, 90)],
        [man(SWORD, 30, 20, 270)],
        patch("stream", 0, 17, 48, 24),
        patch("bridge", 23, 15, 27, 26),
    )
    with pytest.raises(Refusal, match="a wall is in the way"):
        card(game)
    game.give(Walks((Walk("red-1", (Pose(27, 20.5, 90),)),)))
    assert game.state.units["red-1"].block.pose.x == pytest.approx(22.8)


def test_the_card_gives_each_mans_chance_with_and_without_a_parry():
    game = skirmish([man("halberd, plate", 20, 26)], [man("sword, plate", 20, 20, 180)])
    attack(game)
    to_melee(game)
    lines = card(game)
    assert lines[0] == ("Swordsman has first blow: his weapon is much the lighter", "")
    # The sword kills on 10 (1/6), the halberd on 7 (21/36), in the order sword, halberd, sword.
    assert lines[-7:] == [
        ("With no parry", ""),
        ("Swordsman dies", f"{5 / 6 * 21 / 36:.0%}"),
        ("Halberdier dies", f"{1 / 6 + 5 / 6 * 15 / 36 / 6:.0%}"),
        ("If Swordsman parries", ""),
        ("Swordsman dies", f"{10 / 36:.0%}"),
        ("Halberdier dies", f"{20 / 36 / 6:.0%}"),
        ("His weapon breaks: 17%", ""),
    ]


def test_the_card_agrees_with_many_real_rounds():
    game = skirmish(
        [man("lance, chain, horse", 20, 30), man("mace", 23, 24)], [man("sword, chain", 20, 20, 180)]
    )
    attack(game)
    attack(game, "blue-1", "red-2")
    to_melee(game)
    state, trials, deaths = game.state, 600, Counter()
    forecast = game.referee.prospect(state, state.units["red-1"], state.units["blue-1"]).forecast
    loss_odds = next(
        (variant.loss_odds for variant in forecast.variants if "his best" in variant.label),
        forecast.loss_odds,
    )
    for seed in range(trials):
        after = give(replace(state, seed=seed), FightAll()).state
        while after.asking and after.clock == state.clock:
            after = give(after, Answer((after.asking.question.standing,))).state
        deaths.update(man.name for name, man in state.units.items() if name not in after.units)
    for unit_odds in loss_odds:
        assert deaths[unit_odds.unit] / trials == pytest.approx(unit_odds.broken, abs=2 / trials**0.5)


def test_case_7_a_broken_sword_is_replaced_by_the_sidearm():
    game = skirmish([man("halberd, plate", 20, 26)], [man("sword, plate", 20, 20, 180)])
    attack(game)
    to_melee(game)
    round_with(game, 1, (3, 4))
    assert kit(game, "blue-1") == "Dagger, plate"


def test_case_9_a_charging_lancer_is_unhorsed_and_lies_stunned():
    game = skirmish(
        [man("lance, plate and shield, horse", 20, 34)], [man("sword, plate and shield", 20, 20, 180)]
    )
    assert attack(game)[-1].headline == "Lancer charges Swordsman"
    to_melee(game)
    events = round_with(game, 1, 0, (3, 3), (5, 6), (4,), (3, 3))
    assert [rolled.roll.pools[0].need for rolled in rolls_in(events) if len(rolled.faces) == 2][:3] == [
        7,
        11,
        7,
    ]
    assert kit(game, "red-1") == "Sword, plate and shield, no sidearm"
    assert game.state.units["red-1"].block.depth == 1
    assert game.state.troop(game.state.units["red-1"]).cost == 5
    go_to(game, game.state.clock.first.value, "Move")
    with pytest.raises(Refusal, match="is stunned"):
        go_to(game, "red", "Move")
        game.give(Command("red-1", "sidearm"))


def test_case_11_from_the_rear_there_is_no_reply_and_the_victim_then_turns():
    game = skirmish([man("dagger", 20, 26)], [man("sword, chain", 20, 20)])
    attack(game)
    to_melee(game)
    assert [rolled.roll.pools[0].need for rolled in rolls_in(round_with(game, (3, 4)))][:1] == [8]
    assert game.state.units["blue-1"].block.pose.heading == pytest.approx(180)
    go_to(game, "red", "Move")
    assert card(game)[0][0] == "Red Knifeman A has first blow: he came from the rear"


@pytest.mark.parametrize(
    ("x", "reason"),
    [
        (14, "Swordsman has first blow: he attacks the left flank"),
        (26, "Spearman has first blow: his weapon is the longer"),
    ],
)
def test_the_left_flank_gives_first_blow_but_the_right_counts_as_the_front(x, reason):
    game = skirmish([man("sword", x, 20.5, 90 if x < 20 else 270)], [man("spear", 20, 20)])
    attack(game)
    assert card(game)[0][0] == reason


def test_a_man_on_a_rampart_strikes_first():
    game = skirmish([man("spear", 20, 30)], [man("sword", 20, 20, 180)], patch("bridge", 10, 18, 30, 20))
    attack(game)
    assert card(game)[0][0] == "Swordsman has first blow: he stands above"


def surrounded():
    reds = [
        man(SWORD, x, y, heading)
        for x, y, heading in ((20, 23, 0), (23, 20, 270), (17, 20, 90), (20, 17, 180), (22.5, 22.5, 315))
    ]
    game = skirmish(reds, [man(SWORD, 20, 20, 180)])
    to_melee(game)
    return game


def test_at_most_four_strike_one_man_and_he_answers_only_one():
    game = surrounded()
    game.give(FightAll())
    assert len(game.state.asking.question.choices) == 4
    game.undo()
    events = round_with(game, 2, 0, 0, *[MISS] * 5, order=FightAll())
    assert Counter(rolled.roll.roller[:3] for rolled in rolls_in(events) if len(rolled.faces) == 2) == {
        "red": 4,
        "blu": 1,
    }


def test_two_ranks_are_paired_off_man_for_man():
    game = skirmish([man(f"5 x {SWORD}", 20, 30)], [man(f"5 x {SWORD}", 20, 20, 180)])
    attack(game, "blue-1.3", *(f"red-1.{number}" for number in range(1, 6)))
    to_melee(game)
    assert sorted(
        end for engagement in game.state.engagements for end in (engagement.attacker, engagement.defender)
    ) == sorted(name for name in game.state.units if "." in name)


def test_leaving_a_melee_gives_each_opponent_a_blow_at_the_rear():
    game = skirmish([man(SWORD, 20, 22)], [man(SWORD, 20, 20, 180)])
    plan = drag(game, (20, 30))
    assert "a blow at his back" in plan.warning
    (blow,) = rolls_in(with_dice(game, plan.order, (3, 4)))
    assert blow.roll.pools[0].need == 8
    assert not game.state.engagements


def test_a_man_cannot_shuffle_about_in_melee():
    game = skirmish([man(SWORD, 20, 22)], [man("mace", 20, 20, 180)])
    assert drag(game, (21, 22.5)).warning == "To leave the melee, Swordsman must get out of reach of Maceman."


def test_a_second_man_fights_the_enemy_that_he_went_for():
    game = skirmish(
        [man("sword", 20, 30), man("pole arm", 30, 23.5, 270)],
        [man("mace", 20, 22, 180), man("flail", 21.5, 22, 180)],
    )
    attack(game, "blue-2")
    attack(game, "blue-2", "red-2")
    to_melee(game)
    assert [foe.id for foe in game.state.foes(game.state.units["red-2"])] == ["blue-2"]


def test_a_man_takes_the_bridge_rather_than_wade():
    game = skirmish(
        [man("sword", 17, 26)], [], patch("stream", 0, 22, 48, 24), patch("bridge", 18.5, 21, 23, 25)
    )
    game.give(drag(game, (17.5, 20)).order)
    assert game.state.units["red-1"].block.centre == pytest.approx((17.5, 20), abs=0.1)


def test_the_referee_can_add_a_man_but_not_rout_one():
    game = skirmish([man("sword", 20, 30)], [])
    game.give(SetFigures("red-1", 2))
    assert [(unit.name, unit.figures) for unit in game.state.army(Side.RED)][::2] == [
        ("Swordsman", 1),
        ("Swordsman (2)", 1),
    ]
    game.give(SetRouted("red-1", True))
    assert "red-1" not in game.state.units


def test_a_man_who_changes_to_his_sidearm_strikes_second():
    game = skirmish([man("spear", 20, 22)], [man("sword", 20, 20, 180)])
    game.give(Command("red-1", "sidearm"))
    assert card(game)[0][0] == "Swordsman has first blow: the other has just changed weapons"


def test_mounting_and_dismounting_take_half_a_turn_each():
    game = skirmish([man("lance, chain, horse", 20, 30)], [])
    game.give(Command("red-1", "dismount"))
    assert (kit(game, "red-1"), game.state.units["red-1"].spent) == ("Sword, chain, no sidearm", 4.5)
    game.give(Command("red-1", "mount"))
    assert (kit(game, "red-1"), game.state.units["red-1"].spent) == ("Lance, chain, horse", 18)


def test_a_berserker_charges_unbidden_and_never_leaves():
    game = skirmish([man("battle axe, berserker", 20, 32)], [man(SWORD, 20, 20, 180)])
    assert game.state.foes(game.state.units["red-1"])
    with pytest.raises(Refusal):
        game.give(Walks((Walk("red-1", (Pose(20, 40, 180),)),)))


def test_until_decided_fights_on_in_the_same_turn():
    game = skirmish(
        [man("dagger, plate", 20, 22)],
        [man("dagger, plate", 20, 20, 180)],
        man_rounds_per_turn="until_decided",
    )
    go_to(game, "red", "Melee")
    game.give(FightAll())
    while game.state.asking and game.state.clock.turn == 1:
        game.give(Answer((0,)))
    assert len({"red-1", "blue-1"} & set(game.state.units)) == 1


@pytest.mark.parametrize(
    ("pieces", "target", "need"),
    [
        ((), (20, 23), "8+"),
        ((), (20, 22.5), "9+"),
        ((patch("woods", 10, 10, 30, 23.4),), (20, 23), "9+"),
        ((patch("wall", 10, 23.1, 30, 23.5),), (20, 23), "10+"),
        ((patch("hedge", 10, 23.1, 30, 23.5),), (20, 23), "9+"),
        ((patch("hedge", 10, 28.5, 30, 29),), (20, 23), "8+"),
    ],
)
def test_case_12_range_and_cover_on_the_table(pieces, target, need):
    assert ("Kills on", need) in card(skirmish([man("longbow", 20, 30)], [man(SWORD, *target, 180)], *pieces))


@pytest.mark.parametrize(
    ("reds", "pieces", "options", "complaint"),
    [
        ([], [patch("wall", 10, 25, 30, 25.4)], {}, "a wall is in the way"),
        ([], [patch("building", 10, 25, 30, 26)], {}, "terrain is in the way"),
        ([man("sword", 20, 28)], [], {}, "Swordsman is in the way"),
        ([man("sword", 22, 21)], [], {}, "is in melee"),
        ([], [], {"light": "night"}, "too dark"),
    ],
)
def test_what_stops_a_shot(reds, pieces, options, complaint):
    with pytest.raises(Refusal, match=complaint):
        card(skirmish([man("longbow", 20, 30), *reds], [man(SWORD, 20, 20, 180)], *pieces, **options))


def test_a_bow_shoots_over_a_distant_man_at_minus_two():
    assert ("Indirect", "−2 to roll") in card(
        skirmish([man("longbow", 20, 32), man("sword", 20, 27)], [man("sword", 20, 20, 180)])
    )


def test_a_standing_bowman_has_two_shots_and_the_dead_shoot_back():
    game = skirmish([man("longbow", 20, 30)], [man("longbow", 20, 24, 180)])
    go_to(game, "red", "Missiles")
    with_dice(game, Attack("red-1", "blue-1"), MISS)
    with_dice(game, Attack("red-1", "blue-1"), (6, 6))
    assert phase(game) == ("blue", "Missiles")
    with_dice(game, Attack("blue-1", "red-1"), (6, 6))
    assert not {"red-1", "blue-1"} & set(game.state.units)


def test_a_bowman_shoots_at_the_man_who_charges_him():
    game = skirmish([man("sword", 20, 30)], [man("longbow", 20, 20, 180)])
    with_dice(game, drag(game, (20, 19.5)).order, (0,), (6, 6))
    assert "red-1" not in game.state.units


def test_a_man_who_fails_against_a_horse_runs_and_loses_his_next_move():
    game = skirmish(
        [man("lance, plate, horse", 20, 36)], [man("spear", 20, 22, 180)], man_morale="army_third"
    )
    attack(game)
    game.give(EndPhase())
    with_dice(game, EndPhase(), MISS)
    assert game.state.units["blue-1"].block.centre[1] == pytest.approx(21.5 - 13.5)
    go_to(game, "blue", "Move")
    assert "rallying" in game.referee.phase(game.state).drag_rules.why_fixed(
        game.state, game.state.units["blue-1"]
    )


@pytest.mark.parametrize(
    ("dead", "option", "checks"),
    [(2, "army_third", 0), (3, "army_third", 2), (2, "by_unit", 1), (3, "off", 0)],
)
def test_morale_is_checked_by_class_at_a_third_of_the_army(dead, option, checks):
    blues = [man("6 x sword, chain", 20, 5, 180), man("2 x sword, plate, garrison", 30, 5, 180)]
    game = skirmish([], blues, man_morale=option)
    for number in range(1, dead + 1):
        death = Event(changes=(Remove(f"blue-1.{number}"),))
        game.replay([HistoryEntry(EndPhase(), (death,))])
    game.give(EndPhase())
    events = with_dice(game, EndPhase(), *[MISS] * checks)
    assert sum("check morale" in event.headline for event in events) == checks
    assert ("blue-1.6" in game.state.units) == (not checks)
    assert "blue-2.1" in game.state.units


def test_d20_rolls_hit_points_and_first_blow_and_wounds_add_up():
    game = skirmish(
        [man("sword, level 4", 20, 22)], [man("sword, plate, level 20", 20, 20, 180)], man_combat="d20"
    )
    life = game.state.units["blue-1"].get(counters.LIFE)
    assert 20 <= life <= 120
    game.give(EndPhase())
    with_dice(game, EndPhase(), (6,), (1,))
    blow, _, reply = rolls_in(with_dice(game, Attack("red-1", "blue-1"), (14,), (5,), (7,)))
    assert (blow.roll.pools[0].need, reply.roll.pools[0].need) == (14, 8)
    assert game.state.units["blue-1"].hits == 5


def test_class_dice_take_a_wound_a_level():
    game = skirmish(
        [man("sword, level 3", 20, 22)], [man("sword, chain, level 2", 20, 20, 180)], man_combat="class-dice"
    )
    to_melee(game)
    with_dice(game, Attack("red-1", "blue-1"), (1, 2, 6))
    assert "blue-1" not in game.state.units


def raid(x, turn_limit=5):
    armies = {side: parse_army("sword", side, MEN) for side in Side}
    armies[Side.RED] = armies[Side.RED]._replace(units=(man("sword", x, 20),))
    gate = Objective("the gate", Side.RED, (20, 20), 3, 2)
    return Battle(
        Scenario(
            "Raid", MEN, (48.0, 48.0), armies, {}, turn_limit, "objective", Side.RED, objectives=(gate,)
        ).opening(1)
    )


@pytest.mark.parametrize(("x", "winner", "turn"), [(22, Side.RED, 2), (30, Side.BLUE, 5)])
def test_an_objective_is_won_by_holding_it_and_lost_at_the_limit(x, winner, turn):
    game = raid(x)
    while not game.state.result:
        game.give(Answer((0,)) if game.state.asking else EndPhase())
    assert (game.state.result.winner, game.state.clock.turn) == (winner, turn)


def test_the_bot_makes_for_its_objective():
    game = raid(6)
    while not game.state.result:
        mine = game.referee.acting(game.state) is Side.RED or game.state.asking
        game.give(Reckless().decide(view_of(game.state)).order if mine else EndPhase())
    assert game.state.result.winner is Side.RED and "the gate" in game.state.result.reason


KITS = [
    SWORD,
    "longbow, leather",
    "heavy crossbow, chain",
    "lance, plate and shield, horse, leader",
    "horse bow, horse",
    "battle axe, berserker",
    "pike, leather",
    "spear, shield, javelin",
    "dagger, plate, level 3 thief",
    "halberd, chain",
]


@pytest.mark.parametrize("seed", range(9))
def test_a_whole_skirmish_keeps_the_invariants_ends_and_replays(seed, tmp_path):
    luck = random.Random(seed)
    armies = {
        side: parse_army(
            "\n".join(f"{luck.randint(1, 4)} x {kit}" for kit in luck.sample(KITS, 4)), side, MEN
        )
        for side in Side
    }
    options = {
        option.key: list(option.choices)[(seed + number * (seed // 3)) % len(option.choices)]
        for number, option in enumerate(MEN.options)
    }
    game = Battle(Scenario("Random", MEN, (36.0, 36.0), armies, options, 12).opening(seed))
    for _ in fight(game, {side: Reckless() for side in Side}):
        assert_sound(game)
        troops = [(unit, game.state.troop(unit)) for unit in game.state.units.values()]
        assert all(
            unit.spent <= 36 if troop.cost > 2 else unit.spent <= max(troop.charge, troop.move) + 1e-6
            for unit, troop in troops
        )
    write_save(tmp_path / "game.json", Game(game, {}))
    assert read_save(tmp_path / "game.json").battle.state == game.state
