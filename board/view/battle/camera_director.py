"""Pointing the camera at whatever the referee is leading the players through, and back again."""

from board.engine.display import Focus
from board.engine.events import Clashed
from board.engine.state import State
from board.table.geometry import Point
from board.view.battle.camera_controls import CameraControls, Framing
from board.view.battle.gestures import Gestures
from board.view.battle.playback import Playback

MARGIN = 9.0
"""Inches shown round a melee, so that those who give way are seen to go."""


def next_elsewhere(ready: list[str], focus: Focus) -> list[str]:
    """The next ready unit outside the melee in focus, as a list of one or none."""
    first = next((at for at, name in enumerate(ready) if name in focus.units), 0)
    return [name for name in ready[first:] + ready[:first] if name not in focus.units][:1]


class CameraDirector:
    """Moves the camera to each melee as it is fought, and back afterwards."""

    def __init__(self, gestures: Gestures, camera_controls: CameraControls) -> None:
        self.gestures, self.camera, self.camera_controls = gestures, gestures.camera, camera_controls
        self._subject: object = None
        self._players_framing: Framing | None = None

    def _lead(self, state: State, focus: Focus | None) -> None:
        """Frames the melee in focus when it changes, or returns to the players' own view."""
        if focus and focus.units != self._subject and not state.asking:
            self._subject = focus.units
            self._frame([corner for name in focus.units for corner in state.units[name].block.corners])
        elif not focus and self._players_framing:
            self.camera_controls.go(self._players_framing)
            self._subject = self._players_framing = None

    def _follow(self, playback: Playback) -> None:
        """Goes from one melee to the next, when several are fought by one order."""
        clash = next((cue for cue in playback.cues if isinstance(cue, Clashed)), None)
        if clash and clash.points and self._players_framing and not self.camera_controls.goal:
            inner = self.camera.view.scale_by(0.7)
            if clash is not self._subject and not inner.collidepoint(self.camera.pixel(clash.points[0])):
                self._subject = clash
                self._frame(list(clash.points))

    def _frame(self, points: list[Point]) -> None:
        self._players_framing = (
            self._players_framing or self.camera_controls.goal or (self.camera.centre, self.camera.zoom)
        )
        self.camera_controls.go(self.camera_controls.framing_of(points, MARGIN))

    def update(self, seconds: float) -> bool:
        """Returns True while the camera is on its way."""
        controller = self.gestures.controller
        if controller.playback.playing:
            self._follow(controller.playback)
        elif self.camera.view.width > 1:  # once the window has been laid out
            self._lead(controller.view, self.gestures.focus)
        return self.camera_controls.glide(seconds)
