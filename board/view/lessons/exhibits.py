"""Drawing what a lesson has worked out on the spot. Each exhibit takes the table's place."""

from pygame import Rect

from board.lessons.exhibits import (
    DUELS,
    CloseUp,
    Duel,
    DuelsExhibit,
    Exhibit,
    FelledByArmor,
    ManyFights,
    WorksheetExhibit,
)
from board.table.sides import Side
from board.view import theme
from board.view.battle.dice import die
from board.view.lessons import close_up
from board.view.pen import Pen
from board.view.table.portraits import portrait_of
from rules import words
from rules.figure.fight import NUMBERS

GROWING = 0.8
"""Seconds that bars take to reach their length."""
UNSHOWN = "base", "figure", "alignment"
"""The columns of a worksheet that teach nothing."""
BIG, PLAIN = theme.TextStyle(theme.BOLD, 30), theme.TextStyle(theme.REGULAR, 21)


def draw_exhibit(pen: Pen, area: Rect, exhibit: Exhibit, seconds: float) -> None:
    pen.surface.fill(theme.NIGHT, area)
    inner, grown = area.inflate(-pen.px(80), -pen.px(40)), min(1.0, seconds / GROWING)
    match exhibit:
        case CloseUp():
            close_up.draw_close_up(pen, area, exhibit, seconds)
        case DuelsExhibit(duels):
            title = f"{DUELS:,} duels of each pair, at equal points"
            pen.text(title, theme.TITLE, theme.BRASS, midtop=inner.midtop)
            step = min(pen.px(175), (inner.height - pen.px(40)) // len(duels))
            top = inner.centery + pen.px(20) - step * len(duels) // 2
            for row, duel in enumerate(duels):
                rect = Rect(0, top + row * step, pen.px(1100), step).move_to(centerx=inner.centerx)
                _draw_duel(pen, rect, duel, grown)
        case ManyFights(_, tallies):
            tallest = max(max(tally.felled) for tally in tallies)
            for cell, tally in zip(pen.columns(inner, len(tallies), gap=24), tallies, strict=True):
                _draw_tally(pen, cell, tally, tallest, grown)
        case WorksheetExhibit():
            _draw_worksheet(
                pen, inner.move_to(width=min(inner.width, pen.px(1300)), centerx=inner.centerx), exhibit
            )


def _draw_worksheet(pen: Pen, area: Rect, exhibit: WorksheetExhibit) -> None:
    """The block, and under it each number that it gives, with its rule and whose rule that is."""
    troop, sheet = exhibit
    card = area.move_to(height=pen.px(110))
    pen.box(card, theme.CARD, radius=10)
    portrait = portrait_of(pen, troop, Side.RED, pen.px(92))
    pen.surface.blit(portrait, portrait.get_rect(midleft=(card.x + pen.px(12), card.centery)))
    x = card.x + pen.px(124)
    pen.text(troop.stat_block, BIG, theme.CREAM, card.right - x - pen.px(16), midleft=(x, card.centery))
    columns = [
        column for column in sheet.reasons if column not in UNSHOWN and sheet.cells[column] not in ("", "0")
    ]
    step = min(pen.px(62), (area.bottom - card.bottom - pen.px(12)) // len(columns))
    for number, column in enumerate(columns):
        row = Rect(area.x, card.bottom + pen.px(12) + number * step, area.width, step)
        reasons, y = sheet.reasons[column], row.centery
        pen.text(column.replace("_", " ").capitalize(), PLAIN, theme.MUTED, midleft=(row.x + pen.px(12), y))
        pen.text(sheet.cells[column], BIG, theme.BRASS, pen.px(230), midleft=(x + pen.px(20), y))
        source = pen.text(reasons[0].source, PLAIN, theme.MUTED, midright=(row.right - pen.px(12), y))
        why, left = " ".join(reason.text for reason in reasons), x + pen.px(270)
        pen.text(why, PLAIN, theme.CREAM, source.x - left - pen.px(16), midleft=(left, y))
        pen.fill(Rect(row.bottomleft, (row.width, 1)), theme.RAISED)


def seconds_for(exhibit: Exhibit) -> float:
    """The length of an exhibit's animation."""
    return close_up.seconds_for(exhibit) if isinstance(exhibit, CloseUp) else GROWING


def _draw_duel(pen: Pen, rect: Rect, duel: Duel, grown: float) -> None:
    bar = Rect(0, 0, rect.width - pen.px(260), pen.px(54)).move_to(
        center=(rect.centerx, rect.centery + pen.px(18))
    )
    share = 0.5 + (duel.win_rate - 0.5) * grown
    pen.box(bar, theme.RAISED)
    pen.box(
        Rect(bar.topleft, (round(bar.width * share), bar.height)), theme.mix(theme.BRASS, theme.WOOD, 0.45)
    )
    pen.surface.fill(theme.CREAM, (bar.centerx - 1, bar.top - pen.px(6), 2, bar.height + pen.px(12)))
    pen.text("even", theme.SMALL, theme.MUTED, midbottom=(bar.centerx, bar.top - pen.px(6)))
    for troop, rate, edge, way, anchor in (
        (duel.first, share, bar.left, 1, "midleft"),
        (duel.second, 1 - share, bar.right, -1, "midright"),
    ):
        icon = theme.icon(troop.icon, pen.px(96), theme.CREAM)
        pen.surface.blit(icon, icon.get_rect(center=(edge - way * pen.px(72), rect.centery)))
        pen.text(troop.name, BIG, theme.CREAM, None, **{anchor: (edge, bar.top - pen.px(24))})
        pen.text(
            words.percent(rate), BIG, theme.CREAM, None, **{anchor: (edge + way * pen.px(14), bar.centery)}
        )


def _draw_tally(pen: Pen, card: Rect, tally: FelledByArmor, tallest: float, grown: float) -> None:
    pen.box(card, theme.CARD, radius=10)
    area = card.inflate(-pen.px(44), -pen.px(28))
    pen.text(
        tally.armor.name.capitalize(), theme.TextStyle(theme.CAPITALS, 28), theme.BRASS, topleft=area.topleft
    )
    pen.text("Men felled in one turn", PLAIN, theme.MUTED, topleft=(area.x, area.y + pen.px(40)))
    chart = Rect(area.x, area.y + pen.px(96), area.width, max(1, area.height - pen.px(320)))
    for men, (cell, share) in enumerate(zip(pen.columns(chart, NUMBERS.men + 1), tally.felled, strict=True)):
        height = round(chart.height * share / tallest * grown)
        pen.box(Rect(cell.x, chart.bottom - height, cell.width, height), theme.BRASS, radius=3)
        pen.text(f"{men}", PLAIN, midtop=cell.midbottom)
        if share >= 0.005:
            pen.text(
                f"{share:.0%}", theme.SMALL, theme.MUTED, midbottom=(cell.centerx, chart.bottom - height)
            )
    y = chart.bottom + pen.px(44)
    for label, share, colour in (
        (f"Man by man, d20 on {tally.armor.need}+", tally.share, theme.BRASS),
        (f"One d6, on {tally.armor.score}+", tally.die, theme.CREAM),
    ):
        pen.text(label, PLAIN, midleft=(area.x, y + pen.px(14)))
        pen.text(words.percent(share), BIG, colour, midright=(area.right, y + pen.px(14)))
        bar = Rect(area.x, y + pen.px(34), area.width, pen.px(18))
        pen.box(bar, theme.PANEL, radius=4)
        pen.box(Rect(bar.topleft, (round(bar.width * share * grown), bar.height)), colour, radius=4)
        y += pen.px(66)
    for cell, face in zip(
        pen.columns(Rect(area.x, y, area.width, pen.px(40)), 6), range(6, 0, -1), strict=True
    ):
        picture = die(face, 6, cell.height, face >= tally.armor.score)
        pen.surface.blit(picture, picture.get_rect(center=cell.center))
