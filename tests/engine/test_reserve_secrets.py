"""Troops that are still to come give nothing away, and miss nothing by coming late."""

import pytest
from msgspec.structs import replace

from board.engine.door import give
from board.engine.movement.leaping import centred
from board.engine.orders import EndPhase, RealDice, Use
from board.engine.visibility import view_of
from board.games.chainmail import counters
from board.table.sides import Side
from tests.scenario_kit import begun, pass_until

RED, BLUE = "{unit = FOOT, at = [10, 30]}", "{unit = BOWS, at = [38, 5]}"
SECRETS = pytest.mark.parametrize("secret", ["turn = 3", "hidden = true, at = [30, 30]"])


def phases_shown(game, side):
    view = view_of(game.state, side)
    return [phase.title(view) for phase in game.referee.phases(view.setup).turn if phase.listed(view)]


@SECRETS
@pytest.mark.parametrize(
    ("rules", "unit", "phase"),
    [("book-of-war", "4 Horse Archers", "Split move"), ("chainmail", "Wizard", "Magic")],
)
def test_the_enemy_is_not_shown_a_phase_that_only_unseen_troops_need(rules, unit, phase, secret):
    game = begun(f'{RED}, {{unit = "{unit}", {secret}}}', BLUE, rules)
    assert phase in phases_shown(game, Side.RED)
    assert phase not in phases_shown(game, Side.BLUE)
    assert len(view_of(game.state, Side.BLUE).setup.troops) == 2


def test_a_type_is_known_once_it_has_come_on():
    game = begun(f'{RED}, {{unit = "4 Horse Archers", turn = 2}}', BLUE)
    pass_until(game, 2)
    assert "Split move" in phases_shown(game, Side.BLUE)


@SECRETS
def test_no_letter_hints_at_an_unseen_twin(secret):
    game = begun(f"{{unit = FOOT, {secret}}}, {RED}, {{unit = BOWS, turn = 3}}", BLUE)
    assert {unit.name for unit in view_of(game.state, Side.BLUE).units.values()} == {
        "Light Infantry",
        "Archers",
    }
    pass_until(game, 3)
    assert len({unit.name for unit in game.state.units.values()}) == 4


def test_real_dice_are_not_asked_for_an_arrival():
    game = begun(f"{RED}, {{unit = FOOT, turn = 2, roll = 6}}", BLUE)
    game.give(RealDice(True))
    while game.state.clock.turn < 3:
        assert not game.state.asking
        game.give(EndPhase())


def test_a_late_wizard_tries_his_strength():
    game = begun(f'{RED}, {{unit = "Wizard", turn = 2}}', '{unit = "Wizard", at = [38, 5]}', "chainmail")
    assert not game.state.has(counters.STRONGER)
    pass_until(game, 2)
    assert game.state.get(counters.STRONGER) in list(Side)


def test_an_army_that_is_all_still_to_come_brings_its_commander():
    game = begun(
        "{unit = FOOT, turn = 2}, {unit = BOWS, turn = 3}", BLUE, "chainmail", 'options = {commanders = "on"}'
    )
    pass_until(game, 3)
    assert [unit.id for unit in game.state.army(Side.RED) if unit.has(counters.COMMANDER)] == ["red-1"]


def test_a_hidden_enemy_does_not_silently_shift_a_leader_who_steps_out():
    red = '{unit = "5 Heavy Foot, 5 files, led by Lord, 9th Level", at = [10, 20], facing = 0}'
    free = begun(red, BLUE, "book-of-war-2023")
    free.give(Use("red-1", "leave"))
    x, y = next(unit for unit in free.state.army(Side.RED) if unit.id != "red-1").block.centre
    lurker = begun(red, BLUE, "book-of-war-2023").state.units["blue-1"]
    block = centred(replace(lurker.block, files=1, figures=1), (x, y + 0.3), 0)
    lurker = replace(lurker, id="blue-2", block=block, hidden=True)
    state = begun(red, BLUE, "book-of-war-2023").state
    after = give(replace(state, units=state.units | {lurker.id: lurker}), Use("red-1", "leave")).state
    assert not after.units["blue-2"].hidden


@pytest.mark.parametrize(("hidden", "logged"), [("false", True), ("true", False)])
def test_the_roll_for_stronger_magic_does_not_tell_of_a_wizard_in_ambush(hidden, logged):
    red = f'{RED}, {{unit = "Wizard", hidden = {hidden}, at = [30, 30]}}'
    game = begun(red, '{unit = "Wizard", at = [38, 5]}', "chainmail")
    assert game.state.has(counters.STRONGER)
    assert any("equal grade" in event.headline for event in game.events) == logged
