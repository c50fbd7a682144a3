"""The menu that a click on an enemy opens, of whatever could hurt it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from board.engine.attack_options import AttackOption
from board.engine.orders import Attack
from board.engine.state import Unit
from board.view import theme
from board.view.battle.previews import Previews
from board.view.pen import ButtonStyle, Pen
from board.view.table.camera import Camera
from rules import words

WIDTH, PAD, ROW = 340, 10, 35
MOST_ROWS = 8


class AttackMenu(NamedTuple):
    """The ways to hurt one enemy in one position."""

    enemy: Unit
    rows: dict[str, AttackOption]
    """By their labels."""
    note: str
    """Why the chosen unit is not among them."""


def menu_for(previews: Previews, chosen: Unit | None, enemy: Unit) -> AttackMenu | None:
    """The chosen unit's options, or if it has none those of its side.

    None where a click needs no menu: nothing can hurt the enemy, or only the chosen unit's ordinary attack.
    """
    view, note = previews.view, ""
    if not previews.phase.attacks or previews.phase.focus(view):
        return None
    if chosen and (own := previews.attack_options(chosen.id, enemy.id)):
        if not any(option.power for option in own):
            return None
        own = sorted(own, key=partial(_rank, enemy))
        return AttackMenu(enemy, {_with_odds(option.label, option, enemy): option for option in own}, note)
    if chosen:
        note = previews.why_not(Attack(chosen.id, enemy.id)) or ""
    options = [option for name in previews.ready for option in previews.attack_options(name, enemy.id)]
    options.sort(key=partial(_rank, enemy))
    rows = {
        _with_odds(f"{view.units[option.order.unit].name}: {_deed(option, enemy)}", option, enemy): option
        for option in options[:MOST_ROWS]
    }
    return AttackMenu(enemy, rows, note) if rows else None


def _deed(option: AttackOption, enemy: Unit) -> str:
    """Its label, without the enemy's name at the end."""
    return option.label.removesuffix(f" {enemy.name}").removesuffix(" at").removesuffix(" against")


def _harm(option: AttackOption, enemy: Unit) -> float:
    """The figures that the enemy would lose, on average."""
    loss_odds = option.forecast.loss_odds if option.forecast else []
    return sum(unit_odds.expected for unit_odds in loss_odds if unit_odds.unit == enemy.name)


def _rank(enemy: Unit, option: AttackOption) -> tuple[bool, float]:
    """The deadliest first. A throw that is called by eye has no odds, and leads them."""
    return option.forecast is not None, -_harm(option, enemy)


def _with_odds(label: str, option: AttackOption, enemy: Unit) -> str:
    label, harm = label.removesuffix(f" against {enemy.name}"), _harm(option, enemy)
    if option.power and option.power.kinds:
        return f"{label}…"
    if not harm:
        return label
    return (
        f"{label}  ·  {words.percent(harm)} kill"
        if enemy.figures == 1
        else f"{label}  ·  kills {words.average(harm)}"
    )


def draw_attack_menu(
    pen: Pen, camera: Camera, menu: AttackMenu, choose: Callable[[AttackOption], None]
) -> None:
    """Draws the menu beside its enemy."""
    pad, step, inner = pen.px(PAD), pen.px(ROW), pen.px(WIDTH - 2 * PAD)
    head = pen.line_height(theme.HEADING) + pen.height_of(menu.note, theme.SMALL, inner) + pen.px(4)
    beside = camera.rect(menu.enemy.block.bounds(1))
    box = Rect(0, 0, inner + 2 * pad, head + len(menu.rows) * step + 2 * pad).move_to(midleft=beside.midright)
    if box.right > camera.view.right:
        box.right = beside.left
    box = box.clamp(camera.view)
    pen.box(box, theme.PANEL, radius=10, rim=theme.BRASS)
    pen.hotspot(box, "The ways to attack", None)
    x = box.x + pad
    title = pen.text(
        f"Against {menu.enemy.name}", theme.HEADING, theme.BRASS, inner, topleft=(x, box.y + pad)
    )
    pen.paragraph(menu.note, x, title.bottom, inner, theme.SMALL, theme.MUTED)
    for number, label in enumerate(menu.rows):
        cell = Rect(x, box.y + pad + head + number * step + pen.px(4), inner, step - pen.px(4))
        pen.button(cell, label, partial(choose, menu.rows[label]), ButtonStyle.RAISED, style=theme.LABEL)
