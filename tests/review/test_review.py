"""Looking back over a battle: strength, luck, the account, and secrets."""

import pytest

from board.review.luck import luck_of, throws_in
from board.review.record import BattleRecord, Viewer
from board.review.summary import highlights, key_events_of, losses_in
from board.review.unit_results import unit_results
from board.table.sides import Side
from tests.lesson_kit import script_of
from tests.review_kit import ambush, skirmish


def test_strength_is_the_points_standing_after_each_turn():
    record = BattleRecord(skirmish())
    assert record.strength(Side.RED) == [3 * 7] * 3
    assert record.strength(Side.BLUE) == [9 * 4, 4 * 4, 0]


def test_luck_is_hits_against_expected_hits():
    throws = [throw for moment in BattleRecord(skirmish()).moments for throw in throws_in(moment)]
    red = luck_of(throw for throw in throws if throw.side is Side.RED)
    # Twelve even chances give fewer than 7 hits in 2510 of 4096 ways, and just 7 in 792.
    assert red[:3] == pytest.approx((7, 6, (2510 + 792 / 2) / 4096))
    blue = luck_of(throw for throw in throws if throw.side is Side.BLUE and not throw.attack)
    assert blue[:2] == pytest.approx((1, (10 + 15 + 10) / 36))  # needing 9, 8 and 9


def test_the_account_tells_what_mattered():
    record = BattleRecord(skirmish())
    told = {remark.title: remark.text for remark in highlights(record)}
    assert told["First blood"].startswith("Turn 1. Bowmen shoot Light Infantry")
    assert told["The heaviest loss"].endswith("That cost Blue 20 points.")
    assert told["The turning point"].endswith("100% of its army standing against 44%.")
    assert (
        told["The deadliest"]
        == "Red's Bowmen destroyed 36 points, with 7 hits where 6.0 were to be expected."
    )
    assert losses_in(record.turns[1]) == "Blue loses 5 figures."
    assert [deed.side for deed in key_events_of(record.turns[2])] == [Side.RED, Side.BLUE]
    assert key_events_of(record.turns[2])[1].text.endswith("they rout!")
    (row,) = unit_results(record, Side.BLUE)
    assert (row.killed, row.fled, row.standing, row.remark) == (7, 2, 0, "routing")


@pytest.mark.parametrize(
    ("over", "viewer", "seen"),
    [
        (False, None, False),
        (False, Viewer.BLUE, False),
        (False, Viewer.RED, True),
        (False, Viewer.REFEREE, True),
        (True, None, True),
        (True, Viewer.BLUE, False),
    ],
)
def test_a_secret_is_kept_until_the_battle_is_over(over, viewer, seen):
    record = BattleRecord(ambush(over), viewer)
    assert any("Lurkers" in moment.event.headline for moment in record.moments) is seen
    assert any("red-2" in state.units for moment in record.moments for state in moment[1:3]) is seen
    assert ("Lurkers" in [row.name for row in unit_results(record, Side.RED)]) is seen


def test_the_account_tells_of_magic_and_a_kill_on_the_fantasy_table_is_one_hit():
    script = script_of("fantasy-turn")
    record = BattleRecord(script.battle_at(len(script.events)))
    told = {remark.title: remark.text for remark in highlights(record)}
    assert told["First blood"].startswith("Turn 1. Wizard throws a fire ball")
    assert "Champion strikes Giant" in told["The heaviest loss"] and "50 points" in told["The heaviest loss"]
    assert (
        "Champion destroyed 50 points, with 1 hit where 0.3" in told["The deadliest"]
    )  # 9 or more: 10 in 36
    assert any("fire ball" in deed.text for deed in key_events_of(record.turns[1]))


def test_a_branch_leaves_the_battle_as_it_was():
    fought = skirmish()
    branch = BattleRecord(fought).branch(2)
    assert branch.state.units["blue-1"].figures == 9 and not branch.state.result
    assert fought.state.result
