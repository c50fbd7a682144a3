"""The editor's screen: its bar of commands, the table, and the panel of tabs."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.editor import starts
from board.editor.draft import ScenarioDraft
from board.editor.layout import zoned_terrain
from board.editor.recovery import KeptDraft, kept_drafts
from board.engine.games import REFEREES
from board.files.kinds import FileKind
from board.files.scenarios import Scenario
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.battle.camera_controls import CameraControls
from board.view.editor.armies_tab import ArmiesTab
from board.view.editor.balance import BalanceDialog
from board.view.editor.battle_tab import BattleTab
from board.view.editor.castle_tab import CastleTab
from board.view.editor.objectives_tab import ObjectivesTab
from board.view.editor.opening import edit_scenario_file, show_starts
from board.view.editor.saving import ScenarioSaver
from board.view.editor.tab import EditorForm, EditorTab
from board.view.editor.terrain_tab import TerrainTab
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.start_battle import start_scenario
from board.view.table.backdrop import Backdrop
from board.view.table.camera import Camera
from board.view.table.elevation import castle_look, elevation_of
from board.view.table.figures import draw_units
from board.view.table.labels import Labels
from board.view.table.overlays import draw_objectives, zone_shades
from board.view.table_tools.terrain_tools import draw_piece_names
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import ChoiceDialog, show_message

BAR, FOOT, PANEL = 54, 36, 420


def open_editor(app: App, route: routes.ToEditor) -> None:
    """With nothing named, the latest draft goes on, or else a blank one begins."""
    drafts = kept_drafts()
    path = None if route.scenario else route.draft or next(iter(drafts), None)
    for finished in (other for other, label in drafts.items() if label.saved and other != path):
        with suppress(BadInput):
            KeptDraft(finished).discard()
    kept, fault = KeptDraft(path), ""
    scenario = route.scenario or starts.blank(REFEREES[route.rules])
    try:
        scenario = kept.read() if path else scenario
    except BadInput as error:
        kept, fault = KeptDraft(), str(error)
    scenario = starts.from_scenario(scenario, app.new_seed())
    app.show(EditorScreen(app, scenario, kept, route.source_map or kept.source_map))
    if fault:
        show_message(app, "That draft can't be opened", fault)


class EditorScreen(Screen):
    """Builds a scenario."""

    def __init__(self, app: App, scenario: Scenario, kept: KeptDraft, source_map: Path | None) -> None:
        super().__init__(app)
        self.kept, self.draft = kept, ScenarioDraft(scenario, self._keep, source_map)
        self._not_kept = ""
        """Why the draft is not on disk."""
        self.notice = ""
        self._saver = ScenarioSaver(app, self.draft, self._has_saved)
        self.camera = Camera(self.draft.terrain.width, self.draft.terrain.height)
        self.controls, self.backdrop = CameraControls(self.camera), Backdrop(self.draft.terrain)
        self.labels, self.scroller = Labels(), Scroller()
        parts = app, self.draft, lambda: self.camera
        self.terrain_tab, self.armies_tab, self.battle_tab = (
            TerrainTab(*parts),
            ArmiesTab(*parts),
            BattleTab(*parts),
        )
        self.tabs: list[EditorTab] = [
            self.terrain_tab,
            CastleTab(*parts),
            self.armies_tab,
            ObjectivesTab(*parts),
            self.battle_tab,
        ]
        self.tab = self.tabs[0]

    def _keep(self, saved: bool = False) -> None:
        self.notice = self._not_kept = ""
        try:
            self.kept.write(self.draft.scenario, self.draft.source_map, saved)
        except BadInput as error:
            self._not_kept = f"Your work is not being kept. {error}"

    def leave(self, action: Callback) -> None:
        if self._not_kept:
            actions = {"Stay": None, "Lose it": action}
            self.app.show(ChoiceDialog(self.app, "Lose this scenario?", self._not_kept, actions))
        else:
            action()

    def _turn_to(self, tab: EditorTab) -> None:
        self.tab.put_down()
        self.tab, self.scroller.offset = tab, 0

    def _step(self, step: Callback) -> None:
        self.tab.put_down()
        step()

    def _play(self) -> None:
        self.leave(partial(start_scenario, self.app, self.draft.scenario, self.battle_tab.players))

    def _save(self) -> None:
        self._saver.ask()

    def _has_saved(self, path: Path) -> None:
        self._keep(saved=True)
        self.notice = f"Saved as {path}"

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        if kind is FileKind.MAP:
            self.terrain_tab.use_map(path)
        elif kind is FileKind.ARMY:
            self._turn_to(self.armies_tab)
            self.armies_tab.use_list(path)
        elif kind is FileKind.SCENARIO:
            self.leave(partial(edit_scenario_file, self.app, path))
        else:
            return False
        return True

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer) or self.tab.intercept(event)

    def handle(self, event: Event) -> None:
        if self.tab.handle(event) or self.controls.consumes(event, self.app.pointer):
            return
        if event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if event.key == pygame.K_y or (event.key == pygame.K_z and event.mod & pygame.KMOD_SHIFT):
                self._step(self.draft.redo)
            elif event.key == pygame.K_z:
                self._step(self.draft.undo)
            elif event.key == pygame.K_s and not self.draft.problem:
                self._save()

    def update(self, seconds: float) -> bool:
        return self.controls.pan(seconds) | self.backdrop.update(self.camera, seconds)

    def draw(self, pen: Pen) -> None:
        screen = pen.surface.get_rect()
        bar = screen.move_to(height=pen.px(BAR))
        panel = Rect(screen.right - pen.px(PANEL), bar.bottom, pen.px(PANEL), screen.height - bar.height)
        foot = Rect(0, screen.bottom - pen.px(FOOT), panel.x, pen.px(FOOT))
        self._draw_table(pen, Rect(0, bar.bottom, panel.x, foot.y - bar.bottom))
        self._draw_bar(pen, bar)
        self._draw_panel(pen, panel)
        pen.fill(foot, theme.NIGHT)
        text, colour = self.notice or self.tab.hint, theme.BRASS if self.notice else theme.CREAM
        pen.text(text, colour=colour, width=foot.width - pen.px(24), center=foot.center)

    def _draw_table(self, pen: Pen, view: Rect) -> None:
        terrain, preview = self.draft.terrain, self.draft.preview
        if self.camera.size != (terrain.width, terrain.height):
            self.camera = Camera(terrain.width, terrain.height)
            self.controls = CameraControls(self.camera)
            self.backdrop = Backdrop(terrain)
        if self.backdrop.terrain is not terrain:
            self.backdrop.terrain = terrain
            self.app.draw_again()
        camera = self.camera
        camera.look_through(view, pen.scale)
        camera.elevation, self.backdrop.castle = elevation_of(preview), castle_look(preview)
        self.backdrop.draw(
            pen, camera, grid=True, marks=[zone_shades(zoned_terrain(self.draft.scenario).zones)]
        )
        with pen.within(view):
            draw_objectives(pen, camera, preview)
            draw_units(pen, camera, preview, preview.units.values())
            draw_piece_names(pen, camera, terrain)
            if self.tab is self.armies_tab:
                self.labels.draw(pen, camera, preview, list(preview.units.values()))
            self.tab.draw_on_table(pen)

    def _draw_bar(self, pen: Pen, bar: Rect) -> None:
        app, draft = self.app, self.draft
        pen.fill(bar, theme.PANEL)
        is_sound = not draft.problem
        commands: dict[str, Callback | None] = {
            "Menu": partial(self.leave, app.link(routes.ToMenu())),
            "New or open…": partial(self.leave, partial(show_starts, app, self.kept.path)),
            "Undo": partial(self._step, draft.undo) if draft.can_undo else None,
            "Redo": partial(self._step, draft.redo) if draft.can_redo else None,
            "Test the balance": (lambda: app.show(BalanceDialog(app, draft.scenario))) if is_sound else None,
            "Save…": self._save if is_sound else None,
            "Play": self._play if is_sound else None,
        }
        right = bar.right - pen.px(12)
        for label, action in reversed(commands.items()):
            cell = Rect(0, 0, max(pen.px(84), pen.width_of(label, theme.STRONG) + pen.px(28)), pen.px(36))
            cell.midright = right, bar.centery
            tip = "" if action or label in ("Undo", "Redo") else draft.problem
            pen.button(
                cell, label, action, ButtonStyle.PRIMARY if label == "Play" else ButtonStyle.RAISED, tip
            )
            right = cell.x - pen.px(8)
        left = pen.px(18)
        title = pen.text(
            draft.scenario.title, theme.TITLE, theme.BRASS, (right - left) // 2, midleft=(left, bar.centery)
        )
        about = draft.scenario.referee.title + ("" if self.kept.saved else " · a draft")
        left = title.right + pen.px(14)
        pen.text(about, colour=theme.MUTED, width=right - left, midleft=(left, bar.centery))

    def _draw_panel(self, pen: Pen, panel: Rect) -> None:
        pen.fill(panel, theme.PANEL)
        area = panel.inflate(-pen.px(24), -pen.px(12))
        row = area.move_to(height=pen.px(38))
        widths, gap = [pen.width_of(tab.name, theme.STRONG) for tab in self.tabs], pen.px(4)
        spare, cell = (row.width + gap - sum(widths)) // len(widths) - gap, row.move_to(width=-gap)
        for width, tab in zip(widths, self.tabs, strict=True):
            cell = row.move_to(x=cell.right + gap, width=width + spare)
            look = ButtonStyle.PRIMARY if tab is self.tab else ButtonStyle.PLAIN
            pen.button(cell, tab.name, partial(self._turn_to, tab), look)
        floor = area.bottom
        if problem := self._not_kept or self.draft.problem:
            floor -= pen.height_of(problem, theme.BODY, area.width) + pen.px(4)
            pen.paragraph(problem, area.x, floor, area.width, colour=theme.ALARM)
        top = row.bottom + pen.px(12)
        body = Rect(area.x, top, area.width + pen.px(Scroller.BAR - 2), floor - top - pen.px(6))
        with self.scroller.over(pen, body) as inner:
            form = EditorForm(self.app, pen, inner)
            self.tab.fill(form)
            self.scroller.height = form.y - inner.y
