"""How a tournament stands: the table of a round robin, or the rounds of a knockout."""

from collections.abc import Sequence

from pygame import Rect

from board.view import theme
from board.view.joust.heraldry import Knight, draw_shield
from board.view.pen import Pen
from rules.joust.tournament import Form, Tie, Tournament

COLUMNS = "Points", "Men felled", "Won", "Jousts"


def draw_standings(pen: Pen, area: Rect, tournament: Tournament, knights: Sequence[Knight]) -> None:
    pen.box(area, theme.PANEL, radius=10)
    inner = area.inflate(-pen.px(48), -pen.px(36))
    if tournament.form is Form.KNOCKOUT:
        _draw_rounds(pen, inner, tournament, knights)
    else:
        _draw_table(pen, inner.inflate(-max(0, inner.width - pen.px(1000)), 0), tournament, knights)


def _draw_knight(pen: Pen, row: Rect, knight: Knight, note: str, lit: bool) -> None:
    draw_shield(pen, knight.arms, Rect(row.x + pen.px(10), row.centery - pen.px(15), pen.px(26), 0))
    noted = pen.text(note, theme.SMALL, theme.BRASS, midright=(row.right - pen.px(10), row.centery))
    x = row.x + pen.px(48)
    pen.text(
        knight.name,
        theme.LARGE,
        theme.CREAM if lit else theme.FAINT,
        max(1, noted.x - x),
        midleft=(x, row.centery),
    )


def _draw_table(pen: Pen, area: Rect, tournament: Tournament, knights: Sequence[Knight]) -> None:
    step = min(pen.px(62), (area.height - pen.px(34)) // len(knights))
    numbers = pen.columns(Rect(area.right - pen.px(440), area.y, pen.px(440), pen.px(30)), len(COLUMNS))
    for cell, heading in zip(numbers, COLUMNS, strict=True):
        pen.text(heading, theme.HEADING, theme.MUTED, cell.width, center=cell.center)
    for place, standing in enumerate(tournament.standings()):
        row = Rect(area.x, area.y + pen.px(34) + place * step, area.width, step - pen.px(6))
        pen.box(row, theme.CARD)
        retired = standing.knight in tournament.retired
        _draw_knight(
            pen,
            row.move_to(width=numbers[0].x - row.x),
            knights[standing.knight],
            "retired hurt" if retired else "",
            not retired,
        )
        for cell, number in zip(numbers, standing[1:], strict=True):
            pen.text(f"{number}".replace("-", "−"), theme.LARGE, center=(cell.centerx, row.centery))


def _draw_rounds(pen: Pen, area: Rect, tournament: Tournament, knights: Sequence[Knight]) -> None:
    rounds, planned = tournament.rounds(), (len(knights) - 1).bit_length()
    through = [tie.winner for tie in rounds[-1] if tie.winner is not None]
    ahead = [Tie(tuple(through[at : at + 2]), None, waiting=True) for at in range(0, len(through), 2)]
    rounds = [*rounds, ahead]
    for number, column in enumerate(pen.columns(area, planned, gap=30)):
        title = {1: "Final", 2: "Semi-finals"}.get(planned - number, "First round")
        pen.text(title, theme.HEADING, theme.MUTED, midtop=column.midtop)
        ties = rounds[number] if number < len(rounds) else []
        if not ties:
            pen.box(column.inflate(0, -pen.px(80)), theme.mix(theme.PANEL, theme.CARD, 0.3))
        step = (column.height - pen.px(30)) // max(1, len(ties))
        for place, tie in enumerate(ties):
            height = min(pen.px(48), (step - pen.px(10)) // 2)
            box = Rect(column.x, 0, column.width, height * len(tie.knights))
            box.centery = column.y + pen.px(30) + step * place + step // 2
            pen.box(box, theme.CARD, rim=theme.BRASS if tie.knights == tournament.next_pair else None)
            for row, knight in enumerate(tie.knights):
                cell = Rect(box.x, box.y + row * height, box.width, height)
                _draw_knight(
                    pen,
                    cell,
                    knights[knight],
                    _note(tournament, tie, knight),
                    tie.waiting or tie.winner == knight,
                )


def _note(tournament: Tournament, tie: Tie, knight: int) -> str:
    if len(tie.knights) == 1:
        return "" if tie.waiting else "bye"
    scores = [
        f"{meeting.joust.points(meeting.pair.index(knight))}"
        for meeting in tournament.meetings
        if meeting.pair == tie.knights
    ]
    fate = []
    if tie.tossed and tie.winner == knight:
        fate.append("won the toss")
    if knight in tournament.retired and not tie.waiting and tie.winner != knight:
        fate.append("hurt")
    return ", ".join(scores + fate).replace("-", "−")
