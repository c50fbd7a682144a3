"""The bots' reasons: kept in a save, and shown in a replay to those who may know them."""

from msgspec.structs import replace

from board.bot import BOTS
from board.bot.player import fight
from board.cli import main
from board.engine.battle import Battle
from board.engine.orders import EndPhase
from board.files.saves import Game, read_save, write_save
from board.review.record import BattleRecord, BotReason, Viewer
from board.table.sides import Side
from board.view import routes
from tests.table_kit import battle, unit
from tests.view.player import Player


def saved_bot_battle(path):
    fought = battle([unit("4 Heavy Cavalry", 30, 36)], [unit("6 Light Infantry", 30, 28, 0)])
    for _ in fight(fought, {side: BOTS["captain"]() for side in Side}):
        pass
    write_save(path, Game(fought, dict.fromkeys(Side, "captain")))
    return path


def test_a_saves_log_gives_the_reasons_when_asked(tmp_path, capsys):
    save = str(saved_bot_battle(tmp_path / "a.json"))
    main(["replay", save])
    plain = capsys.readouterr().out
    main(["replay", save, "--reasons"])
    lines = capsys.readouterr().out.splitlines()
    assert any(line.startswith("Red's reason: Heavy Cavalry: ") for line in lines)
    assert not any("Nothing more to do" in line for line in lines)
    assert [line for line in lines if "'s reason: " not in line] == plain.splitlines()


def test_the_replay_shows_the_reason_for_the_order_that_it_plays(tmp_path):
    player = Player()
    player.app.go(routes.ToReplay(read_save(saved_bot_battle(tmp_path / "a.json"))))
    player.wait()
    head = player.screen.playhead
    while not head.reasons:
        player.press("Order »")
    assert head.reasons[0].side is Side.RED and head.reasons[0].text.startswith("Heavy Cavalry: ")
    head.skip()
    player.wait()
    shown = player.app.surface.subsurface(player.screen.camera.view).copy()
    player.press("Reasons")
    hidden = player.app.surface.subsurface(player.screen.camera.view).copy()
    assert shown.get_buffer().raw != hidden.get_buffer().raw


def test_a_reason_that_names_a_hidden_unit_is_kept_from_the_enemy_and_the_onlooker():
    fought = battle([unit("4 Heavy Cavalry", 30, 36), unit("6 Archers", 5, 36)], [unit("6 Pikemen", 30, 4)])
    lurkers = replace(fought.opening.units["red-2"], hidden=True, in_ambush=True)
    fought = Battle(replace(fought.opening, units=fought.opening.units | {"red-2": lurkers}))
    why = "Heavy Cavalry: screen Archers from Pikemen"
    fought.give(EndPhase(), human=False, why=why)
    told = {viewer: BattleRecord(fought, viewer).reasons_for(len(fought.history) - 1) for viewer in Viewer}
    known = [BotReason(Side.RED, why)]
    assert told == {Viewer.RED: known, Viewer.REFEREE: known, Viewer.BLUE: [], Viewer.ONLOOKER: []}
