"""Drawing a slide as the window would show it: the table, with a card or the dice beside it."""

from PIL import Image
from pygame import Rect

from board.engine.display import PossibleAttack
from board.engine.events import Event
from board.engine.games import referee_of
from board.engine.state import State
from board.review.remains import Remains
from board.view import theme
from board.view.battle.bars import banner_of
from board.view.battle.cards import draw_odds_card
from board.view.battle.previews import Previews
from board.view.battle.scenes import Scene
from board.view.battle.unit_card import draw_unit_card
from board.view.lessons import exhibits
from board.view.lessons.caption import draw_fitted
from board.view.lessons.pointers import draw_marks
from board.view.lessons.sums import Sums, rolls_among, state_of_rolls
from board.view.pen import Pen
from board.view.report.marks import draw_blows, draw_marches
from board.view.report.slides import Slide
from board.view.report.stage import PictureStage
from board.view.table.figures import draw_ring
from board.view.table.shades import draw_shades

WIDTH, HEIGHT, PANEL, BANNER, CAPTION = 1280, 660, 352, 40, 170
"""At a scale of 1."""
EXHIBIT_WIDTH = 1600


class SlidePainter:
    def __init__(self, opening: State, scale: float, captioned: bool) -> None:
        size = round(WIDTH * scale), round(HEIGHT * scale)
        self.stage = PictureStage(opening, size, scale, round(CAPTION * scale) if captioned else 0)
        self.pen, self.area, self._captioned = self.stage.pen, Rect((0, 0), size), captioned

    def still(self, slide: Slide, remains: Remains) -> Image.Image:
        """The slide once everything in it has happened."""
        pen, stage, state = self.pen, self.stage, slide.end
        if slide.exhibit:
            exhibit = slide.exhibit
            wide = Pen(pen.surface, self.area.width / EXHIBIT_WIDTH)
            exhibits.draw_exhibit(wide, self.area, exhibit, exhibits.seconds_for(exhibit))
            return self._finish(slide.title, slide.caption)
        panel, units = self._lay_out(slide), list(state.units.values())
        chosen = state.units.get(slide.chosen)
        stage.draw_ground(state, remains)
        if chosen:
            previews = Previews(state)
            reach = previews.reach(chosen.id) if previews.phase.drag_rules else []
            with pen.within(stage.camera.table):
                draw_shades(pen, stage.camera, [*previews.fire(chosen.id), *reach])
        draw_marches(pen, stage.camera, slide.moments)
        stage.draw_troops(state, units)
        if chosen:
            draw_ring(pen, stage.camera, chosen.block, theme.BRASS, 2.5)
        draw_blows(pen, stage.camera, slide.moments)
        stage.draw_names(state, units)
        if slide.step:
            draw_marks(pen, stage.camera, state, slide.step)
        rolls = [] if slide.odds else rolls_among(moment.event for moment in slide.moments)
        area = self._draw_panel(panel, state_of_rolls(slide.moments, rolls, state))
        self._draw_cards(area, slide, rolls)
        return self._finish(slide.title, slide.caption)

    def moving(self, slide: Slide, scene: Scene, seconds: float, remains: Remains) -> Image.Image:
        """A moment of one of its scenes. The caption waits for the end."""
        pen, stage, panel = self.pen, self.stage, self._lay_out(slide)
        state, units, landed = scene.state_at(seconds), scene.units_at(seconds), seconds >= scene.motion
        stage.draw_ground(state, remains)
        stage.draw_troops(state, units)
        stage.draw_names(state, units)
        scene.draw_cues(pen, stage.camera, seconds)
        area = self._draw_panel(panel, state)
        if landed:
            self._draw_entries(area, [scene.event])
        return self._finish(
            scene.event.headline if landed else slide.title, scene.event.gist if landed else ""
        )

    def _room(self, panel: Rect) -> Rect:
        gap, top = self.pen.px(10), self.pen.px(BANNER + 10)
        return Rect(panel.x + gap, top, panel.width - 2 * gap, panel.height - top - gap)

    def _lay_out(self, slide: Slide) -> Rect:
        """Points the camera, and returns the panel, which is wider where the dice need two columns."""
        panel = Rect(0, 0, self.pen.px(PANEL), self.area.height)
        rolls = [] if slide.odds else rolls_among(moment.event for moment in slide.moments)
        panel.width = Sums(self.pen, rolls, self._room(panel).size).width + 2 * self.pen.px(10)
        self.stage.camera.look_through(
            Rect(0, 0, self.area.width - panel.width, panel.height), self.pen.scale
        )
        self.stage.frame(slide.ground)
        return panel.move_to(right=self.area.right)

    def _draw_panel(self, panel: Rect, state: State) -> Rect:
        """Draws the empty panel under its banner, and returns the room in it."""
        pen, (side, title, when) = self.pen, banner_of(state)
        pen.surface.set_clip(None)
        pen.surface.fill(theme.PANEL, panel)
        banner = pen.surface.fill(theme.SIDES[side], Rect(panel.topleft, (panel.width, pen.px(BANNER))))
        parts = [title, when]
        if state.clock.turn and not state.result:
            parts.insert(1, referee_of(state).phase(state).title(state))
        pen.text("  ·  ".join(parts), theme.LARGE, width=banner.width - pen.px(16), center=banner.center)
        return self._room(panel)

    def _draw_cards(self, area: Rect, slide: Slide, rolls: list[Event]) -> None:
        pen, state, unit = self.pen, slide.end, slide.end.units.get(slide.chosen)
        if rolls or (slide.log and not unit):
            self._draw_entries(area, rolls or slide.log)
        elif unit is None:
            pen.paragraph(state.setup.title, area.x, area.y, area.width, theme.TITLE, theme.BRASS)
        else:
            y = draw_unit_card(pen, area, state, unit, referee_of(state).card(state, unit)) + pen.px(8)
            if isinstance(slide.odds, PossibleAttack):
                draw_odds_card(pen, area.move_to(y=y), slide.odds.forecast, pen.px(60))
            elif slide.odds:
                pen.paragraph(slide.odds, area.x, y, area.width)

    def _draw_entries(self, area: Rect, events: list[Event]) -> None:
        """As many as will fit whole."""
        shown = events[:8]
        while shown and not ((sums := Sums(self.pen, shown, area.size)).fits and sums.width <= area.width):
            shown.pop()
        if shown:
            sums.draw(self.pen, area, len(shown))

    def _finish(self, title: str, caption: str) -> Image.Image:
        pen = self.pen
        pen.surface.set_clip(None)
        if self._captioned:
            strip = pen.surface.fill(
                theme.NIGHT, Rect(self.area.bottomleft, (self.area.width, pen.px(CAPTION)))
            )
            area = strip.inflate(-pen.px(40), -pen.px(16))
            pen.text(title, theme.TITLE, theme.BRASS, area.width, topleft=area.topleft)
            draw_fitted(pen, area.move(0, pen.px(32)).clip(area), [(caption, theme.CREAM)])
        return self.stage.photograph()
