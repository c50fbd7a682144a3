"""Spells, flight and breath, where each is plainly right and where it is plainly wrong."""

import pytest

from board.bot import BOTS
from board.engine.games import REFEREES
from board.engine.orders import Answer, EndPhase, Use
from board.engine.visibility import view_of
from board.table.sides import Side
from tests.bot.test_special_orders import MEN, better_bots, table
from tests.bot_kit import apart, foes, orders, reasons, turns
from tests.table_kit import go_to

Captain, LATER = BOTS["captain"], REFEREES["book-of-war-2023"]
SURE = {"alignment": "free", "wizard_aim": "measured", "spell_complexity": "off"}


def fantasy(red, blue, *pieces, **options):
    return table(red, blue, *pieces, **SURE | options)


def powers(decisions):
    return [each.order.power.partition("/")[0] for each in decisions if isinstance(each.order, Use)]


def magic(red, blue, **options):
    """What Red's captain does when it is the time for magic, nobody having moved."""
    game = fantasy(red, blue, **options)
    go_to(game, "red", "Artillery")
    return powers(orders(game, Captain()))


def seer(spell):
    return f"Warlock, fire ball, {spell}", 48, 80


# Each enemy is beyond the 24" of a fire ball, except where it comes for the caster.
CASTINGS = [
    ("darkness", [("20 Orcs", 40, 70)], [("20 Heavy Foot", 48, 40)], [("20 Orcs", 48, 40)]),
    ("haste", [("10 Heavy Horse", 30, 60)], [("16 Heavy Foot", 30, 38)], [("16 Heavy Foot", 30, 4)]),
    ("slowness", [("16 Archers", 30, 56)], [("10 Heavy Horse", 30, 42)], [("10 Heavy Horse", 30, 4)]),
    ("confusion", [("16 Archers", 30, 56)], [("10 Heavy Horse", 30, 50)], [("10 Heavy Horse", 30, 4)]),
    ("concealment", [("16 Light Foot", 30, 56)], [("16 Archers", 30, 44)], [("16 Armored Foot", 30, 44)]),
    (
        "hallucinatory terrain",
        [("16 Light Foot", 30, 60)],
        [("16 Longbowmen", 30, 42)],
        [("16 Armored Foot", 30, 42)],
    ),
    ("phantasmal forces", [], [("20 Heavy Foot", 48, 40)], [("Giant", 48, 40)]),
    ("conjure elemental", [], [("4 Ogres", 48, 46)], [("8 Light Foot", 48, 4)]),
    ("protection from evil", [], [("True Troll", 48, 70)], [("True Troll", 48, 4)]),
    ("levitate", [], [("True Troll", 48, 70)], [("True Troll", 48, 4)]),
]


@pytest.mark.parametrize(
    ("spell", "friends", "calls_for_it", "does_not"), CASTINGS, ids=[row[0] for row in CASTINGS]
)
def test_a_spell_is_cast_only_where_it_would_do_some_good(spell, friends, calls_for_it, does_not):
    red = [seer(spell), *friends]
    assert magic(red, calls_for_it) == [spell.replace(" ", "_")]
    assert magic(red, does_not) == []


@pytest.mark.parametrize(("light", "cast"), [("night", ["wizard_light"]), ("day", [])])
def test_wizard_light_is_for_troops_who_are_in_the_dark(light, cast):
    assert (
        magic([seer("wizard light"), ("20 Heavy Foot", 48, 70)], [("20 Orcs", 48, 46)], light=light) == cast
    )


def test_a_fire_ball_into_knights_is_better_than_a_spell_on_them():
    assert magic([seer("slowness"), ("16 Archers", 40, 76)], [("12 Heavy Horse, 4 files", 44, 62)]) == [
        "fire_ball"
    ]


@better_bots
def test_a_wizard_lets_go_of_a_spell_that_does_nothing_and_goes_to_throw(bot):
    game = fantasy([seer("protection from evil")], [("20 Heavy Foot", 48, 50)])
    go_to(game, "red", "Artillery")
    game.give(Use("red-1", "protection_from_evil"))
    go_to(game, "red", "Move")
    assert "throw at Heavy Foot" in reasons(orders(game, bot()))


def test_a_wizard_does_not_loose_his_elemental_for_a_small_prize():
    game = fantasy([seer("conjure elemental")], [("4 Light Foot", 48, 60), ("Giant", 5, 5)])
    go_to(game, "red", "Artillery")
    game.give(Use("red-1", "conjure_elemental/Earth Elemental", (52, 80)))
    assert "fire_ball" not in powers(turns(game, 2, Captain()))
    assert game.state.effects[0].kept


@pytest.mark.parametrize(
    ("spell", "marks", "answer"),
    [("darkness", [], "Wizard"), ("detection", [("12 Heavy Horse", 48, 60)], "Let it be")],
)
def test_a_spell_is_countered_only_if_it_would_do_more_harm_than_a_fire_ball(spell, marks, answer):
    game = fantasy(
        [(f"Seer, fire ball, {spell}", 10, 90), *marks], [("Wizard", 48, 40), ("40 Armored Foot", 70, 20)]
    )
    go_to(game, "red", "Artillery")
    game.give(Use("red-1", spell))
    decision = Captain().decide(view_of(game.state, Side.BLUE))
    assert game.state.asking.question.choices[decision.order.values[0]].startswith(answer)
    assert decision.why.startswith("Wizard: "), "a reason that names him is kept secret while he is hidden"


@pytest.mark.parametrize(("enemy", "seen"), [("30 Peasants", True), ("Ent", False)])
def test_a_wizard_who_moves_second_lets_himself_be_seen_only_by_those_he_can_frighten(enemy, seen):
    game = fantasy([(enemy, 48, 62)], [("Wizard", 48, 40)])
    go_to(game, "blue", "Move")
    orders(game, Captain())
    assert game.state.units["blue-1"].hidden is not seen


@pytest.mark.parametrize(("y", "choice"), [(70, "Move first"), (10, "Move second")])
def test_a_side_moves_first_only_to_save_its_wizard(y, choice):
    for seed in range(1, 20):
        game = fantasy([("Wizard", 48, 80)], [("Giant", 48, y)], seed=seed)
        while not game.state.asking:
            game.give(EndPhase())
        if game.state.asking.question.side is Side.RED:
            break
    (picked,) = Captain().decide(view_of(game.state, Side.RED)).order.values
    assert game.state.asking.question.choices[picked] == choice


def vanishing_enemy(red, *cast):
    """Blue's magician casts, and vanishes in the next turn. Returns what Red then does by magic."""
    game, bot = fantasy([red], [("Magician, fire ball, darkness", 48, 62), ("4 Orcs", 4, 4)]), Captain()
    script = {(1, "Artillery"): list(cast), (2, "Move"): [Use("blue-1", "vanish")]}
    while True:
        state, side = game.state, game.referee.acting(game.state)
        now = state.clock.turn, game.referee.phase(state).name
        if side is Side.RED and now == (2, "Artillery") and not state.asking:
            assert state.units["blue-1"].hidden
            return orders(game, bot)
        if side is Side.RED:
            bot.repertoire.watch(view_of(state, side))
        if state.asking:
            game.give(Answer((len(state.asking.question.choices) - 1,)))
        else:
            game.give(script[now].pop() if side is Side.BLUE and script.get(now) else EndPhase())


def test_an_unseen_magician_who_keeps_up_a_spell_cannot_have_moved_and_is_thrown_at():
    (decision,) = vanishing_enemy(seer("haste"), Use("blue-1", "darkness"))
    assert "fire ball at the place where Magician vanished" in decision.why
    assert decision.order.at == pytest.approx((48, 61.5))


def test_detection_is_cast_for_an_enemy_who_has_vanished_and_not_otherwise():
    caster = "Wizard, fire ball, detection", 48, 94
    assert "it will show where Magician went" in reasons(vanishing_enemy(caster))
    assert magic([caster], [("Magician", 48, 62)]) == []


@better_bots
def test_a_wraith_frightens_a_big_unit_and_does_not_attack_it(bot):
    """Its morale of 10 against their 120 would be a surrender."""
    game = fantasy([("Wraith", 48, 90)], [("24 Heavy Foot", 48, 40)])
    assert "to frighten them" in reasons(orders(game, bot()))
    assert apart(game, "red-1", "blue-1") <= 24
    turns(game, 4, bot())
    assert "red-1" in game.state.units
    assert not any(state.engagements for state in game._states)


def test_a_wraith_falls_on_the_crew_of_an_engine():
    game = fantasy([("Wraith", 48, 70)], [("Heavy Catapult, 2 crew", 48, 44)])
    orders(game, Captain())
    assert foes(game, "red-1") == ["blue-1"]


@pytest.mark.parametrize(("hero", "lands"), [([("Hero, bow", 56, 50)], True), ([], False)])
def test_a_dragon_lands_where_a_heros_bow_could_bring_it_down(hero, lands):
    game = fantasy([("Dragon", 48, 66)], [("20 Heavy Horse, 10 files", 48, 50), *hero])
    given = orders(game, Captain())
    assert "breathe on" in reasons(given)
    assert game.state.units["red-1"].aloft is not lands


@pytest.mark.parametrize(("y", "carried"), [(20, True), (70, False)])
def test_a_roc_carries_a_wizard_only_if_he_is_far_from_the_enemy(y, carried):
    game = fantasy([("Roc", 48, 90), ("Wizard", 50, 90)], [("10 Armored Foot", 48, y)])
    assert (powers(orders(game, Captain()))[:4] == ["carry", "fly", "land", "carry"]) is carried
    assert apart(game, "red-2", "blue-1") < 24


@pytest.mark.parametrize(("monster", "spent"), [([("Giant", 4, 4)], False), ([], True)])
def test_an_enchanted_arrow_is_kept_for_the_enemys_monster(monster, spent):
    game = fantasy([("Hero, enchanted arrows", 48, 60)], [("10 Heavy Horse", 48, 48), *monster])
    go_to(game, "red", "Missiles")
    assert ("enchanted_arrows" in powers(orders(game, Captain()))) is spent


@pytest.mark.parametrize(("enemy", "stands"), [("48 Swiss, 6 files", True), ("6 Peasants", False)])
def test_a_giant_stands_to_throw_only_at_a_good_mark(enemy, stands):
    game = fantasy([("Giant", 48, 60)], [(enemy, 48, 46)])
    (bot := Captain()).decide(view_of(game.state, Side.RED))
    assert ("red-1" in bot.repertoire.taken_over) is stands
    if stands:
        assert "rock" in powers(turns(game, 1, bot))


@pytest.mark.parametrize(("light", "attacks"), [("night", False), ("day", True)])
def test_troops_who_are_blind_start_no_fight(light, attacks):
    game = fantasy([("24 Armored Foot", 48, 50)], [("6 Orcs", 48, 48)], light=light)
    orders(game, Captain())
    assert bool(foes(game, "red-1")) is attacks


def test_at_one_to_one_a_wizard_comes_within_a_throw_and_no_nearer_than_he_must():
    game = fantasy([("Wizard", 48, 80)], [("Ent", 48, 50)], referee=MEN)
    assert "fire_ball" in powers(turns(game, 1, Captain()))
    assert game.state.units["red-1"].block.centre[1] > 65


GUARDS = [("6 Heavy Horse", 38, 36, 90), ("6 Heavy Horse", 58, 36, 270), ("4 Trolls", 48, 32)]


@pytest.mark.parametrize(("guards", "leaps"), [([], True), (GUARDS, False)])
def test_unicorns_teleport_onto_archers_unless_an_army_is_there_to_avenge_them(guards, leaps):
    game = table(
        [("3 Unicorn Warriors", 48, 72)], [("10 Archers", 48, 42), *guards], referee=LATER, weather="off"
    )
    given = orders(game, Captain())
    assert ("teleport onto Archers" in reasons(given)) is leaps


@pytest.mark.parametrize(("others", "answer"), [(3, "Save it"), (0, "Breathe")])
def test_a_dragon_saves_its_breath_for_better_than_a_last_figure(others, answer):
    better = [("6 Heavy Horse", 10 + 20 * number, 4) for number in range(others)]
    for seed in range(1, 20):  # until the foot pass their fear test
        game = table([("Red Dragon", 48, 60)], [("2 Heavy Foot", 48, 50), *better], referee=LATER, seed=seed)
        game.give(Use("red-1", "fly", game.state.units["blue-1"].block.centre))
        game.give(EndPhase())
        game.give(Captain().decide(view_of(game.state, Side.RED)).order)
        if game.state.asking:
            break
    (choice,) = Captain().decide(view_of(game.state, Side.RED)).order.values
    assert game.state.asking.question.choices[choice] == answer


@pytest.mark.parametrize(("y", "leaves"), [(42, True), (4, False)])
def test_a_flier_leaves_his_troops_for_an_enemy_that_only_he_can_reach(y, leaves):
    game = table(
        [("10 Heavy Foot, led by Red Dragon", 48, 60)], [("10 Archers", 48, y)], referee=LATER, weather="off"
    )
    assert ("leave" in powers(orders(game, Captain()))) is leaves


@pytest.mark.parametrize(("y", "shifts"), [(4, True), (60, False)])
def test_a_wizard_takes_wings_only_for_a_long_way_and_throws_when_he_lands(y, shifts):
    game = fantasy([("Wizard, fire ball, polymorph", 48, 92)], [("20 Armored Foot", 48, y + 20 * shifts)])
    used = powers(turns(game, 2, Captain()))
    assert [power for power in used if power != "vanish"][:4] == (
        ["polymorph", "fly", "own_shape", "fire_ball"] if shifts else ["fire_ball"] * used.count("fire_ball")
    )
    assert "fire_ball" in used


@pytest.mark.parametrize(("troops", "dispels"), [("40 Armored Foot", True), ("40 Dwarves", False)])
def test_darkness_is_dispelled_only_by_the_side_that_it_blinds(troops, dispels):
    game = fantasy(
        [("Magician, fire ball, darkness", 48, 90)], [("Wizard, fire ball, haste", 48, 20), (troops, 70, 20)]
    )
    go_to(game, "red", "Artillery")
    game.give(Use("red-1", "darkness"))
    game.give(Answer((1,)))
    go_to(game, "blue", "Artillery")
    assert (powers(orders(game, Captain())) == ["dispel"]) is dispels


@pytest.mark.parametrize(("y", "cast"), [(64, ["anti_magic_shell"]), (10, [])])
def test_the_shell_is_for_an_elemental_that_is_near(y, cast):
    game = fantasy(
        [("Wizard, lightning, conjure elemental", 48, y - 4, 180)],
        [("Wizard, lightning, anti-magic shell", 48, 88), ("12 Armored Foot, 4 files", 51, 86)],
    )
    go_to(game, "red", "Artillery")
    game.give(Use("red-1", "conjure_elemental/Air Elemental", (48, y)))
    game.give(Answer((1,)))
    go_to(game, "blue", "Artillery")
    assert [power for power in powers(orders(game, Captain())) if power != "dispel"] == cast


def test_the_captain_gives_special_orders_in_writing_too():
    game = fantasy(
        [("Wraith", 48, 90), ("Wizard", 40, 70)], [("24 Heavy Foot", 48, 40)], turn_sequence="simultaneous"
    )
    why = reasons(turns(game, 1, Captain()))
    assert "Wraith: fly" in why
    assert "Wizard: move to throw" in why
