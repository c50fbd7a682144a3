"""Following a lesson's script, in place of free play."""

from board.engine.battle import HUMAN, Battle, HistoryEntry
from board.engine.orders import Begin, Order, Refusal
from board.files.saves import Game
from board.lessons.judging import fault_in
from board.lessons.script import PlayedStep, Script, Task
from board.table.sides import Side
from board.view.battle.controller import BattleController
from board.view.battle.playback import Playback


class Tutor(BattleController):
    """A battle controller that takes a learner's order only if it is the one that the lesson asks for."""

    def __init__(self, script: Script, learning: bool) -> None:
        super().__init__(Game(script.battle_at(0), dict.fromkeys(Side, HUMAN)), ())
        self.script = script
        self.learning = learning
        """Whether the learner gives the orders that a step asks for."""
        self.step = 0
        self.task: Task | None = None
        """What the lesson is waiting for."""
        self.remark = ""
        """What was wrong with the learner's last try."""
        self.shown = -1
        """How many of the lesson's events have been passed to the playback."""
        self.open(0)

    @property
    def played(self) -> PlayedStep:
        return self.script.played_steps[self.step]

    def open(self, step: int) -> None:
        """Plays a step from its start, as far as its task if the learner is to do that."""
        self.step, self.remark, played = step, "", self.script.played_steps[step]
        if self.shown != played.start:
            history = list(self.script.entries(0, played.start)) or [HistoryEntry(Begin(), ())]
            self.battle, self.shown = Battle(self.script.opening, history), played.start
            self.playback = Playback(self.battle)
        self.playback.skip()
        self.playback.unpin()
        self.log_start, self.moments = len(self.playback.log), list(self.script.moments(played))
        self.task = played.task if self.learning else None
        self._advance(self.task.at if self.task else played.end)

    def _advance(self, events: int) -> None:
        before, entries = self.battle.state, list(self.script.entries(self.shown, events))
        self.battle.replay(entries)
        self.playback.add(before, [event for entry in entries for event in entry.events])
        self.shown = events

    def demonstrate(self) -> None:
        """Carries out the task as the script has it."""
        self.task, self.remark = None, ""
        self._advance(self.played.end)

    def say(self, text: str) -> None:
        self.remark = text

    def give(self, order: Order, human: bool = True, why: str = "") -> bool:
        """An order that is near enough is made exactly as scripted, so that the captions stay true."""
        if self.task is None:
            self.say("The lesson makes the moves just now. Press Take over to play freely from here.")
            return False
        try:
            fault = fault_in(self.battle.state, order, self.task.directed)
        except Refusal as refusal:
            fault = str(refusal)
        if fault:
            self.say(fault)
            return False
        self.demonstrate()
        return True

    def update(self, seconds: float) -> bool:
        was_playing = self.playback.playing
        self.playback.update(seconds)
        return was_playing
