"""Running into hidden units, and secrets that a pause, an undo or a total could betray."""

import pytest

from board.engine.games import REFEREES
from board.engine.movement.drag import Drag
from board.engine.orders import Answer, EndPhase, Move, Reform, Refusal, SetRouted, Use
from board.engine.visibility import view_of
from board.review.record import BattleRecord, Viewer
from board.table.contact import distance
from board.table.pace import Go
from board.table.sides import Side
from tests.chainmail_kit import advance
from tests.fantasy_kit import Table
from tests.secrets_kit import case
from tests.table_kit import assert_sound, battle, go_to, phase, unit

TOUCHING = pytest.approx(0, abs=0.01)


def hidden(game):
    return {unit.id for unit in game.state.units.values() if unit.hidden}


def gap(game, one, other):
    return distance(game.state.units[one].block, game.state.units[other].block)


def drop(game, name, point):
    """Drags a unit on its own side's view, as the window does."""
    view = view_of(game.state, game.referee.acting(game.state))
    x, y = view.units[name].block.centre
    drag = Drag((point[0] - x, point[1] - y), point)
    order = game.referee.phase(view).drag_rules.drag(view, [view.units[name]], drag).order
    game.give(order)
    while game.state.asking:
        game.give(Answer((game.state.asking.question.standing,)))
    assert_sound(game)
    return order


def vanished(name, *units):
    game = case(name)
    go_to(game, "blue", "Move")
    for each in units:
        game.give(Use(each, "vanish"))
    go_to(game, "red", "Move")
    assert hidden(game) == set(units)
    return game


def test_a_charge_rides_into_the_hidden_unit_in_its_way_and_reveals_no_other():
    game = vanished("charge-finds-wizard", "blue-2", "blue-3")
    assert drop(game, "red-1", game.state.units["blue-1"].block.centre).charge
    assert hidden(game) == {"blue-3"}
    assert gap(game, "red-1", "blue-2") == TOUCHING
    assert [foe.id for foe in game.state.foes(game.state.units["red-1"])] == ["blue-2"]


def test_a_change_of_files_finds_the_unit_in_the_way_and_not_the_nearest():
    game = case("wrong-unit-revealed")
    go_to(game, "red", "Move")
    assert hidden(game) == {"blue-1", "blue-2"}
    game.give(Reform("red-1", 9))
    assert [game.state.units[name].name for name in hidden(game)] == ["Ash"]


@pytest.mark.parametrize(("x", "found"), [(26.5, True), (27.5, False)])
def test_a_hidden_unit_is_found_if_a_charger_must_square_up_clear_of_it(x, found):
    """The left corner touches at x = 21.9, so that the front, 4.5" wide, would swing flat as far as 26.4."""
    rules = REFEREES["book-of-war-2023"]
    line, lurker = (
        unit("8 Light Foot, 8 files", 24, 20, 180, rules),
        unit("1 Elf Elite Archers", x, 20.3, 0, rules),
    )
    game = battle([unit("12 Light Foot, 6 files", 21, 26, 30, rules)], [line, lurker], referee=rules)
    go_to(game, "red", "Move")
    assert hidden(game) == {"blue-2"}
    game.give(Move("red-1", (Go(9),)))
    assert [foe.id for foe in game.state.foes(game.state.units["red-1"])] == ["blue-1"]
    assert hidden(game) == (set() if found else {"blue-2"})


def test_routers_run_into_a_hidden_unit_instead_of_round_it():
    game = case("routers-skirt-hidden")
    go_to(game, "red", "Move")
    game.give(SetRouted("red-1", True))
    x = game.state.units["red-1"].block.centre[0]
    assert hidden(game) == {"blue-1"}
    go_to(game, "blue", "Move")
    go_to(game, "red", "Move")
    assert not hidden(game)
    assert gap(game, "red-1", "blue-1") == TOUCHING
    assert game.state.units["red-1"].block.centre[0] == pytest.approx(x)


@pytest.mark.parametrize("aim", [(20, 19.7), (20.5, 20.2)])
def test_a_flier_comes_down_against_the_hidden_unit_on_which_it_would_have_landed(aim):
    table = Table([("3 Sprites", 20, 30)], [("8 Elves, 4 files", 20, 20.5), ("8 Elves, 4 files", 30, 20.5)])
    game = table.turn(1, "blue").use("blue-1", "vanish").use("blue-2", "vanish").turn(2).game
    assert hidden(game) == {"blue-1", "blue-2"}
    table.use("red-1", "fly", aim)
    assert hidden(game) == {"blue-2"}
    assert gap(game, "red-1", "blue-1") == TOUCHING


def test_the_turn_goes_the_same_way_whether_or_not_hidden_archers_have_a_shot():
    def stops(name):
        game, made = vanished(name, "blue-2"), []
        while game.state.clock.turn == 1:
            game.give(EndPhase())
            made.append(phase(game))
        return made

    assert stops("curtain") == stops("curtain-far")
    assert ("blue", "Missiles") in stops("curtain-far")


def casting_before(enemy, spell, at=None):
    """Red's wizard has begun a spell, with one of Blue's units vanished."""
    table = Table([(f"Wizard, {spell}", 40, 59.5)], [enemy])
    table.turn(1, "blue").use("blue-1", "vanish").to("red", "Artillery")
    table.game.give(Use("red-1", spell, at))
    return table


def test_the_counter_spell_question_does_not_betray_a_hidden_magic_user():
    enemies = ("Magician", 40, 50), ("Magician", 5, 5), ("4 Elves", 40, 30)
    near, far, none = (casting_before(enemy, "darkness").state for enemy in enemies)
    assert "Magician" in near.asking.question.choices[0]
    assert len(far.asking.question.choices) == 1 and "Darkness" not in far.asking.question.text
    seen = {view_of(state, Side.RED).asking for state in (near, far, none)}
    assert len(seen) == 1
    question = seen.pop().question
    assert (question.side, question.text, question.choices, question.unit) == (Side.BLUE, "", (), None)


def test_undo_does_not_take_back_a_secret_spell_that_was_named():
    table = Table([("Wizard, concealment", 40, 59.5), ("4 Heavy Foot", 30, 60)], [("Magician", 40, 45)])
    table.to("red", "Artillery").game.give(Use("red-1", "concealment", table.point("red-2")))
    assert "Concealment" in table.state.asking.question.text
    assert table.game.undo_would_tell


def test_an_open_spell_can_be_taken_back_from_the_question():
    table = Table([("Wizard, darkness", 40, 59.5)], [("Magician", 40, 45)])
    table.to("red", "Artillery").game.give(Use("red-1", "darkness"))
    assert table.state.asking and not table.game.undo_would_tell


@pytest.mark.parametrize("spell", ["darkness", "detection"])
def test_lasting_magic_does_not_show_where_a_vanished_caster_is(spell):
    table = Table([(f"Wizard, {spell}", 40, 59.5)], [])
    table.cast(spell).turn(2).use("red-1", "vanish")
    assert table.auras("red") and not table.auras("blue")
    (effect,) = view_of(table.state, Side.BLUE).effects
    assert (effect.kind, effect.pose, effect.use.unit) == (spell, None, "")


@pytest.mark.parametrize("spell", ["wizard_light", "protection_from_evil", "anti_magic_shell"])
def test_a_caster_cannot_vanish_inside_his_own_light_or_barrier(spell):
    table = Table([(f"Wizard, {spell}", 40, 59.5)], []).cast(spell).turn(2)
    with pytest.raises(Refusal, match="his own magic"):
        table.use("red-1", "vanish")


def test_an_onlookers_totals_leave_out_units_never_seen():
    game = case("routers-skirt-hidden")
    foot = game.state.troop(game.state.units["blue-2"]).price(6)
    assert set(BattleRecord(game, Viewer.ONLOOKER).strength(Side.BLUE)) == {foot}
    assert min(BattleRecord(game, Viewer.BLUE).strength(Side.BLUE)) > foot


def test_an_onlookers_totals_take_an_illusion_for_real_and_a_vanished_unit_for_unharmed():
    table = Table([("Wizard, phantasmal_forces", 40, 59.5), ("4 Elves", 20, 60)], [])
    began = table.state.points(Side.RED)
    table.use("red-2", "vanish").cast("phantasmal_forces/Dragon", (40, 50)).turn(2)
    (dragon,) = (unit for unit in table.state.units.values() if unit.phantom)
    onlooker, owner = (BattleRecord(table.game, viewer) for viewer in (Viewer.ONLOOKER, Viewer.RED))
    assert onlooker.strength(Side.RED)[-1] == began + table.state.troop(dragon).cost
    assert owner.strength(Side.RED)[-1] == began


def test_the_log_does_not_name_a_hidden_friend_that_stops_a_move():
    table = Table([("4 Heavy Foot, 4 files", 40, 60), ("4 Elves, 4 files", 40, 56)], [])
    table.use("red-2", "vanish").give(advance("red-1", 6))
    assert not any("Elves" in event.headline + event.outcome for event in table.events if not event.secret)
