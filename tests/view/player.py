"""Drives the window as a person does: by mouse and key events alone."""

import time

import pygame

from board.view import routes
from board.view.app import App
from board.view.battle.briefing_dialog import BriefingDialog
from board.view.battle.questions import ConfirmEnding
from board.view.battle.screen import BattleScreen
from board.view.router import open_route
from board.view.window import start_display


class Player:
    def __init__(self, game=None, size=(1280, 720), seed=1, reads_briefing=False):
        self.reads_briefing = reads_briefing
        start_display()
        pygame.key.set_mods(0)
        self.app = App(open_route, seed=seed)
        self.app.window.resize(size)
        pygame.event.clear()
        self.app.go(routes.ToBattle(game)) if game else self.app.go(routes.ToMenu())
        self.wait()

    @property
    def top(self):
        return self.app.screens[-1]

    @property
    def screen(self) -> BattleScreen:
        return self.app.screens[0]

    @property
    def state(self):
        return self.screen.controller.battle.state

    @property
    def labels(self):
        return [spot.label for spot in self.app.hotspots if spot.action]

    def wait(self, seconds=0.0):
        """One frame, with whatever the widgets have posted."""
        return self._step([event for event in pygame.event.get() if event.type >= pygame.USEREVENT], seconds)

    def _step(self, events, seconds):
        busy = self.app.step(events, seconds)
        if isinstance(self.top, BriefingDialog) and not self.reads_briefing:
            keys = [
                pygame.Event(kind, key=pygame.K_RETURN, mod=0)
                for kind in (pygame.KEYUP, pygame.KEYDOWN, pygame.KEYUP)
            ]
            busy = self.app.step(keys, seconds)
        return busy

    def settle(self):
        """Until the animation and the computer have finished."""
        for _ in range(5000):
            controller = self.screen.controller
            waiting = (
                controller.players_turn
                or controller.watching
                or (controller.bots_paused and not self.state.asking)
                or self.top is not self.screen
                or self.state.result
            )
            self.wait(2.0 * (controller.playback.playing or not waiting))
            if waiting and not controller.playback.playing:
                return self.wait()
        raise AssertionError("the window never settled")

    def send(self, kind, **fields):
        if kind == pygame.MOUSEWHEEL:
            fields = {"precise_x": fields.get("x", 0), "precise_y": fields["y"]} | fields
        self._step([pygame.Event(kind, fields)], 0)
        self.app.autosaves.finish()

    def point(self, pixel, buttons=(0, 0, 0)):
        pixel = round(pixel[0]), round(pixel[1])
        rel = pixel[0] - self.app.pointer[0], pixel[1] - self.app.pointer[1]
        self.send(pygame.MOUSEMOTION, pos=pixel, rel=rel, buttons=buttons)

    def hold(self, start, end, button=1):
        self.point(start)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.app.pointer, button=button)
        self.point(end, tuple(int(number == button) for number in (1, 2, 3)))
        if start != end:
            self.send(pygame.NOEVENT)  # the pointer rests
            self.await_odds()

    def await_odds(self):
        """Until the routes and the odds of a drag have come back from the other process."""
        gestures = getattr(self.top, "gestures", None)
        for _ in range(3000):
            if not (gestures and (gestures.summing or gestures.preview_stale)):
                return
            time.sleep(0.02)
            self.wait()
        raise AssertionError("the odds never came")

    def let_go(self, button=1, clicks=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self.app.pointer, button=button, clicks=clicks)

    def drag(self, start, end, button=1):
        self.hold(start, end, button)
        self.let_go(button)

    def click(self, pixel):
        self.drag(pixel, pixel)

    def double_click(self, pixel):
        self.click(pixel)
        self.hold(pixel, pixel)
        self.let_go(clicks=2)

    def press(self, label):
        spots = [spot for spot in self.app.hotspots if spot.label.startswith(label) and spot.action]
        assert spots, f"no {label} among {self.labels}"
        self.click(next((spot for spot in spots if spot.label == label), spots[0]).rect.center)

    def begin(self, title, label):
        """Presses one of the buttons on a ready battle's card."""
        card = next(spot.rect for spot in self.app.hotspots if spot.label.startswith(title))
        spots = (spot for spot in self.app.hotspots if card.contains(spot.rect))
        self.click(next(spot for spot in spots if spot.label.startswith(label)).rect.center)

    def pick(self, form, key, label):
        """From a drop-down list."""
        menu = next(menu for menu, pick in form.menus.items() if pick.key == key)
        self.click(menu.rect.center)
        for _ in range(3):
            self.wait()
        items = menu.current_state.options_selection_list.item_list
        self.click(
            next(item for item in items if item["text"].startswith(label))["button_element"].rect.center
        )
        for _ in range(4):
            self.wait()

    def key(self, key, mod=0, text=""):
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=text)
        if text:
            self.send(pygame.TEXTINPUT, text=text)
        self.send(pygame.KEYUP, key=key, mod=mod)

    def end_phase(self):
        """Skips any animation, presses Space, and confirms if nothing has moved."""
        if self.screen.controller.playback.playing:
            self.key(pygame.K_RETURN)
        self.key(pygame.K_SPACE)
        if isinstance(self.top, ConfirmEnding) and self.screen.controller.phase.drag_rules:
            self.key(pygame.K_RETURN)

    def pixel(self, *point):
        return self.screen.camera.pixel(point)

    def on(self, name):
        return self.pixel(*self.state.units[name].block.bases[0].centre)
