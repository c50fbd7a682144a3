"""A skirmish at 1:1, driven by mouse and key events."""

from board.engine.battle import HUMAN
from board.files.saves import Game
from board.table.sides import Side
from board.view.battle.result import ResultDialog
from tests.games.chainmail.test_man_to_man import SWORD, kit, man, skirmish
from tests.table_kit import phase
from tests.view.player import Player


def table(red, blue):
    return Player(Game(skirmish(red, blue), dict.fromkeys(Side, HUMAN)))


def test_a_second_click_chooses_the_group_and_one_drag_sends_it_in():
    player = table([man(f"5 x {SWORD}", 20, 30)], [man(f"5 x {SWORD}", 20, 20, 180)])
    for _ in range(2):
        player.click(player.on("red-1.1"))
    player.drag(player.on("red-1.3"), player.on("blue-1.3"))
    assert [event.headline for event in player.screen.controller.battle.events][
        -1
    ] == "5 Red Swordsmen move, 5 into melee"
    for _ in range(2):
        player.settle()
        player.end_phase()
    player.settle()
    assert phase(player.screen.controller.battle) == ("red", "Melee")
    player.press("Resolve all")
    player.settle()
    assert sum(" against " in event.headline for event in player.screen.controller.battle.events) == 5


def fight_until_asked_to_parry(player):
    for label in ("Menu", "Settings", "Ask about parrying", "Done", "Back"):
        player.press(label)
        player.settle()
    for _ in range(2):
        player.end_phase()
        player.settle()
    player.press("Fight this pair")
    player.settle()


def test_a_player_who_asks_to_be_asked_chooses_whether_to_parry():
    player = table([man("halberd, plate", 20, 22)], [man("sword, plate", 20, 20, 180)])
    fight_until_asked_to_parry(player)
    assert "Parrying, he dies 28% and kills 9%" in player.top.text
    player.press("Parry")
    assert any("Swordsman parries" in event.preface for event in player.screen.controller.battle.events)


def test_buttons_dismount_a_man_and_change_his_weapon():
    player = table([man("mace, chain, horse", 20, 30)], [])
    player.click(player.on("red-1"))
    player.press("Dismount")
    player.press("Take up sword")
    assert kit(player.screen.controller.battle, "red-1") == "Sword, chain, sidearm mace"


def test_the_champions_fight_the_computer_to_a_result():
    player = Player()
    player.press("Chainmail man-to-man")
    player.begin("Melee of Champions", "Red against")
    assert player.state.setup.title == "Melee of Champions"
    while not isinstance(player.top, ResultDialog):
        player.settle()
        if not isinstance(player.top, ResultDialog):
            player.end_phase()
    assert player.state.result.ended_by == "victory"


def test_the_menu_opens_behind_a_question_whose_main_button_is_the_standing_answer():
    player = table([man("spear, plate", 20, 27)], [man("hand axe, leather", 20, 20, 180)])
    player.drag(player.on("red-1"), player.on("blue-1"))
    fight_until_asked_to_parry(player)
    assert list(player.top.actions)[player.top.main] == "Parry"
    for label in "Menu", "Settings", "Ask about parrying", "Done", "Back":
        player.press(label)
    player.wait()
    player.settle()
    assert any("parries" in event.preface for event in player.screen.controller.battle.events)


def test_one_button_turns_every_man_to_the_enemy_without_moving_him():
    player = table([man("longbow", 20, 30, 90)], [man("sword", 20, 20, 180)])
    player.press("All face the enemy")
    archer = player.state.units["red-1"]
    assert (abs(archer.block.pose.heading - 3) < 1, archer.spent) == (True, 0)
