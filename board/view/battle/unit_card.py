"""The card that describes a unit, and the one that holds its place."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pygame import Rect

from board.engine.display import Card, Stat, Term
from board.engine.state import State, Unit
from board.view import theme
from board.view.pen import Pen
from board.view.table.portraits import portrait_of

PAD = 12
EVEN_STATS = 4
TERMS_TOP = 110
"""Where the terms begin, below the name and the numbers."""
LEAST_LINES = 2
"""The lines that are kept for terms, so that the log seldom jumps as the pointer passes over units."""


def draw_unit_card(pen: Pen, area: Rect, state: State, unit: Unit, card: Card) -> int:
    """Draws a unit's name, numbers, present state and abilities. Returns the y below the card."""
    pad, troop = pen.px(PAD), state.troop(unit)
    inner = Rect(area.x + pad, area.y + pen.px(TERMS_TOP), area.width - 2 * pad, 0)
    columns = _term_columns(card._replace(traits=(*card.traits, *_named_men(unit))))
    cells = pen.columns(inner, len(columns), gap=10)
    height = max(
        sum(pen.height_of(_capitalised(term.text), theme.SMALL, cell.width) for term, _ in column)
        for cell, column in zip(cells, columns, strict=True)
    )
    rect = Rect(area.topleft, (area.width, _height(pen, height)))
    pen.box(rect, theme.CARD)
    pen.surface.blit(
        portrait_of(pen, troop, unit.side, pen.px(50)), (rect.x + pad - pen.px(2), rect.y + pen.px(7))
    )
    x = rect.x + pen.px(68)
    pen.text(unit.name, theme.TITLE, width=rect.right - x - pad, midleft=(x, rect.y + pen.px(21)))
    kind = troop.unit_name if troop.family else troop.name
    named = unit.name.startswith((kind, troop.noun.one))
    status = card.status if named else f"{kind}  ·  {card.status}"
    pen.text(status, theme.SMALL, theme.MUTED, rect.right - x - pad, midleft=(x, rect.y + pen.px(45)))
    heading = Rect(rect.topleft, (rect.width, pen.px(58)))
    pen.hotspot(heading, "The card", None, f"{kind}: {troop.price(unit.figures):g} points.")
    _draw_stats(pen, Rect(inner.x, heading.bottom + pen.px(2), inner.width, pen.px(44)), card.stats)
    pen.fill(Rect(inner.x, inner.y - pen.px(4), inner.width, 1), theme.RAISED)
    for cell, column in zip(cells, columns, strict=True):
        y = cell.y
        for term, colour in column:
            below = pen.paragraph(_capitalised(term.text), cell.x, y, cell.width, theme.SMALL, colour)
            pen.hotspot(Rect(cell.x, y, cell.width, below - y), term.text, None, term.tip)
            y = below
    return rect.bottom


def _named_men(unit: Unit) -> list[Term]:
    """One term for them all, so that they don't crowd the card."""
    men = [man for man in unit.muster_roll.characters if man.name != unit.name]
    if not men:
        return []
    text = f"with {men[0].name}" if len(men) == 1 else f"with {men[0].name} +{len(men) - 1}"
    return [Term(text, f"{'; '.join(map(str, men))}. Named men change none of the unit's numbers.")]


def _height(pen: Pen, terms: int) -> int:
    return pen.px(TERMS_TOP + 6) + max(terms, LEAST_LINES * pen.line_height(theme.SMALL))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _term_columns(card: Card) -> list[list[tuple[Term, theme.Colour]]]:
    """The present state on the left, and abilities on the right. A long list runs over into the other."""
    notes = [(term, theme.BRASS) for term in card.notes]
    traits = [(term, theme.CREAM) for term in card.traits]
    if notes and abs(len(notes) - len(traits)) <= 2:
        return [notes, traits]
    terms = notes + traits
    half = (len(terms) + 1) // 2
    return [terms[:half], terms[half:]]


def _draw_stats(pen: Pen, row: Rect, stats: Sequence[Stat]) -> None:
    """In even columns, or on a crowded card in columns as wide as their labels need."""
    if len(stats) <= EVEN_STATS:
        cells = pen.columns(row, max(1, len(stats)))
    else:
        widths = [pen.width_of(stat.label, theme.SMALL) + pen.px(PAD) for stat in stats]
        edges = [row.x + row.width * edge // sum(widths) for edge in accumulate(widths, initial=0)]
        cells = [Rect(left, row.y, right - left, row.height) for left, right in pairwise(edges)]
    for cell, stat in zip(cells, stats, strict=False):
        pen.hotspot(cell, f"{stat.label} {stat.value}", None, stat.tip)
        pen.text(stat.label, theme.SMALL, theme.MUTED, cell.width, topleft=cell.topleft)
        pen.text(stat.value, theme.LARGE, width=cell.width, topleft=(cell.x, cell.y + pen.px(16)))


def draw_empty_card(pen: Pen, area: Rect, state: State) -> int:
    """Names the battle and its armies where a unit's card would be. Returns the y below."""
    rect = Rect(area.topleft, (area.width, _height(pen, 0)))
    pen.box(rect, theme.CARD)
    x, inner, setup = rect.x + pen.px(PAD), rect.width - 2 * pen.px(PAD), state.setup
    pen.text(setup.title, theme.TITLE, width=inner, midleft=(x, rect.y + pen.px(21)))
    for row, (side, army) in enumerate(setup.armies.items()):
        at = x, rect.y + pen.px(46 + 24 * row)
        pen.text(f"{side.label}: {army}", colour=theme.MUTED, width=inner, topleft=at)
    hint = "Point at a unit to read its card, and at any term on the card to learn what it means."
    pen.paragraph(hint, x, rect.y + pen.px(TERMS_TOP), inner, theme.SMALL, theme.BRASS)
    return rect.bottom
