"""Playing events out on the table, one after another. The battle itself has already moved on."""

from collections import deque
from collections.abc import Iterable, Sequence

from pygame import Rect

from board.engine.battle import Battle
from board.engine.events import Clashed, Cue, Event, changed
from board.engine.state import State, Unit
from board.engine.visibility import LastSeen, as_mustered, as_seen, can_see, public_view, view_of
from board.review.remains import Remains, RemainsFinder
from board.table.sides import Side
from board.view.battle.card_placing import subjects_of
from board.view.battle.cards import draw_sum
from board.view.battle.dice_tray import draw_explained, draw_explained_aside, draw_tray
from board.view.battle.scene_sounds import sounds_of
from board.view.battle.scenes import Scene, scenes_of
from board.view.pen import Pen
from board.view.sound import Noise
from board.view.table.camera import Camera

USUAL_BACKLOG, FASTEST = 4, 5
"""With more rolls than this waiting the playback hurries, up to so many times its usual speed."""
SETTLING = 0.3
"""Seconds after its motion at which a roll is held."""


class ScenePlayer:
    """Animates a queue of scenes, and logs each one as it is shown."""

    def __init__(self) -> None:
        self._scenes: deque[Scene] = deque()
        self._seconds = 0.0
        self.log: list[Event] = []
        self._remains: Remains = ()
        """Without those of the present scene."""
        self._heard_until = -1.0
        self.pinned: Event | None = None
        """The latest sum, which stays on the table to be read until the players go on."""
        self._pinned_scene: Scene | None = None
        self._crowded_out: Event | None = None
        self.pace = 1.0
        self.pausing = False
        """Whether each roll is held, with its explanation, until `go_on`."""

    @property
    def still(self) -> State:
        """The table once every scene has been shown."""
        raise NotImplementedError

    @property
    def playing(self) -> bool:
        return bool(self._scenes)

    @property
    def has_dice_to_show(self) -> bool:
        """Whether some roll has yet to fall."""
        return any(
            scene.event.rolls and (number or self._seconds < scene.motion)
            for number, scene in enumerate(self._scenes)
        )

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self._scenes[0].event.cues if self._scenes else ()

    @property
    def state(self) -> State:
        """The table as it is shown now."""
        return self._scenes[0].state_at(self._seconds) if self._scenes else self.still

    def units(self) -> list[Unit]:
        return self._scenes[0].units_at(self._seconds) if self._scenes else list(self.still.units.values())

    @property
    def remains(self) -> Remains:
        """The dead and the scorches that lie on the table as it is shown now."""
        if self._scenes and self._seconds >= self._scenes[0].motion:
            return self._remains + self._scenes[0].remains
        return self._remains

    def take_sounds(self) -> list[Noise]:
        """The sounds that have fallen due since the last call. A scene that was skipped makes none."""
        if not self._scenes:
            return []
        since, self._heard_until = self._heard_until, self._seconds
        return [noise for at, noise in sorted(sounds_of(self._scenes[0])) if since < at <= self._seconds]

    def _holds(self, scene: Scene) -> bool:
        return self.pausing and bool(scene.event.rolls)

    @property
    def held(self) -> bool:
        """Whether it is paused on a roll, waiting for `go_on`."""
        scene = self._scenes[0] if self._scenes else None
        return scene is not None and self._holds(scene) and self._seconds >= scene.motion + SETTLING

    def unpin(self) -> None:
        self.pinned = None

    def _tell(self, scene: Scene) -> None:
        log_entries = scene.log_entries
        if log_entries and not (self.log and self.log[-1] is log_entries[-1]):
            self.log += log_entries
            if scene.event.working:
                self.pinned, self._pinned_scene = scene.event, scene
            elif any(isinstance(cue, Clashed) for cue in scene.event.cues):
                self.unpin()

    def _next(self) -> None:
        scene = self._scenes.popleft()
        self._tell(scene)
        self._remains += scene.remains
        self._seconds, self._heard_until = 0.0, -1.0

    def queue(self, scenes: Iterable[Scene]) -> None:
        self._scenes += scenes
        self.update(0)

    def skip(self) -> None:
        """Jumps to the end of the queue."""
        while self._scenes:
            self._next()

    def go_on(self) -> None:
        """Continues past the roll that is held, or else skips to the next that would be."""
        if self.held:
            self._next()
        else:
            while self._scenes and not self._holds(self._scenes[0]):
                self._next()
            self._seconds = self._scenes[0].motion + SETTLING if self._scenes else 0.0
        self.update(0)

    def update(self, seconds: float) -> None:
        waiting = 0 if self.pausing else sum(bool(scene.event.rolls) for scene in self._scenes)
        self._seconds += seconds * self.pace * min(FASTEST, max(1, waiting / USUAL_BACKLOG))
        while self._scenes:
            scene = self._scenes[0]
            if self._seconds >= scene.motion:
                self._tell(scene)
            if self._holds(scene):
                self._seconds = min(self._seconds, scene.motion + SETTLING)
            if self._seconds < scene.length:
                return
            self._next()
        self._seconds = 0.0

    def draw(self, pen: Pen, camera: Camera, covered: Rect | None = None) -> None:
        """Draws the pinned sum and the present scene. `covered` is a card that the dice keep clear of."""
        cards, self._crowded_out = [covered] if covered else [], None
        if self.pinned and self._pinned_scene:
            units = subjects_of(self._pinned_scene, camera)
            cards.append(draw_sum(pen, camera.view, self.pinned, self.unpin, units))
        if self._scenes:
            scene = self._scenes[0]
            scene.draw_cues(pen, camera, self._seconds)
            if self._seconds >= scene.motion and self._holds(scene):
                self._crowded_out = None if draw_explained(pen, camera, scene, cards) else scene.event
            elif self._seconds >= scene.motion and scene.event.rolls and not scene.event.working:
                draw_tray(pen, camera, scene, cards)

    def draw_aside(self, pen: Pen, panel: Rect) -> None:
        """Draws a held roll over the side panel, if `draw` found no room for it on the table."""
        if self._crowded_out:
            draw_explained_aside(pen, panel.inflate(-pen.px(8), -pen.px(100)), self._crowded_out)


class Playback(ScenePlayer):
    """Animates the events of a battle that is being played, as one side may see them."""

    def __init__(self, battle: Battle) -> None:
        super().__init__()
        self.battle = battle
        self.viewer: Side | None = None
        """The side as which the table is seen. With none, and once the battle is over, nothing is secret."""
        self.together = False
        """Whether both players are watching, so that neither side's secrets are shown."""
        self._still: tuple[State, State] | None = None
        self._last_seen: LastSeen
        self._remains_finder = RemainsFinder()
        self.skip()

    def watch_as(self, side: Side | None) -> None:
        self.viewer, self.together, self._still = side, False, None
        self.skip()

    def watch_together(self, before: State, events: Sequence[Event]) -> None:
        """Plays the latest events for both players. It lasts until `watch_as`."""
        self.together, self._still = True, None
        self.skip()
        latest = set(map(id, events))
        self.log = [event for event in self.log if id(event) not in latest]
        self._remains = self._remains_finder.after(list(self.battle.steps)[:-1], tuple(Side))
        self.add(before, events)

    def _kept_by(self, state: State) -> tuple[Side, ...]:
        if state.result or not self.viewer:
            return ()
        return tuple(Side) if self.together else (self.viewer.other,)

    def _known(self, state: State) -> State:
        if not self._kept_by(state):
            return state
        return public_view(state) if self.together else view_of(state, self.viewer)

    @property
    def counted(self) -> State:
        """The table for counting points, with what has gone out of sight as it was last seen."""
        return self.state if self.state.result else self._last_seen.added_to(self.state)

    @property
    def mustered(self) -> State:
        """The armies at full strength, as far as the viewer has seen them."""
        return as_mustered(self.battle.opening, self.battle.state, self._kept_by(self.battle.state))

    @property
    def still(self) -> State:
        if self._still is None or self._still[0] is not self.battle.state:
            self._still = self.battle.state, self._known(self.battle.state)
        return self._still[1]

    def add(self, state: State, events: Sequence[Event]) -> None:
        moments, known, kept_by = [], self._known(state), self._kept_by(state)
        self._last_seen = self._last_seen.after(events)
        for event in events:
            state = changed(state, event.changes)
            moments.append((as_seen(event, kept_by), known, known := self._known(state)))
        self.queue(scenes_of(moments))

    def skip(self) -> None:
        super().skip()
        kept_by = self._kept_by(self.battle.state)
        self.log = [event for event in self.battle.events if event.headline and can_see(event, kept_by)]
        self._remains = self._remains_finder.after(self.battle.steps, kept_by)
        # The players know each other's lists, so a unit that begins hidden counts as it was mustered.
        self._last_seen = LastSeen(self.battle.opening, kept_by).after(self.battle.events)
