"""Win tables, dominance, fair prices, the narrated duel, and a match-up set up on the table."""

import re

import pytest
from msgspec.structs import replace

from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.files.names import find_troop
from board.lab.duels.battles import army_for
from board.lab.duels.conditions import GROUNDS, Conditions
from board.lab.duels.narration import narrate
from board.lab.duels.pairing import duel
from board.lab.duels.price import PricingBasis, find_price, rebalance, usual_base
from board.lab.duels.staging import staged_duel
from board.lab.duels.table import WinTable, eliminate
from board.lab.win_record import WinRecord
from board.lab.workers import Workers
from tests.duel_kit import troops
from tests.table_kit import assert_sound

USUAL = Conditions.usual(2023)


def basis(*base, duels=3000):
    return PricingBasis(base, USUAL, duels, 1)


def test_a_table_counts_wins_and_mirrors_its_cells():
    table = WinTable("ABC", "ABC")
    for row, column, wins in ("A", "B", 60), ("A", "C", 50), ("B", "C", 20):
        table.add(row, column, WinRecord(wins, 100 - wins))
    assert [table.wins(row) for row in "ABC"] == [1, 0, 1]
    assert (table.rate("C", "B"), table.mean("B")) == pytest.approx((0.8, 0.3))
    assert table.dominated() == [("A", "C"), ("B", "C")]


def test_the_margin_is_that_of_a_95_percent_interval():
    assert WinRecord(5000, 5000).margin == pytest.approx(1.96 * 0.5 / 100, rel=0.001)


def test_striking_one_type_can_doom_another_but_equals_both_stay():
    rates = {"AB": 60, "AC": 55, "BC": 90, "AD": 50, "DB": 60, "DC": 55}

    def rate(row, column):
        return rates.get(row + column, 100 - rates.get(column + row, 50))

    assert eliminate("ABCD", rate) == [("C", "A"), ("B", "A")]


@pytest.mark.parametrize("listed", [1, 8, 500])
def test_a_copy_of_a_type_is_worth_what_that_type_costs(listed):
    found = find_price(basis(troops("Archers")), replace(troops("Archers"), name="Copy", cost=listed))
    assert (found.price, found.beyond_price) == (8, False)
    assert found.record.win_rate == pytest.approx(0.5, abs=0.03)


def test_no_neighbouring_price_is_fairer_and_the_curve_falls():
    found = find_price(basis(*usual_base(2023)[:5]), troops("Ogres"), traced=True)
    rates = [record.win_rate for _, record in sorted(found.curve.items())]
    assert rates == sorted(rates, reverse=True) and len(rates) > 4
    for price in found.price - 1, found.price + 1:
        mean = sum(duel(troops("Ogres", cost=price), rival, 3000, 1).win_rate for rival in found.rivals) / 5
        assert abs(mean - 0.5) >= abs(found.record.win_rate - 0.5)


def test_a_harmless_type_has_no_fair_price():
    found = find_price(basis(troops("Light Foot"), duels=50), troops("Heavy Foot", attacks=0))
    assert found.beyond_price and found.record.win_rate == 0


def test_rebalancing_gives_like_types_one_price_and_keeps_the_firsts():
    like = [
        replace(troops("Medium Foot"), name=name, cost=cost)
        for name, cost in zip("ABC", (5, 4, 7), strict=True)
    ]
    with Workers(1) as workers:
        assert [repriced.price for repriced in rebalance(like, basis(*like), workers)] == [5, 5, 5]


@pytest.mark.parametrize("seed", range(12))
def test_a_narrated_duel_adds_up(seed):
    story = narrate(troops("Archers"), troops("Pikemen"), USUAL, seed)
    left = {
        sentence.side: int(re.search(r"(\d+) figure", sentence.text)[1]) for sentence in story.sentences[1:3]
    }
    for _, side, text in story.sentences:
        if blow := re.search(r"with (\d+) dice, needing (\d)\+ \[([\d ]+)\]: (\d+|no) hit", text):
            faces = list(map(int, blow[3].split()))
            hits = sum(face >= int(blow[2]) for face in faces) * (2 if "strike" in text else 1)
            assert (len(faces), blow[4]) == (int(blow[1]), f"{hits or 'no'}")
        if losses := re.search(r"(\d+) figures? lost, (\d+|none) left", text):
            left[1 - side] -= int(losses[1])
            assert losses[2] == f"{left[1 - side] or 'none'}"
        if test := re.search(r"morale, needing (\d+)\+ \[(\d) (\d)\]: they (\w+)", text):
            assert (int(test[2]) + int(test[3]) >= int(test[1])) == (test[4] == "hold")
            left[side] *= test[4] == "hold"
    assert not left[story.record.wins] and left[story.record.losses]


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_match_up_is_set_up_on_its_ground_at_the_middle_budget(ground):
    pair = troops("Pikemen", 2011), troops("Heavy Cavalry", 2011)
    game = Battle(staged_duel(pair, Conditions.usual(2011).on(ground)._replace(budget=(200, 500))).opening(1))
    assert_sound(game)
    assert [(unit.figures, unit.block.files) for unit in game.state.units.values()] == [(70, 14), (17, 17)]
    assert [piece.kind for piece in game.state.setup.terrain.pieces] == [ground] * (ground != "open")


def test_solos_are_set_up_singly():
    scenario = staged_duel((troops("Lord, 9th Level"), troops("Trolls")), USUAL._replace(budget=(150, 150)))
    assert [unit.figures for unit in Battle(scenario.opening(1)).state.units.values()] == [1, 1, 1, 3]


def test_a_chainmail_unit_comes_as_near_the_budget_as_it_can():
    chainmail = REFEREES["chainmail"]
    armies = [army_for(find_troop(name, chainmail.roster), 44, chainmail) for name in ("knights", "peasants")]
    assert [army.units[0].figures for army in armies] == [9, 88]


@pytest.mark.parametrize(
    ("cost", "attack"), [(100, "Titan: attacks with"), (25, "Titans: attack with")], ids=["one", "four"]
)
def test_a_narrated_duel_agrees_in_number(cost, attack):
    titans = replace(troops("Heavy Foot"), name="Titans", singular="", cost=cost, health=20)
    story = narrate(titans, troops("Light Foot"), USUAL._replace(budget=(100, 100)), 1)
    assert any(sentence.text.startswith(attack) for sentence in story.sentences)


@pytest.mark.parametrize(("budget", "spell"), [(100, "Titan: casts the"), (300, "Titans: cast the")])
def test_several_solos_are_narrated_in_the_plural(budget, spell):
    conditions = Conditions.usual(2023)._replace(budget=(budget, budget))
    story = narrate(troops("Titan", 2023), troops("Pikemen", 2023), conditions, 1)
    assert any(sentence.text.startswith(spell) for sentence in story.sentences)


@pytest.mark.parametrize(
    ("one", "many"), [("Lord, 9th Level", "Lords, 9th Level"), ("Lich & Wyvern", "Liches & Wyverns")]
)
def test_a_solos_rank_stays_singular_and_its_mount_does_not(one, many):
    conditions = Conditions.usual(2023)._replace(budget=(1000, 1000))
    story = narrate(troops(one, 2023), troops("Pikemen", 2023), conditions, 1)
    assert story.sentences[1].text.startswith(f"{many}: ")
