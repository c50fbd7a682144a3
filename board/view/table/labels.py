"""Each unit's name and strength, set where it hides the least."""

from collections.abc import Collection, Container, Sequence

import pygame
from pygame import Rect

from board.engine.games import referee_of
from board.engine.referee import Badge
from board.engine.state import State, Unit
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.figures import LIVERY, TOKEN, is_tiny

FEW = 5
"""Single men are named only while no more than this many are chosen."""


def _places(unit: Unit, around: Rect, size: tuple[int, int], gap: int) -> list[Rect]:
    """Behind the unit first, since the fighting is in front."""
    label, around = Rect((0, 0), size), around.inflate(2 * gap, 2 * gap)
    below, above = label.move_to(midtop=around.midbottom), label.move_to(midbottom=around.midtop)
    sides = [label.move_to(midleft=around.midright), label.move_to(midright=around.midleft)]
    way = 1 if unit.block.pose.forward[1] <= 0 else -1
    behind, ahead = (below, above)[::way]
    shifted = [behind.move(by * size[0] // 3, 0) for by in (-1, 1)]
    return [behind, *shifted, ahead, *sides, behind.move(0, way * (size[1] + 2))]


def _hidden(rect: Rect, taken: list[Rect]) -> int:
    return sum((part := rect.clip(taken[at])).width * part.height for at in rect.collidelistall(taken))


def draw_labels(
    pen: Pen,
    camera: Camera,
    state: State,
    units: Sequence[Unit],
    ready: Container[str] = (),
    chosen: Collection[str] = (),
) -> dict[str, Rect]:
    """A brass pip marks the units that can still act. Returns where each label went."""
    blocks = {unit.id: camera.rect(unit.block.bounds(TOKEN / 3 * is_tiny(unit.block))) for unit in units}
    taken, labels = list(blocks.values()), {}
    for unit in units:
        if not blocks[unit.id].colliderect(camera.view):
            continue
        badges = referee_of(state).badges(state, unit)
        marks = {"hidden": unit.hidden, "illusion": unit.phantom, "aloft": unit.aloft}
        badges += [Badge(text) for text, shown in marks.items() if shown]
        icons = [theme.icon(it.icon, pen.px(17), theme.BRASS) for it in badges if it.icon]
        figures = [] if referee_of(state).singly or state.troop(unit).alone else [f"{unit.figures}"]
        strength = " · ".join([*figures, *(it.text.upper() for it in badges if not it.icon)])
        texts = [f"{unit.name}  {strength}".strip(), strength]
        if unit.group and not (
            unit.id in chosen and len(chosen) <= FEW
        ):  # a crowd of names would hide the men
            texts = texts[1:]
            if unit.id in ready:
                behind = camera.pixel(unit.block.pose.at(0, -unit.block.depth - 0.15))
                pygame.draw.aacircle(pen.surface, theme.NIGHT, behind, pen.px(4.5))
                pygame.draw.aacircle(pen.surface, theme.BRASS, behind, pen.px(3.2))
        if not any(texts):
            continue
        for text in filter(None, texts):
            size = (
                min(pen.px(260), pen.width_of(text, theme.LABEL)) + pen.px(28 + 20 * len(icons)),
                pen.px(21),
            )
            places = [it.clamp(camera.view) for it in _places(unit, blocks[unit.id], size, pen.px(7))]
            rect = min(places, key=lambda place: _hidden(place, taken))
            # In a crowd the name gives way, so that no label hides figures.
            if _hidden(rect, taken) < rect.width * rect.height / 6 or unit.id in chosen:
                break
        fill, colour = (theme.CREAM, theme.SIDES[unit.side]) if unit.routed else (theme.NIGHT, theme.CREAM)
        pen.box(rect, fill, radius=99, rim=theme.BRASS if unit.id in chosen else None)
        pip = rect.x + pen.px(11), rect.centery
        pygame.draw.aacircle(
            pen.surface,
            theme.BRASS
            if unit.id in ready
            else theme.SIDES[unit.side]
            if unit.routed
            else LIVERY[unit.side][0],
            pip,
            pen.px(4.5),
        )
        pen.text(text, theme.LABEL, colour, pen.px(260), midleft=(rect.x + pen.px(20), rect.centery))
        for number, icon in enumerate(icons):
            pen.surface.blit(
                icon, icon.get_rect(midright=(rect.right - pen.px(7 + 20 * number), rect.centery))
            )
        taken.append(rect)
        labels[unit.id] = rect
    return labels
