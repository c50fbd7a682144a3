"""What the bots have to say on the table: why the computer gave its orders, and the general's hint."""

from collections.abc import Sequence
from concurrent.futures import Future

from pygame import Rect

from board.bot.player import Decision
from board.bot.players.background import ask_for_hint
from board.bot.players.hint import Hint
from board.bot.simulator.cache import is_compiled
from board.engine.movement.drag import DragPlan
from board.engine.orders import Aim, Attack, EndPhase, Use
from board.engine.state import State
from board.engine.visibility import view_of
from board.view import theme
from board.view.battle.bars import ToolButton
from board.view.battle.gestures import Gestures
from board.view.battle.remark_card import LINES, draw_remark_card
from board.view.pen import Pen
from board.view.table import overlays, strokes
from board.view.table.figures import draw_ring
from rules import words

THINKING_DELAY = 0.4
"""Seconds after which the computer is said to be thinking."""


def _first_time() -> list[str]:
    return [] if is_compiled() else ["The first time, it needs about a minute to get ready."]


class BotRemarks:
    """Draws the card on the table that gives a bot's reasons, or a hint."""

    def __init__(self, gestures: Gestures) -> None:
        self.gestures, self.controller, self.camera = gestures, gestures.controller, gestures.camera
        self._asked: tuple[State, Future[Hint]] | None = None
        self.card: Rect | None = None
        """Where its card was last drawn, if it has one."""

    @property
    def tool(self) -> ToolButton:
        controller = self.controller
        if not controller.players_turn or controller.playback.playing:
            return ToolButton("Hint", None, "The general advises only on your own turn")
        return ToolButton(
            "Hint", self._toggle, "Show what the general would do  (H)", self._asked is not None
        )

    @property
    def hint(self) -> Hint | None:
        current = self._asked and self._asked[0] is self.controller.battle.state
        return self._asked[1].result() if self._asked and current and self._asked[1].done() else None

    def _toggle(self) -> None:
        state = self.controller.battle.state
        self._asked = None if self._asked else (state, ask_for_hint(view_of(state, self.controller.acting)))

    def _follow(self) -> None:
        hint, self._asked = self.hint, None
        if hint:
            for decision in hint.decisions:
                if not (self.controller.players_turn and self.controller.give(decision.order)):
                    break

    def update(self) -> bool:
        """Drops the hint once the table changes. Returns True while one is awaited."""
        if self._asked and self._asked[0] is not self.controller.battle.state:
            self._asked[1].cancel()
            self._asked = None
        return self._asked is not None and not self._asked[1].done()

    def draw(self, pen: Pen) -> None:
        self.card = None
        pen.surface.set_clip(self.camera.view)
        bots, acting = self.controller.bots, self.controller.acting
        if hint := self.hint:
            self._draw_hint(pen, hint)
        elif self._asked:
            self._draw_card(pen, "The general is thinking…", _first_time(), theme.BRASS)
        elif bots.thinking > THINKING_DELAY and acting in bots.names:
            title = f"{acting.label}'s {bots.names[acting]} is thinking…"
            self._draw_card(pen, title, _first_time(), theme.SIDES[acting])
        elif bots.remarks and not self.controller.shown_state.result:
            side = bots.remarks[-1][0]
            lines = [why for speaker, why in bots.remarks if speaker is side]
            self._draw_card(pen, f"{side.label}'s reasons", lines, theme.SIDES[side])
        pen.surface.set_clip(None)

    def _draw_hint(self, pen: Pen, hint: Hint) -> None:
        view = self.controller.view
        overlays.draw_plan(pen, self.camera, view, DragPlan(hint.decisions[0].order, hint.ghosts))
        for decision in hint.decisions:
            self._draw_aim(pen, view, decision)
        chosen = tuple(f"{unit.name}:" for unit in self.gestures.units)
        lines = sorted(
            (line for other in hint.decisions for line in other.lines),
            key=lambda line: not line.startswith(chosen),
        )
        if isinstance(hint.decisions[0].order, EndPhase):
            lines = ["Do nothing more in this phase"]
        if len(lines) > LINES:
            lines[LINES - 1 :] = [
                f"…and {words.count(len(lines) - LINES + 1, 'more order')}. Choose a unit to see its own."
            ]
        self._draw_card(
            pen,
            "The general's advice",
            lines,
            theme.BRASS,
            ToolButton("Do so", self._follow, "Give these orders"),
        )

    def _draw_aim(self, pen: Pen, view: State, decision: Decision) -> None:
        match decision.order:
            case Attack(name, target):
                draw_ring(pen, self.camera, view.units[target].block, theme.ALARM, 2.5)
                point = view.units[target].block.centre
            case Aim(name, point):
                pass
            case Use(name, _, at) if at:
                point = at
            case _:
                return
        if name in view.units:
            ends = self.camera.pixels(
                map(self.camera.elevation.lifted, [view.units[name].block.centre, point])
            )
            strokes.dashes(pen.surface, theme.BRASS, ends, pen.px(2.5))

    def _draw_card(
        self, pen: Pen, title: str, lines: Sequence[str], rim: theme.Colour, tool: ToolButton | None = None
    ) -> None:
        blocks = [unit.block for unit in self.controller.view.units.values()]
        if self.hint:
            blocks += [ghost.block for ghost in self.hint.ghosts]
        self.card = draw_remark_card(pen, self.camera, blocks, title, lines, rim, tool)
