"""The battle screen: its layout, its keys and its buttons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.engine.orders import EndPhase
from board.engine.referee import Prospect
from board.engine.state import Question, State
from board.files.saves import Game
from board.view.app import App, Screen
from board.view.battle import briefing
from board.view.battle.advice import Advice
from board.view.battle.bars import Tool, draw_tools, draw_top_bar
from board.view.battle.curtain import Curtain
from board.view.battle.director import Director, next_elsewhere
from board.view.battle.hand import Hand
from board.view.battle.log import Log
from board.view.battle.panel import draw_panel
from board.view.battle.powers import power_tools
from board.view.battle.questions import ask
from board.view.battle.sitting import Sitting
from board.view.battle.tabletop import Tabletop
from board.view.pen import Pen
from board.view.screens.dialog import Choice
from board.view.screens.keys import Keys
from board.view.screens.pause import Pause, SaveAs
from board.view.screens.result import ResultScreen
from board.view.table.camera import Camera

TOP, SIDE_PANEL, STRIP = 54, 352, 74
CORNERS = "bottomright", "midright", "topright", "bottomleft", "midleft", "topleft"
ZOOM = 1.2
PAN = 900
"""Pixels a second, with an arrow key held."""
ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}


class BattleScreen(Screen):
    def __init__(self, app: App, game: Game, autosave: Path | None = None) -> None:
        super().__init__(app)
        self.sitting = Sitting(game, app.preferences.asked, autosave)
        terrain = game.battle.opening.setup.terrain
        self.camera = Camera(terrain.width, terrain.height)
        self.hand = Hand(self.sitting, self.camera, app.preferences)
        self.tabletop, self.log = Tabletop(self.hand), Log()
        self.director = Director(self.hand)
        self._advice = Advice(self.sitting.view)
        self._followed: State | None = None
        self._arrows: set[int] = set()
        self._spot: tuple[object, Rect, Rect] | None = None
        self._asking: tuple[Question, Screen] | None = None

    @property
    def advice(self) -> Advice:
        if self._advice.view is not self.sitting.view:
            self._advice = Advice(self.sitting.view)
        return self._advice

    def intercept(self, event: Event) -> bool:
        """A click or a key skips the show. It also counts as itself, unless the phase on show has passed."""
        sitting = self.sitting
        pressed = (event.type == pygame.MOUSEBUTTONDOWN and event.button == 1) or (
            event.type == pygame.KEYDOWN and event.key in (pygame.K_SPACE, pygame.K_RETURN, pygame.K_TAB)
        )
        if not (pressed and sitting.show.playing):
            return False
        stale = sitting.show.state.clock != sitting.view.clock or not sitting.players_turn
        sitting.show.skip()
        self._follow()
        spot = self.app.hotspot_at(self.app.pointer) if event.type == pygame.MOUSEBUTTONDOWN else None
        return stale and not (spot and spot.action)

    def handle(self, event: Event) -> None:
        hand, camera, on_table = self.hand, self.camera, self.camera.view.collidepoint(self.app.pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and on_table:
            hand.press(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            hand.release(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 3:
            hand.let_go()
        elif event.type == pygame.MOUSEMOTION and (event.buttons[1] or event.buttons[2]):
            camera.pan(*event.rel)
        elif event.type == pygame.MOUSEWHEEL and on_table:
            camera.zoom_at(self.app.pointer, ZOOM ** max(-5, min(5, event.y)))
        elif event.type == pygame.MOUSEWHEEL:
            self.log.scroll(round(event.y * 60 * self.app.scale))
        elif event.type == pygame.KEYDOWN and event.key in ARROWS:
            self._arrows.add(event.key)
            camera.pan(*(way * PAN / 30 for way in ARROWS[event.key]))
        elif event.type == pygame.KEYUP:
            self._arrows.discard(event.key)
        elif event.type == pygame.KEYDOWN and (action := self._key(event)):
            if event.key != pygame.K_ESCAPE:
                hand.let_go()
            action()

    def _key(self, event: Event) -> Callable[[], object] | None:
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            return {
                pygame.K_z: self.sitting.redo if event.mod & pygame.KMOD_SHIFT else self._undo,
                pygame.K_y: self.sitting.redo,
                pygame.K_s: lambda: self._open(SaveAs(self.app, self.sitting)),
                pygame.K_a: self._choose_all,
            }.get(event.key)
        zoom = partial(self.camera.zoom_at, self.camera.view.center)
        return {
            pygame.K_SPACE: self._main_tool().action,
            pygame.K_TAB: self._choose_next,
            pygame.K_ESCAPE: self._escape,
            pygame.K_F1: lambda: self._open(Keys(self.app)),
            pygame.K_r: self._toggle_ruler,
            pygame.K_g: partial(self._toggle_preference, "grid"),
            pygame.K_n: partial(self._toggle_preference, "snap"),
            pygame.K_e: self._toggle_threats,
            pygame.K_HOME: self.camera.show_all,
            **dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), partial(zoom, ZOOM)),
            **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), partial(zoom, 1 / ZOOM)),
        }.get(event.key)

    def _open(self, dialog: Screen) -> None:
        self._arrows.clear()
        self.hand.let_go()
        self.app.show(dialog)

    def _escape(self) -> None:
        if self.hand.grip:
            self.hand.let_go()
        elif self.hand.wielding:
            self.hand.wielding = None
        elif self.hand.measuring:
            self._toggle_ruler()
        elif self.hand.units and not self.sitting.question:
            self.hand.chosen = []
        else:
            self._open(Pause(self.app, self.sitting))

    def _undo(self) -> None:
        self.sitting.undo(self.hand.refereeing)

    def _toggle_ruler(self) -> None:
        self.hand.measuring, self.hand.ruler = not self.hand.measuring, None

    def _toggle_threats(self) -> None:
        self.tabletop.threats = not self.tabletop.threats

    def _toggle_referee(self) -> None:
        self.hand.refereeing = not self.hand.refereeing

    def _toggle_preference(self, name: str) -> None:
        setattr(self.app.preferences, name, not getattr(self.app.preferences, name))
        self.app.preferences.keep()

    def _choose_all(self) -> None:
        self.hand.chosen = list(self.advice.ready) if self.sitting.players_turn else []

    def _choose_next(self) -> None:
        ready, unit = self.advice.ready if self.sitting.players_turn else [], self.hand.unit
        if focus := self.hand.focus:
            self.hand.chosen = next_elsewhere(ready, focus) or self.hand.chosen
        elif ready:
            name = ready[(ready.index(unit.id) + 1) % len(ready) if unit and unit.id in ready else 0]
            self.hand.chosen = [name]
            self.camera.bring_into_view(self.sitting.view.units[name].block.bounds(2))

    def _end_phase(self) -> None:
        end = partial(self.sitting.give, EndPhase())
        if warning := self.sitting.phase.warning(self.sitting.view):
            button = self.sitting.phase.button
            self._open(Choice(self.app, f"{button}?", warning, {button: end, "Go back": None}))
        else:
            end()

    def update(self, seconds: float) -> bool:
        for key in self._arrows:
            self.camera.pan(*(way * PAN * self.app.scale * seconds for way in ARROWS[key]))
        # The computer and the questions wait for the camera, so that they are seen in their setting.
        busy = self.director.update(seconds) or self.sitting.update(seconds)
        if side := self.sitting.curtain:
            self.hand.chosen = []
            self._open(Curtain(self.app, self.sitting, side))
            return True
        self._follow()
        self.hand.move(self.app.pointer)
        if (question := self.sitting.question) and not self.director.update(0):
            units = self.sitting.view.units.values()
            self.hand.chosen = [
                it.id for it in units if it.id == question.unit or it.name in question.choices
            ]
            self._asking = question, ask(self.app, self.sitting, question)
            self._open(self._asking[1])
        return self.tabletop.backdrop.update(self.camera, seconds) or busy or bool(self._arrows)

    def clear_spot(self, rect: Rect) -> Rect:
        """It stays put for as long as it is the same question, so that its buttons do not jump."""
        if self._spot is None or self._spot[:2] != (self._asking, self.camera.view):
            units = [self.camera.rect(it.block.bounds(1)) for it in self.sitting.view.units.values()]
            units += [self.camera.rect(it.block.bounds(4)) for it in self.hand.units] * len(units)
            inner = self.camera.view.inflate(-20, -20)
            spots = (rect.move_to(**{corner: getattr(inner, corner)}) for corner in CORNERS)
            self._spot = (
                self._asking,
                self.camera.view,
                min(spots, key=lambda it: len(it.collidelistall(units))),
            )
        return rect.move_to(center=self._spot[2].center)

    def idle(self, seconds: float) -> bool:
        if self._asking and self._asking[0] is not self.sitting.question:  # undone, or now answered unasked
            self.app.close(self._asking[1])
        return self.director.update(seconds) | self.tabletop.backdrop.update(self.camera, seconds)

    def _follow(self) -> None:
        """Once the table has caught up with the battle, puts the right unit in the player's hand."""
        view, last = self.sitting.view, self._followed
        if self.sitting.show.playing or view is last:
            return
        self._followed, self.hand.wielding = view, None
        if view.result:
            self.hand.chosen = []
            self._open(ResultScreen(self.app, self.sitting))
            return
        if last is None or last.clock != view.clock:
            self.hand.chosen = []
        leading = self.sitting.phase.attacks or len(self.advice.ready) == 1
        if self.hand.focus:
            self.hand.chosen = []
        elif leading and not self.hand.refereeing and not set(self.hand.chosen) & set(self.advice.ready):
            self._choose_next()

    def draw(self, pen: Pen) -> None:
        width, height = pen.surface.get_size()
        top, side, strip = pen.px(TOP), pen.px(SIDE_PANEL), pen.px(STRIP)
        self.camera.look_through(
            Rect(strip, top, max(1, width - side - strip), max(1, height - top)), pen.scale
        )
        still = not self.sitting.show.playing
        pointed = self.hand.unit_at((pen.pointer[0], pen.pointer[1])) if still else None
        unit, aim = self.hand.unit, self.hand.aim((pen.pointer[0], pen.pointer[1]))
        wielding, sighting = self.hand.wielding, None
        if still and unit and aim:
            sighting = (
                self.advice.aiming(wielding.aimed(aim)) if wielding else self.advice.sighting(unit.id, aim)
            )
        prospect = briefing.prospect_for(self.hand, self.advice, pointed) if still else None
        if sighting:
            prospect = Prospect(sighting.forecast) if sighting.forecast else None
        shown = prospect if isinstance(prospect, Prospect) else None
        self.tabletop.draw(pen, self.advice, pointed, shown, sighting)
        draw_tools(pen, Rect(0, top, strip, height - top), self._tools())
        draw_top_bar(
            pen,
            Rect(0, 0, width - side, top),
            self.sitting.show.state,
            briefing.prompt_for(self.hand),
            self._top_tools(),
        )
        contents = briefing.contents_for(self.hand, self.advice, self._main_tool(), pointed, prospect)
        if not (self.hand.plan or (sighting and sighting.forecast)):
            contents = contents._replace(powers=power_tools(self.app, self.hand, self.advice))
        draw_panel(pen, Rect(width - side, 0, side, height), self.sitting, self.advice, self.log, contents)

    def _main_tool(self) -> Tool:
        sitting = self.sitting
        if sitting.show.state.result:
            return Tool("Show the result", lambda: self._open(ResultScreen(self.app, sitting)), "")
        label = f"{sitting.referee.phase(sitting.show.state).button}  (Space)"
        ready = (sitting.players_turn or sitting.watching) and sitting.show.state.clock == sitting.view.clock
        focus = self.hand.focus
        go_on = partial(sitting.give, focus.order) if focus else self._end_phase
        return Tool(label, go_on if ready else None, "")

    def _top_tools(self) -> list[Tool]:
        battle = self.sitting.battle
        return [
            Tool(
                "Undo",
                self._undo if battle.can_undo else None,
                "Ctrl+Z" if battle.can_undo else "Nothing to undo",
            ),
            Tool(
                "Redo",
                self.sitting.redo if battle.can_redo else None,
                "Ctrl+Y" if battle.can_redo else "Nothing to redo",
            ),
            Tool("Menu", lambda: self._open(Pause(self.app, self.sitting)), "Save, concede or leave  (Esc)"),
        ]

    def _tools(self) -> list[Tool]:
        hand, preferences = self.hand, self.app.preferences
        return [
            Tool("Ruler", self._toggle_ruler, "Measure anything  (R)", hand.measuring),
            Tool(
                "Threats", self._toggle_threats, "Show where the enemy can reach  (E)", self.tabletop.threats
            ),
            Tool("Grid", partial(self._toggle_preference, "grid"), "The inch grid  (G)", preferences.grid),
            Tool(
                "Snap",
                partial(self._toggle_preference, "snap"),
                "Snap to inches and 15°  (N)",
                preferences.snap,
            ),
            Tool("Fit", self.camera.show_all, "Show the whole table  (Home)"),
            Tool("Referee", self._toggle_referee, "Overrule the rules, or use real dice", hand.refereeing),
            Tool("Keys", lambda: self._open(Keys(self.app)), "The mouse and the keys  (F1)"),
        ]
