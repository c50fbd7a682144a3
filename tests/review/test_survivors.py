"""After the battle: the losses in creatures, the fates of characters, and the survivors' list."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from board.bot.player import fight
from board.bot.players.reckless import Reckless
from board.engine.battle import Battle
from board.engine.events import Put, changed
from board.engine.orders import AddUnit, Answer, Attack, Concede, EndPhase
from board.engine.referee import Wounds
from board.files.armies import parse_army, parse_units
from board.files.muster_rolls import creatures_in
from board.files.saves import read_save
from board.files.scenarios import Scenario
from board.review.campaign_losses import (
    CampaignFate,
    CharacterFate,
    after_the_battle,
    army_losses,
    in_creatures,
)
from board.review.record import BattleRecord, Viewer
from board.review.survivors import survivors_of
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from tests.review_kit import ambush
from tests.scenario_kit import begun
from tests.table_kit import battle, unit, with_dice

TYPES = '\n[troop types]\nGnolls: AC 7, MV 9", HD 2, Dam 1d6, Cost 6'
HOLDS, ROUTS = (6, 6), (1, 1)


def shot_at(line, hits, morale, seed=1):
    """Blue's first unit takes so many hits from Red's 12 dice, and tests its morale. Then Blue concedes."""
    blue = parse_army(line + TYPES, "").units
    placed = [recruits._replace(pose=Pose(12 + 8 * place, 12, 180)) for place, recruits in enumerate(blue)]
    fought = battle([unit("6 Archers, 6 files", 12, 18)], placed, size=(36, 24), seed=seed)
    fought.give(EndPhase())
    with_dice(fought, Attack("red-1", "blue-1"), (6,) * hits + (1,) * (12 - hits))
    while fought.state.asking:
        fought.give(Answer(morale))
    if not fought.state.result:
        fought.give(Concede(Side.BLUE))
    return BattleRecord(fought)


def lines_of(record, with_fled=True, side=Side.BLUE):
    text = survivors_of(record, side, with_fled).text
    return text.partition("\n\n")[0].splitlines()[2:]


def test_of_47_gnolls_who_lose_two_figures_and_have_a_hit_marked_23_have_fallen():
    (gnolls,) = army_losses(shot_at("Gnolls, 47 creatures", 5, HOLDS), Side.BLUE).units
    assert gnolls.counts == {CampaignFate.FALLEN: 23, CampaignFate.STANDING: 24}


def test_the_survivors_of_a_rout_are_scattered_and_may_be_left_out_of_the_list():
    record = shot_at("Gnolls, 47 creatures\n3 Pikemen", 7, ROUTS)
    assert army_losses(record, Side.BLUE).units[0].counts == {
        CampaignFate.FALLEN: 35 * 47 // 50,
        CampaignFate.SCATTERED: 15,
    }
    assert lines_of(record)[:2] == ["Gnolls, 15 creatures", "3 Pikemen"]
    assert lines_of(record, with_fled=False) == ["3 Pikemen", "# After Test, without those who fled."]


def test_a_unit_that_was_given_in_figures_loses_ten_creatures_for_each():
    assert lines_of(shot_at("8 Light Infantry", 3, HOLDS))[0] == "5 Light Infantry"
    assert lines_of(shot_at('5 Gnolls, "Pack"', 3, HOLDS))[0] == 'Gnolls, 35 creatures, "Pack"'


def test_prisoners_are_counted_apart_and_every_creature_is_counted_once():
    figures = {CampaignFate.FALLEN: 1, CampaignFate.CAPTURED: 2, CampaignFate.SCATTERED: 2}
    counts = in_creatures(figures, 20, Wounds(0, 0), 93)
    assert counts == {
        CampaignFate.FALLEN: 18,
        CampaignFate.CAPTURED: 55 - 18,
        CampaignFate.SCATTERED: 93 - 55,
    }


@pytest.mark.parametrize(
    ("fate", "hits", "left"),
    [
        (CampaignFate.STANDING, 0, 61),
        (CampaignFate.SCATTERED, 1, 41),
        (CampaignFate.STANDING, 2, 21),
        (CampaignFate.FALLEN, 2, 0),
    ],
)
def test_a_solo_keeps_hit_points_in_proportion_to_health_rounded_up(fate, hits, left):
    assert CharacterFate("Oriel", fate, Wounds(hits, 2), 61).hit_points_left == left


def test_a_wounded_solo_is_listed_with_the_hit_points_that_his_stat_block_gave_less_his_wounds():
    king = parse_army("1 King\n[troop types]\nKing: AC 2, MV 15, HD 31, hp 100, Dam 3d6, Cost 50", "").units[
        0
    ]
    opening = battle([unit("3 Archers", 12, 18)], [king._replace(pose=Pose(12, 4, 180))]).opening
    fought = Battle(changed(opening, [Put(replace(opening.units["blue-1"], hits=1))]))
    assert lines_of(BattleRecord(fought))[0] == "1 King, hp 67"


def test_a_named_man_has_fallen_if_his_die_shows_no_more_than_the_fallen():
    line = "Gnolls, 47 creatures, with Grish (F2), with Ull (C1)"
    record, fates = shot_at(line, 5, HOLDS), Counter()
    for seed in range(300):
        record.battle.opening = replace(record.battle.opening, seed=seed)
        grish, ull = army_losses(record, Side.BLUE).characters
        assert grish.die[1] == 47 and grish.die != ull.die
        assert grish.fate == (CampaignFate.FALLEN if grish.die[0] <= 23 else CampaignFate.STANDING)
        if seed < 10:
            assert ("Grish" in lines_of(record)[0]) == (grish.fate is CampaignFate.STANDING)
        fates[grish.fate] += 1
    assert fates[CampaignFate.FALLEN] == pytest.approx(300 * 23 / 47, abs=26)  # three standard deviations


def test_those_too_few_for_a_figure_join_their_kind_or_are_noted():
    assert (
        lines_of(shot_at("Gnolls, 6 creatures\nGnolls, 20 creatures", 1, HOLDS))[0] == "Gnolls, 23 creatures"
    )
    alone = lines_of(shot_at("Gnolls, 6 creatures\n2 Pikemen", 1, HOLDS))
    assert (alone[0], alone[-1]) == ("2 Pikemen", "# Too few for a figure: 3 creatures of Gnolls.")


def test_a_side_with_nobody_left_has_no_list():
    with pytest.raises(BadInput, match="Blue has too few survivors"):
        survivors_of(shot_at("Gnolls, 47 creatures", 7, ROUTS), Side.BLUE, with_fled=False)


def test_an_unhurt_army_is_listed_as_it_came_with_its_leaders_and_the_reserves_that_never_arrived():
    late = """{ unit = '3 Light Foot, "Late"', turn = 9 }"""
    red = f'"6 Pikemen, 2 files, led by lord 12", "2 x 4 Archers", {late}'
    record = BattleRecord(begun(red, "BOWS", "book-of-war-2023"), Viewer.RED)
    assert lines_of(record, side=Side.RED)[:-1] == [
        "6 Pikemen, led by Lord, 12th Level, 2 files",
        "2 x 4 Archers",
        '3 Light Foot, "Late"',
    ]


def test_a_led_unit_that_the_referee_adds_is_listed_with_its_leader_apart():
    fought = begun("FOOT", "FOOT", "book-of-war-2023")
    (led,) = parse_units("4 Pikemen, led by lord 9", fought.referee)
    fought.give(AddUnit(Side.RED, led.troop, led.figures, Pose(10, 20)))
    assert lines_of(BattleRecord(fought), side=Side.RED)[1:3] == ["4 Pikemen", "1 Lord, 9th Level"]


def test_no_losses_are_given_until_the_battle_is_over():
    assert after_the_battle(BattleRecord(ambush())) == []
    assert [army.counts.total() for army in after_the_battle(BattleRecord(ambush(over=True)))] == [90, 40]


@pytest.mark.parametrize(
    ("rules", "lines", "creatures"),
    [
        ("book-of-war-2023", "Gnolls, 47 creatures, with Grish (F2)\n5 Archers, led by lord 9", 47 + 50 + 1),
        (
            "chainmail",
            "Gnolls, 130 creatures\n6 Heavy Foot, with Odo (C2)\nBors: F5, AC 2, magic sword\n2 Ogres",
            130 + 120 + 1 + 2,
        ),
        ("chainmail-man", '3 x sword, "Guard", with Odo (C2)\nBors: F3, AC 4, hp 14\n2 Gnolls', 6),
    ],
)
def test_after_a_real_fight_the_list_reads_back_as_the_living(rules, lines, creatures):
    army = parse_army(f"rules: {rules}\n{lines}{TYPES}", "Host")
    scenario = Scenario("Test", army.referee, Terrain("", 24, 24), dict.fromkeys(Side, army), turn_limit=3)
    fought = Battle(scenario.opening(2))
    list(fight(fought, {side: Reckless() for side in Side}))
    record = BattleRecord(fought)
    armies = after_the_battle(record)
    assert [losses.counts.total() for losses in armies] == [creatures] * 2
    assert any(losses.counts[CampaignFate.FALLEN] for losses in armies)
    for losses in armies:
        survivors = survivors_of(record, losses.side, with_fled=True)
        again = parse_army(survivors.text, "")
        assert again.units == survivors.army.units and not again.input_warnings
        living = losses.counts[CampaignFate.STANDING] + losses.counts[CampaignFate.SCATTERED]
        listed = sum(creatures_in(recruits) + ("led by" in recruits.troop.name) for recruits in again.units)
        assert listed == living or survivors.left_out


def test_a_stored_save_keeps_its_muster_rolls_and_an_impossible_one_is_refused(tmp_path):
    stored = Path(__file__).parents[1] / "fixtures" / "formats" / "save-2-campaign.json"
    (gnolls,) = army_losses(BattleRecord(read_save(stored).battle), Side.BLUE).units
    assert (gnolls.counts[CampaignFate.FALLEN], gnolls.characters[0].name) == (23, "Grish")
    spoilt = tmp_path / "spoilt.json"
    spoilt.write_bytes(stored.read_bytes().replace(b'"head_count":47', b'"head_count":-47'))
    with pytest.raises(BadInput, match="impossible muster roll"):
        read_save(spoilt)
