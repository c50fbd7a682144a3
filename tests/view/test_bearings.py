"""What the window tells players of where they stand: the terms, the ground, the armies and the rules."""

import pygame
import pytest
from msgspec.structs import replace

from board.engine.battle import HUMAN, Battle
from board.engine.games import REFEREES
from board.engine.state import Objective
from board.engine.victory import must_not_lose, result_at_turn_limit, turn_limit_words, ways_to_win
from board.files.locations import SCENARIOS
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import find_map, read_scenario
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Ground
from board.view.battle.briefing_dialog import BriefingDialog
from board.view.battle.curtain import Curtain
from board.view.battle.reference import reference_pages
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.place_names import draw_place_names, named_places
from tests.view.monkey import reading
from tests.view.player import Player

PEOPLE = dict.fromkeys(Side, HUMAN)


def game_of(name, players=PEOPLE, **changes):
    return Game(Battle(read_scenario(SCENARIOS.find(name))._replace(**changes).opening(4)), players)


def shown(player):
    with reading() as texts:
        player.wait()
    return texts


def table_in(name, page, title):
    table = next(table for table in reference_pages(game_of(name).battle.state)[page] if table.title == title)
    return {row[0]: dict(zip(table.headings[1:], row[1:], strict=True)) for row in table.rows}


def test_a_battle_opens_on_its_story_and_the_computer_waits():
    player = Player(
        game_of("pikes-and-crossbows", dict.fromkeys(Side, "reckless"), about="A tale."), reads_briefing=True
    )
    player.wait(5)
    assert "A tale." in shown(player)
    assert len(player.screen.controller.battle.history) == 1
    player.press("To battle")
    assert player.top is player.screen
    player.press("The terms")
    assert isinstance(player.top, BriefingDialog)


def test_the_curtain_comes_before_the_story_which_would_show_the_table():
    player = Player(game_of("dark-host"), reads_briefing=True)
    assert isinstance(player.top, Curtain)
    player.key(pygame.K_RETURN)
    assert isinstance(player.top, BriefingDialog)


def test_a_save_keeps_the_story_and_the_names_of_places(tmp_path):
    write_save(tmp_path / "save.json", game_of("hastings"))
    setup = read_save(tmp_path / "save.json").battle.state.setup
    assert setup.about.startswith("Harold's shield wall")
    assert [name for name, _ in named_places(setup.terrain)] == ["Senlac", "The London road"]


def test_the_bar_counts_the_turns_and_warns_of_the_last():
    texts = shown(Player(game_of("pikes-and-crossbows", turn_limit=8)))
    assert {"Turn 1 of 8", "Blue must lead on points after turn 8"} <= texts
    assert "Last turn" not in texts
    assert "Last turn" in shown(Player(game_of("pikes-and-crossbows", turn_limit=1)))


def test_the_terms_are_those_by_which_the_battle_is_judged():
    state = game_of("troll-bridge").battle.state
    assert ways_to_win(state, Side.RED)[0] == "hold the far road: 0 of 1 turn"
    assert ways_to_win(state, Side.BLUE)[0] == "hold Red off for 12 turns"
    assert turn_limit_words(state).endswith("turn 12, Blue wins.")
    assert result_at_turn_limit(state).winner is Side.BLUE
    to_the_rout = replace(state, setup=replace(state.setup, victory="rout", objectives=()))
    assert ways_to_win(to_the_rout, Side.BLUE) == ["rout or destroy the enemy"]
    assert turn_limit_words(to_the_rout).endswith("a draw.")
    assert result_at_turn_limit(to_the_rout).winner is None


def test_a_unit_to_protect_is_the_enemys_to_slay():
    state = game_of("troll-bridge").battle.state
    captain = Objective("the Captain", Side.RED, kind="protect", unit="red-1")
    state = replace(state, setup=replace(state.setup, objectives=(captain,)))
    assert ways_to_win(state, Side.BLUE)[0] == "slay the Captain"
    assert ways_to_win(state, Side.RED)[0] == "hold Blue off for 12 turns"
    assert [must_not_lose(state, side) for side in Side] == [["the Captain"], []]


def test_a_banner_marks_a_change_of_hands_and_lets_the_next_player_begin():
    player = Player(game_of("pikes-and-crossbows"))
    side = player.screen.controller.acting.other
    player.end_phase()
    player.wait(0.1)
    banner = f"{side.label}'s turn  ·  Move"
    assert banner in shown(player)
    unit = player.state.army(side)[0].id
    player.click(player.on(unit))
    assert player.screen.gestures.chosen == [unit]
    player.wait(2)
    assert banner not in shown(player)


def test_pointing_at_ground_names_it_and_says_what_it_does():
    player = Player(game_of("battle-of-millbrook", options={"weather": "off"}))
    player.point(player.pixel(*dict(named_places(player.state.setup.terrain))["The Millbrook"]))
    texts = shown(player)
    assert {"The Millbrook (stream)"} <= texts
    assert any(text.startswith('Each inch costs 4" on foot and 8" mounted.') for text in texts)


@pytest.mark.parametrize(
    ("name", "kind", "effect"),
    [
        ("pikes-and-crossbows", Ground.WOODS, "Nobody shoots from inside."),
        ("pikes-and-crossbows", Ground.RIVER, "Impassable."),
        ("hastings", Ground.RIVER, "Takes a whole move to cross."),
        ("hastings", Ground.STREAM, 'Takes 6" to cross.'),
        ("hastings", Ground.WOODS, "Open order only, and no engines or wagons."),
        ("gatehouse", Ground.WOODS, "Cover: −1 to shoot at a man here."),
    ],
)
def test_ground_is_explained_by_the_game_in_play(name, kind, effect):
    battle = game_of(name).battle
    assert effect in battle.referee.guide.ground(battle.state, kind)


def test_an_object_that_is_named_only_for_its_kind_is_no_place(tmp_path):
    objects = "".join(
        f'<object id="{number}" name="{name}" type="woods" x="{200 * number}" y="99" width="99" height="99"/>'
        for number, name in enumerate(("Woods 2", "Birnam Wood", ""), start=1)
    )
    (tmp_path / "map.tmx").write_text(
        '<map orientation="orthogonal" width="36" height="36" tilewidth="32" tileheight="32">'
        f"<objectgroup>{objects}</objectgroup></map>"
    )
    terrain = find_map(str(tmp_path / "map.tmx")).terrain
    assert [name for name, _ in named_places(terrain)] == ["Birnam Wood"]


@pytest.mark.parametrize(("troops_at", "is_lettered"), [((18, 18), False), ((18, 24), True)])
def test_the_name_of_a_place_is_left_out_while_troops_stand_on_it(troops_at, is_lettered):
    surface, camera = pygame.Surface((600, 600), pygame.SRCALPHA), Camera(36, 36)
    camera.look_through(surface.get_rect(), 1)
    draw_place_names(Pen(surface, 1), camera, [("Birnam Wood", (18, 18))], [Pose(*troops_at).box(1, 1)])
    assert bool(surface.get_bounding_rect()) is is_lettered


def test_the_roster_says_what_is_left_to_do_and_goes_to_a_unit():
    player = Player(game_of("pikes-and-crossbows", first=Side.RED))
    unit = player.state.units["red-1"]
    x, y = player.on(unit.id)
    player.drag((x, y), (x, y - 4 * player.screen.camera.inch))
    player.settle()
    player.screen.camera.zoom_at(player.pixel(0, 0), 4)
    player.press("Armies")
    assert player.top.rows[Side.RED][0][:4] == (unit.name, 14, 14, 'may move 8"')
    enemy = player.state.army(Side.BLUE)[-1]
    player.press(enemy.name)
    assert player.screen.gestures.chosen == [enemy.id]
    assert player.screen.camera.view.collidepoint(player.on(enemy.id))


def test_the_roster_and_the_sheet_keep_a_hidden_enemy_hidden():
    player = Player(game_of("dark-host", {Side.RED: "reckless", Side.BLUE: HUMAN}))
    wizard = next(unit for unit in player.state.army(Side.RED) if unit.name.startswith("Wizard"))
    player.key(pygame.K_u)
    row = next(row for row in player.top.rows[Side.RED] if row.name == wizard.name)
    assert (row.status, row.on_table) == ("out of sight", ())
    player.key(pygame.K_ESCAPE)
    player.key(pygame.K_q)
    assert wizard.troop not in dict(player.top.pages["Troops"][0].rows)


def test_the_sheet_has_the_books_numbers():
    assert table_in("hastings", "Melee", "Melee")["Heavy horse (HH)"]["on LF"] == "4 each, 5+"
    assert table_in("hastings", "Melee", "Melee")["Light foot (LF)"]["on HH"] == "1 per 4, 6+"
    assert table_in("gatehouse", "Melee", "Melee")["Mace"]["Plate"] == "7"
    assert table_in("troll-bridge", "Monsters", "Fantasy Combat Table")["Hero"]["Dragon"] == "12"
    assert table_in("pikes-and-crossbows", "Tables", "Morale")["Needed"] == {"Roll": "10+"}
    assert table_in("dark-host", "Tables", "Morale")["Needed"] == {"Roll": "9+"}


@pytest.mark.parametrize("combat", ["table", "d20", "class-dice"])
def test_every_page_of_the_sheet_can_be_turned_to(combat):
    player = Player(game_of("troll-bridge", options={"man_combat": combat}))
    player.key(pygame.K_RETURN)
    player.settle()
    player.press("Rules")
    for page, tables in player.top.pages.items():
        player.press(page)
        assert tables[0].title in shown(player)


def test_every_term_on_every_ready_battles_cards_is_explained():
    rules = set()
    for name in SCENARIOS.bundled():
        battle = game_of(name).battle
        rules.add(battle.referee.name)
        for unit in battle.state.units.values():
            card = battle.referee.card(battle.state, unit)
            assert all(term.tip for term in (*card.stats, *card.notes, *card.traits)), unit.name
    assert rules == set(REFEREES)


def test_pointing_at_a_term_on_a_card_explains_it():
    player = Player(game_of("pikes-and-crossbows"))
    player.click(player.on("red-1"))
    player.point(next(spot for spot in player.app.hotspots if spot.label == "Armor 4").rect.center)
    assert "The score that an attacker's die needs to hit it." in shown(player)
