"""A saved joust or tournament: its knights, and every course that they have chosen."""

import random
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from board.files.forms import plainly
from board.files.kinds import JOUST_MARK, FileKind, expecting
from board.files.names import tidy_name
from board.files.save_checks import damaged
from board.files.text import read_text
from board.table.errors import BadInput, blaming
from rules.joust.ride import AIMS, SEATS, Course, Joust, why_illegal
from rules.joust.tournament import Form, Tournament

FORMAT = 1
MOST_KNIGHTS = 8


class Entrant(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=100)]
    computer: bool


class JoustGame(NamedTuple):
    """A tournament as far as it has gone."""

    tournament: Tournament
    entrants: tuple[Entrant, ...]
    joust: Joust = Joust()
    """The one that is being ridden. It stays here when it is over, until it is recorded."""
    sealed: Course | None = None
    """What the first knight has chosen for the next ride."""

    @property
    def title(self) -> str:
        return self.tournament.form.value

    @property
    def courses(self) -> list[Course]:
        jousts = *(meeting.joust for meeting in self.tournament.meetings), self.joust
        ridden = [course for joust in jousts for ride in joust.rides for course in ride.courses]
        return [*ridden, self.sealed] if self.sealed else ridden

    @property
    def choosing(self) -> int:
        """Which of the pair chooses next."""
        return int(self.sealed is not None)

    def luck(self) -> random.Random:
        """For the next choice. It is the same after a load as without one."""
        return random.Random(f"joust {self.tournament.seed} {len(self.courses)}")

    def after(self, course: Course) -> "JoustGame":
        if self.sealed is None:
            return self._replace(sealed=course)
        return self._replace(joust=self.joust.after(self.sealed, course), sealed=None)

    def recorded(self) -> "JoustGame":
        """With a joust that is over entered in the standings."""
        if not self.joust.over:
            return self
        return self._replace(tournament=self.tournament.after(self.joust), joust=Joust())


class _JoustLabel(Struct):
    format: int


class _JoustSave(Struct):
    kind: str
    format: int
    form: Form
    seed: int
    injured_retire: bool
    knights: Annotated[tuple[Entrant, ...], Meta(min_length=2, max_length=MOST_KNIGHTS)]
    courses: list[Course]
    about: str = ""


def encode_joust(game: JoustGame) -> bytes:
    tournament, pair = game.tournament, game.recorded().tournament.next_pair
    stage = " against ".join(game.entrants[knight].name for knight in pair) if pair else "finished"
    rules = tournament.form, tournament.seed, tournament.injured_retire
    return msgspec.json.encode(
        _JoustSave(JOUST_MARK, FORMAT, *rules, game.entrants, game.courses, f"{game.title}, {stage}")
    )


def read_joust(path: Path) -> JoustGame:
    with expecting(path, FileKind.JOUST):
        text = read_text(path)
        with blaming(path):
            try:
                if (number := msgspec.json.decode(text, type=_JoustLabel).format) > FORMAT:
                    raise BadInput(f"this joust is in format {number}, from a newer release of Sand Table.")
                return _ridden(msgspec.json.decode(text, type=_JoustSave))
            except (msgspec.DecodeError, RecursionError) as error:
                raise damaged(plainly(str(error)).removesuffix(".")) from None


def _ridden(save: _JoustSave) -> JoustGame:
    if save.form is Form.SINGLE and len(save.knights) > 2:
        raise damaged("a single joust has two knights")
    entrants = tuple(
        Entrant(tidy_name(knight.name) or "A knight", knight.computer) for knight in save.knights
    )
    game = JoustGame(Tournament(save.form, len(entrants), save.seed, save.injured_retire), entrants)
    for course in save.courses:
        game = game.recorded()
        if game.tournament.next_pair is None:
            raise damaged("it goes on after its last joust")
        known = course.aim in AIMS and course.seat in SEATS
        if not known or why_illegal(course, game.joust.shaken(game.choosing)):
            raise damaged("a knight takes an aim or a seat that is not allowed")
        game = game.after(course)
    return game
