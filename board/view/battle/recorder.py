"""The Record button: it notes the camera and the arrows at each order, and makes a lesson of them."""

from board.engine.battle import Battle, HistoryEntry
from board.lessons.recording import Retake, StepView, recorded_lesson, recorded_steps, with_steps
from board.table.errors import BadInput
from board.table.geometry import Point
from board.view import routes
from board.view.app import App
from board.view.battle.bars import ToolButton
from board.view.battle.presenter import Presenter
from board.view.dialogs.lesson_secrets import after_warning_of_secrets
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, show_message

LOOK_MARGIN = 3.5
"""Inches that a lesson shows round what a step looks at."""
MOST_MARKS, MOST_POINTS = 100, 1_000


class Recorder:
    """`back` returns to the battle. With a `retake`, it is recording from the start."""

    def __init__(
        self, app: App, battle: Battle, presenter: Presenter, back: Callback, retake: Retake | None = None
    ) -> None:
        self._app, self._battle, self._presenter = app, battle, presenter
        self._back, self._retake = back, retake
        self._first: int | None = len(battle.history) if retake else None
        """Where in the history the recording begins."""
        self._views: dict[int, tuple[HistoryEntry, StepView]] = {}
        self._marks: list[list[Point]] = []
        """Those drawn since the last order, even if they have been rubbed out."""

    @property
    def tool(self) -> ToolButton:
        if self._first is None:
            return ToolButton("Record", self._start, "Makes a lesson of the orders that follow")
        return ToolButton("Stop", self._stop, "Ends the recording, and opens its steps", on=True)

    def leave(self, action: Callback) -> None:
        """Calls `action`, which leaves the battle, first asking if that would drop a recording."""
        if self._first is None or self._first >= len(self._battle.history):
            action()
            return
        choices: dict[str, Callback | None] = {
            "Make the lesson": self._stop,
            "Discard it": action,
            "Cancel": None,
        }
        text = "The orders that you have recorded are not yet a lesson."
        self._app.show(ChoiceDialog(self._app, "Keep the recording?", text, choices))

    def _start(self) -> None:
        self._first, self._views, self._marks = len(self._battle.history), {}, []

    def watch(self) -> None:
        """Notes what is on show for each new order. An order that is undone is forgotten."""
        history = self._battle.history
        if self._first is None:
            return
        self._first = min(self._first, len(history))
        self._marks += [mark for mark in self._presenter.marks if not any(mark is old for old in self._marks)]
        for index in range(self._first, len(history)):
            if index not in self._views or self._views[index][0] is not history[index]:
                self._views[index] = history[index], self._view()
                self._marks, self._presenter.marks = [], []

    def _view(self) -> StepView:
        camera = self._presenter.camera
        marks = tuple(tuple(map(self._on_table, mark[:MOST_POINTS])) for mark in self._marks[-MOST_MARKS:])
        if camera.zoom <= 1:
            return StepView((), marks)
        inset = min(2 * LOOK_MARGIN * camera.inch, min(camera.view.size) - 2)
        seen = camera.view.inflate(-inset, -inset)
        return StepView(
            tuple(self._on_table(camera.point(at)) for at in (seen.topleft, seen.bottomright)), marks
        )

    def _on_table(self, point: Point) -> Point:
        x, y = (
            round(max(0.0, min(at, most)), 2)
            for at, most in zip(point, self._presenter.camera.size, strict=True)
        )
        return x, y

    def _stop(self) -> None:
        after_warning_of_secrets(self._app, self._battle, self._finish)

    def _finish(self) -> None:
        self.watch()
        battle, retake, first, last = self._battle, self._retake, self._first, len(self._battle.history)
        assert first is not None
        views = {index: view for index, (_, view) in self._views.items()} | {last: self._view()}
        self._first = None
        try:
            if retake is None:
                route = routes.ToLessonEditor(recorded_lesson(battle, first, last, views), back=self._back)
            else:
                route = self._retaken(retake, first, views)
        except BadInput as error:
            show_message(self._app, "No lesson was made", str(error))
            return
        self._app.go(route)

    def _retaken(self, retake: Retake, first: int, views: dict[int, StepView]) -> routes.ToLessonEditor:
        """The step stays as it was if nothing was played, or if play was taken back to before it."""
        steps = recorded_steps(self._battle, first, len(self._battle.history), views)
        usable = steps and first == retake.orders_before
        lesson = with_steps(retake.lesson, retake.step, 1, steps) if usable else retake.lesson
        return routes.ToLessonEditor(lesson, retake.file, retake.step)
