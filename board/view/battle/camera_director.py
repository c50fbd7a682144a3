"""Pointing the camera at whatever the referee is leading the players through, and back again."""

from board.engine.display import Focus
from board.engine.events import Clashed
from board.engine.state import State
from board.table.geometry import Point
from board.view.battle.camera_controls import CameraControls, Shot
from board.view.battle.gestures import Gestures
from board.view.battle.playback import Playback

MARGIN = 9.0
"""Inches shown round a melee, so that those who give way are seen to go."""


def next_elsewhere(ready: list[str], focus: Focus) -> list[str]:
    """The next unit, if there is one, whose business is not the one in hand."""
    first = next((at for at, name in enumerate(ready) if name in focus.units), 0)
    return [name for name in ready[first:] + ready[:first] if name not in focus.units][:1]


class CameraDirector:
    def __init__(self, hand: Gestures, steering: CameraControls) -> None:
        self.hand, self.camera, self.steering = hand, hand.camera, steering
        self._subject: object = None
        self._players_own: Shot | None = None

    def _lead(self, state: State, focus: Focus | None) -> None:
        """While nothing is being shown. The players may look elsewhere until the subject changes."""
        if focus and focus.units != self._subject and not state.asking:
            self._subject = focus.units
            self._frame([corner for name in focus.units for corner in state.units[name].block.corners])
        elif not focus and self._players_own:
            self.steering.go(self._players_own)
            self._subject = self._players_own = None

    def _follow(self, show: Playback) -> None:
        """Goes from one melee to the next, when several are fought by one order."""
        clash = next((cue for cue in show.cues if isinstance(cue, Clashed)), None)
        if clash and clash.points and self._players_own and not self.steering.goal:
            inner = self.camera.view.scale_by(0.7)
            if clash is not self._subject and not inner.collidepoint(self.camera.pixel(clash.points[0])):
                self._subject = clash
                self._frame(list(clash.points))

    def _frame(self, points: list[Point]) -> None:
        self._players_own = self._players_own or self.steering.goal or (self.camera.centre, self.camera.zoom)
        self.steering.go(self.steering.shot_of(points, MARGIN))

    def update(self, seconds: float) -> bool:
        """Returns True while the camera is on its way."""
        controller = self.hand.controller
        if controller.show.playing:
            self._follow(controller.show)
        elif self.camera.view.width > 1:  # once the window has been laid out
            self._lead(controller.view, self.hand.focus)
        return self.steering.glide(seconds)
