"""Drawing what a lesson has worked out on the spot. Each exhibit takes the table's place."""

from pygame import Rect

from board.lessons.exhibits import DUELS, CloseUp, Duel, DuelsExhibit, Exhibit, FelledByArmor, ManyFights
from board.view import theme
from board.view.battle.dice import die
from board.view.lessons import close_up
from board.view.pen import Pen
from rules import words
from rules.figure.fight import NUMBERS

GROWING = 0.8
"""Seconds that bars take to reach their length."""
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
