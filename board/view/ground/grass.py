"""The grass under everything: flock in several greens, with dry and worn patches."""

import math

import numpy as np

from board.view.ground.canvas import Canvas, Steps
from board.view.ground.textures import Field, apply_texture, flock, noise_over, stretched_to, surface_of

GREEN, LUSH, DRY, WORN = (112, 138, 68), (86, 120, 60), (146, 152, 82), (140, 126, 84)
SAMPLES_PER_INCH, MOST_SAMPLES = 4, 400


class Grass:
    """The whole table's colours are worked out once, coarsely, and stretched to each window."""

    def __init__(self, width: float, height: float) -> None:
        self._density = min(SAMPLES_PER_INCH, MOST_SAMPLES / max(width, height))
        size = math.ceil(width * self._density) + 2, math.ceil(height * self._density) + 2
        broad, patchy = noise_over(size, -1.7), noise_over(size, -1.25, 1 / 8)
        colour = np.array(GREEN, np.float32)
        coats: list[tuple[tuple[int, int, int], Field]] = [
            (LUSH, -0.3 * broad - 0.16 * patchy + 0.1),
            (DRY, 0.26 * broad + 0.2 * patchy),
            (WORN, 0.5 * (0.45 * broad + patchy - 1.9)),
        ]
        for coat, cover in coats:
            colour = colour + (np.array(coat, np.float32) - colour) * cover.clip(0, 0.8)[:, :, None]
        self._picture = surface_of(colour)

    def paint(self, canvas: Canvas) -> Steps:
        canvas.surface.blit(*stretched_to(canvas, self._picture, self._density))
        yield
        apply_texture(canvas, flock)
