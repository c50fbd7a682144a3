"""Fearless, undead, silver-to-hit, magic-to-hit and paralysis, in both editions."""

import pytest

from board.bot import BOTS
from board.bot.model.estimator import estimator_of
from board.bot.player import fight
from board.engine.orders import Move, Refusal
from board.engine.setting_up import Recruits
from board.games.book_of_war import expected_losses
from board.lab.duels.conditions import Conditions
from board.lab.duels.narration import narrate
from board.lab.duels.pairing import duel
from board.lab.duels.troop_set import referee_for
from board.table.geometry import Pose
from board.table.march import Go
from board.table.sides import Side
from rules.book_of_war import magic, modifiers
from rules.book_of_war.troops import troops_from
from tests.duel_kit import troops
from tests.games.book_of_war.kit import ATTACK, harm, pools
from tests.table_kit import battle, go_to, rolls_in, with_dice

pytestmark = pytest.mark.parametrize("year", [2011, 2023])


def monster(year, abilities="", name="", **numbers):
    name = name or f"Things {abilities} {' '.join(numbers)}"
    cells = {"name": name, "cost": 10, "move": 9, "armor": 4, "health": 1, "abilities": abilities} | numbers
    return troops_from({column: str(cell) for column, cell in cells.items()}, year)


def table(reds, blues, gap=0, phase="Attack"):
    """Two units in line, face to face. Each is its type and its figures. Each side has a reserve far off."""
    year = reds[0].year
    armies = [
        [
            Recruits(troop, figures, figures, pose=Pose(24, y, heading)),
            Recruits(troops("Heavy Infantry", year), 1, 1, pose=Pose(corner, 48 - corner, heading)),
        ]
        for (troop, figures), y, heading, corner in ((reds, 24, 0, 2), (blues, 24 - gap, 180, 46))
    ]
    game = battle(*armies, referee=referee_for(year), weather="off")
    go_to(game, "red", phase)
    return game


def odds(game):
    return game.referee.prospect(game.state, game.state.units["red-1"], game.state.units["blue-1"]).forecast


@pytest.mark.parametrize("ability", ["fearless", "undead"])
def test_the_fearless_test_neither_for_losses_nor_for_fear(year, ability):
    game = table((monster(year, "fear"), 4), (monster(year, ability), 4))
    assert odds(game).loss_odds[0].broken == pytest.approx(1 / 2**4)  # only by losing all four
    with_dice(game, ATTACK, (6, 6, 6, 1))
    go_to(game, "blue", "Move")
    assert harm(game) == (1, 0)
    assert not game.state.units["blue-1"].routed
    assert not any("morale" in event.headline for entry in game.history for event in entry.events)


def test_only_the_undead_ignore_the_death_spell(year):
    assert [magic.mortal(monster(year, ability)) for ability in ("fearless", "undead")] == [True, False]
    game = table((monster(year, "spells 1", solo="yes"), 1), (monster(year, "undead"), 5), gap=10)
    with pytest.raises(Refusal, match="are dead already"):
        game.give(ATTACK)


@pytest.mark.parametrize(
    ("ability", "attacker", "hurts"),
    [
        ("silver-to-hit", {"health": 3}, False),
        ("silver-to-hit", {"health": 4}, True),
        ("silver-to-hit", {"abilities": "silver-to-hit"}, True),
        ("silver-to-hit", {"solo": "yes"}, True),
        ("magic-to-hit", {"health": 5}, False),
        ("magic-to-hit", {"health": 6}, True),
        ("magic-to-hit", {"abilities": "magic-to-hit"}, True),
        ("magic-to-hit", {"abilities": "silver-to-hit"}, False),
    ],
)
@pytest.mark.parametrize("gap", [0, 5], ids=["melee", "missiles"])
def test_who_can_hurt_what_needs_silver_or_magic(year, ability, attacker, hurts, gap):
    game = table((monster(year, rate=2, range=15, **attacker), 1), (monster(year, ability), 4), gap, "Move")
    own, enemy = game.state.units["red-1"], game.state.units["blue-1"]
    assert game.referee.can_hurt(game.state, own, enemy) == hurts
    assert game.referee.targets(game.state, own) == ([enemy] if hurts else [])
    if hurts:
        assert odds(game).loss_odds[0].expected > 0


def test_an_attack_that_needs_silver_is_refused_with_the_reason(year):
    game = table((monster(year), 4), (monster(year, "silver-to-hit", "Wererats"), 4), phase="Move")
    with pytest.raises(Refusal, match="Wererats need silver to hit, or troops of health 4 or more"):
        odds(game)


def test_pikes_make_no_strike_at_what_they_cannot_hurt(year):
    game = table((monster(year, "magic-to-hit"), 4), (troops("Pikemen", year), 4), gap=3, phase="Move")
    assert not rolls_in(game.give(Move("red-1", (Go(9),))))
    assert game.state.foes(game.state.units["red-1"])


def test_a_leader_fights_what_his_men_cannot_hurt(year):
    led = troops("Light Infantry", year).led_by(troops("Lord, 15th Level", year))
    game = table((led, 4), (monster(year, "magic-to-hit", health=2), 4))
    assert pools(game.give(ATTACK))[0] == (1, 3 if year == 2011 else 1)


@pytest.mark.parametrize("bot", ["reckless", "captain", "general"])
def test_a_bot_charges_only_what_it_can_hurt(year, bot):
    def charges(ability):
        prey = monster(year, ability, attacks=1, move=1), 2
        game = table((troops("Heavy Cavalry", year), 4), prey, gap=4, phase="Move")
        for _ in fight(game, {side: BOTS[bot]() for side in Side}):
            if ("red-1", "blue-1") in ((melee.attacker, melee.defender) for melee in game.state.engagements):
                return True
            if game.state.clock.turn > 2:
                break
        return False

    assert charges("")
    assert not charges("silver-to-hit")


@pytest.mark.parametrize(("health", "need"), [(1, 1), (2, 1), (3, 2), (4, 2), (8, 4), (12, 6), (13, None)])
def test_paralysis_needs_half_the_victims_health(year, health, need):
    assert modifiers.paralysis_need(monster(year, "paralysis"), monster(year, health=health)) == need


def test_a_paralysing_hit_removes_a_whole_figure_and_the_others_are_marked(year):
    game = table((monster(year, "paralysis"), 4), (monster(year, health=8), 4))
    with_dice(game, ATTACK, (4, 5, 6, 3), (4, 3, 1))
    assert harm(game) == (3, 2)
    outcomes = [event.outcome for event in game.history[-1].events]
    assert "10 damage with paralysis, so 1 figure lost, 2 hits marked" in outcomes


def test_the_odds_and_the_bots_count_paralysis(year):
    """One die hits half the time, and then paralyses health 8 half the time."""
    ghoul, giants = monster(year, "paralysis"), monster(year, health=8)
    game = table((ghoul, 1), (giants, 3))
    assert odds(game).loss_odds[0].expected == pytest.approx(1 / 4)
    state = game.state
    own, enemy = (estimator_of(state).kind_of(state, state.units[name]) for name in ("red-1", "blue-1"))
    assert expected_losses.blow(own, 1, enemy, False, False).damage.mean == pytest.approx(1 / 4 + 1 / 4 / 8)


@pytest.mark.parametrize(
    ("victim", "dice", "left"),
    [({"health": 1}, 3, (0, 0)), ({"health": 3}, 1, (0, 0)), ({"health": 3, "abilities": "elf"}, 1, (1, 1))],
)
def test_any_paralysing_hit_kills_a_solo(year, victim, dice, left):
    game = table((monster(year, "paralysis"), 4), (monster(year, solo="yes", **victim), 1))
    with_dice(game, ATTACK, (6,) + (1,) * (dice - 1))
    assert harm(game) == left


@pytest.mark.parametrize(
    ("name", "immune"),
    [("Elf Elite Archers", True), ("Wood Elves", True), ("Half-Elves", False), ("Shelf Ogres", False)],
)
def test_elves_are_known_by_name_and_are_not_paralysed(year, name, immune):
    game = table((monster(year, "paralysis"), 1), (monster(year, name=name, health=2), 3))
    with_dice(game, ATTACK, (6,))
    assert harm(game) == ((3, 1) if immune else (2, 0))


def test_missiles_do_not_paralyse(year):
    game = table((monster(year, "paralysis", rate=1, range=15), 1), (monster(year, health=2), 3), gap=5)
    with_dice(game, ATTACK, (6,))
    assert harm(game) == (3, 1)


def test_men_never_win_a_duel_against_what_needs_silver(year):
    wererats = monster(year, "silver-to-hit")
    for name in "Pikemen", "Archers":
        assert duel(troops(name, year), wererats, 300).losses == 300


def test_a_duels_story_shows_paralysis_and_no_morale_for_the_fearless(year):
    pair = (
        monster(year, "paralysis; fearless", "Ghasts"),
        monster(year, "fearless", "Hulks", health=4, cost=25),
    )
    story = " ".join(sentence.text for sentence in narrate(*pair, Conditions.usual(year), 1).sentences)
    assert "paralysing on 2+" in story
    assert "morale" not in story
