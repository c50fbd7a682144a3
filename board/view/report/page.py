"""The battle report: one HTML page that needs no other file."""

import base64
import io
from importlib.resources import files
from typing import NamedTuple

import jinja2
from pygame import Surface

from board.armies.roster import troop_name
from board.engine.events import Event
from board.engine.games import referee_of
from board.review import summary
from board.review.campaign_losses import USUAL_FATES, after_the_battle
from board.review.luck import Luck, luck_of, throws_in
from board.review.record import BattleRecord, RecordedTurn, Viewer
from board.review.remains import Remains
from board.review.summary import Remark
from board.review.unit_results import UnitResult, unit_results
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.picture import as_png
from board.view.report import marks
from board.view.report.chart import strength_chart
from board.view.report.job import Job
from board.view.report.stage import PictureStage, ground_covered, height_for
from board.view.table.portraits import portrait_of
from rules import words

WIDTH = 1100
MOST_PICTURES = 40
"""A longer battle has pictures of its bloodiest turns."""


class ArmyReport(NamedTuple):
    """One side's part of the report."""

    side: Side
    name: str
    rows: list[tuple[str, str, UnitResult]]
    """Each with its icon and its type."""
    points: float
    standing: float
    hits: Luck
    tests: Luck


class Chapter(NamedTuple):
    """One turn's part of the report."""

    number: int
    picture: str
    toll: str
    deeds: list[Remark]
    log: list[Event]


def inline(kind: str, contents: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(contents).decode('ascii')}"


def _kind(row: UnitResult) -> str:
    return troop_name(row.troop, row.figures).split(": ")[-1] if row.points else "Summoned"


def _army(record: BattleRecord, side: Side) -> ArmyReport:
    points = record.strength(side)
    rows = [
        (
            inline("image/png", as_png(portrait_of(Pen(Surface((1, 1)), 1), row.troop, side, 52))),
            _kind(row),
            row,
        )
        for row in unit_results(record, side)
    ]
    throws = [throw for moment in record.moments for throw in throws_in(moment) if throw.side is side]
    hits, tests = (luck_of(throw for throw in throws if throw.attack is attack) for attack in (True, False))
    return ArmyReport(side, record.end.setup.armies[side], rows, points[0], points[-1], hits, tests)


def _picture(stage: PictureStage, turn: RecordedTurn, remains: Remains) -> str:
    """The table as the turn left it. The opening is shown whole."""
    units = list(turn.end.units.values())
    if turn.number:
        stage.frame(ground_covered((moment.after for moment in turn.moments), turn.end))
    stage.draw_ground(turn.end, remains)
    marks.draw_marches(stage.pen, stage.camera, turn.moments)
    stage.draw_troops(turn.end, units)
    marks.draw_blows(stage.pen, stage.camera, turn.moments)
    stage.draw_names(turn.end, units)
    file = io.BytesIO()
    stage.photograph(trimmed=True).save(file, "jpeg", quality=80, optimize=True, subsampling=0)
    return inline("image/jpeg", file.getvalue())


def _pictured(turns: list[RecordedTurn]) -> set[int]:
    def blood(turn: RecordedTurn) -> int:
        return sum(moment.fallen(side) for moment in turn.moments for side in Side)

    bloodiest = sorted(turns[1:-1], key=blood, reverse=True)[: MOST_PICTURES - 2]
    return {turn.number for turn in (turns[0], *bloodiest, turns[-1])}


def report(record: BattleRecord) -> Job:
    end, chapters = record.end, []
    terrain, referee = end.setup.terrain, referee_of(end)
    stage = PictureStage(end, (WIDTH, height_for((0, 0, terrain.width, terrain.height), WIDTH)), 0.95)
    pictured = _pictured(record.turns)
    remains: Remains = ()
    for done, turn in enumerate(record.turns):
        yield done / (len(record.turns) + 2)
        log = [
            moment.event
            for moment in turn.moments
            if moment.event.headline and moment.event.headline != f"Turn {turn.number}"
        ]
        remains += tuple(found for moment in turn.moments for found in moment.remains)
        picture = _picture(stage, turn, remains) if turn.number in pictured else ""
        chapters.append(
            Chapter(turn.number, picture, summary.losses_in(turn), summary.key_events_of(turn), log)
        )
    yield len(record.turns) / (len(record.turns) + 2)
    return render_page(
        "page.html",
        setup=end.setup,
        rules=referee.title,
        result=end.result,
        turn=end.clock.turn,
        partial=record.has_secrets and record.viewer is not Viewer.REFEREE,
        viewer=record.viewer,
        armies=[_army(record, side) for side in Side],
        losses=after_the_battle(record),
        fates=USUAL_FATES,
        highlights=summary.highlights(record),
        chart=inline("image/svg+xml", strength_chart(record)),
        chapters=chapters,
    )


def render_page(template: str, **values: object) -> bytes:
    """Fills one of the bundled pages, with its fonts inside it. Every value is escaped."""
    faces = {"regular": theme.REGULAR, "bold": theme.BOLD, "capitals": theme.CAPITALS}
    fonts = {name: inline("font/woff", theme.font_path(file).read_bytes()) for name, file in faces.items()}
    pages = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    pages.filters["percent"] = words.percent
    page = pages.from_string(files("assets").joinpath("report", template).read_text(encoding="utf-8"))
    return page.render(fonts=fonts, **values).encode("utf-8")
