"""The dead and the scorches that stay on the table."""

import pygame
import pytest
from msgspec.structs import replace

from board.engine.battle import Battle
from board.engine.events import Event, Fell, Swept
from board.engine.orders import Attack, EndPhase
from board.review.record import BattleRecord, Viewer
from board.review.remains import Casualty, Scorch, newly_dead, remains_of
from board.table.sides import Side
from board.view.battle.playback import Playback
from board.view.picture import picture_of_battle
from board.view.replay.playhead import Playhead
from board.view.report.gif import frames_of
from board.view.table.pieces import piece_of
from tests.fantasy_kit import Table
from tests.review_kit import ambush, game_of, skirmish
from tests.table_kit import battle, unit, with_dice
from tests.view.player import Player


def dead(remains):
    return [found for found in remains if isinstance(found, Casualty)]


def all_remains(fought):
    return BattleRecord(fought, Viewer.REFEREE).remains(len(fought.history))


def volley_at(line, *throws):
    fought = battle([unit("3 Archers", 12, 18)], [unit(line, 12, 12, 180)], size=(24, 24))
    fought.give(EndPhase())
    before = fought.state
    return fought, before, with_dice(fought, Attack("red-1", "blue-1"), *throws)


def test_the_slain_stay_and_the_fled_do_not():
    assert [found.side for found in all_remains(skirmish())] == [Side.BLUE] * (5 + 2)


def test_a_unit_that_is_wiped_out_lies_where_it_stood():
    fought, before, _ = volley_at("2 Light Infantry", (6,) * 6)
    assert [found.base for found in all_remains(fought)] == list(before.units["blue-1"].block.stands)


def test_the_dead_appear_only_as_the_arrows_land():
    fought, before, events = volley_at("9 Light Infantry, 5 files", (6, 6, 1, 1, 1, 1), (6, 6))
    playback = Playback(Battle(fought.opening, fought.history[:-2]))
    playback.add(before, events)
    while not playback.cues:
        playback.update(0.1)
    playback.update(0.5)
    assert not playback.remains
    playback.update(0.3)
    assert len(playback.remains) == 2


def test_play_a_load_a_replay_and_the_gif_agree():
    fought = skirmish()
    record, expected = BattleRecord(fought), all_remains(fought)
    head = Playhead(record)
    while not head.at_end:
        head.forward()
    head.skip()
    assert head.remains == Playback(fought).remains == frames_of(record)[-1].remains == expected
    head.jump(0)
    assert head.remains == ()


def test_undo_raises_the_dead():
    player = Player(game_of(volley_at("9 Light Infantry, 5 files", (6, 6, 1, 1, 1, 1), (6, 6))[0]))
    controller = player.screen.controller
    assert len(controller.playback.remains) == 2
    player.press("Referee")
    while controller.battle.state.units["blue-1"].figures < 9:
        assert controller.battle.can_undo
        player.key(pygame.K_z, pygame.KMOD_CTRL)
    assert controller.playback.remains == ()


def test_what_befalls_a_hidden_unit_leaves_nothing_for_the_enemy_to_see():
    state = ambush().state
    event = Event(cues=(Fell("red-2", 2, slain=True),))
    assert len(remains_of(event, state, state, [Side.BLUE])) == 2
    assert remains_of(event, state, state, [Side.RED]) == ()
    fire = Swept((0, 0), (((1, 1), (2, 1), (2, 2)),), delivery="fire_ball")
    assert remains_of(replace(event, cues=(fire,), secret=Side.RED), state, state, [Side.RED]) == ()


@pytest.mark.parametrize(
    ("wizard", "power", "scorches"), [("Wizard", "fire_ball", 1), ("Wizard", "slowness", 0)]
)
def test_only_fire_scorches(wizard, power, scorches):
    table = Table([(wizard, 20, 30)], [("18 Heavy Foot, 6 files", 20, 20)]).cast(power, "blue-1")
    assert sum(isinstance(found, Scorch) for found in all_remains(table.game)) == scorches


def test_those_under_a_blast_fall_at_once_and_only_once():
    table = Table([("Wizard", 20, 30)], [("18 Heavy Foot, 6 files", 20, 20)]).cast("fire_ball", "blue-1")
    (blast,) = [cue for event in table.events for cue in event.cues if isinstance(cue, Swept)]
    moments = BattleRecord(table.turn(2).game).moments
    falling = [found.base.centre for moment in moments for found in newly_dead(*moment[:3])]
    assert sorted(falling) == sorted(blast.struck) != []
    assert sorted(found.base.centre for found in dead(all_remains(table.game))) == sorted(blast.struck)
    hit = next(moment.after for moment in moments if moment.after.units["blue-1"].hits)
    assert len(piece_of(hit, hit.units["blue-1"]).dying) == len(blast.struck)


def test_a_picture_shows_the_dead():
    fought = volley_at("2 Light Infantry", (6,) * 6)[0]
    pictures = [picture_of_battle(shown, 400) for shown in (fought, Battle(fought.state, fought.history[:1]))]
    with_dead, bare = (pygame.surfarray.array3d(picture)[170:230, 180:220] for picture in pictures)
    assert (with_dead != bare).any(axis=2).sum() > 50
