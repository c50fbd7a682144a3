"""What lies under the figures in any position: the ground, objectives and magic."""

from board.engine.games import referee_of
from board.engine.state import State
from board.view.pen import Pen
from board.view.table.auras import draw_auras
from board.view.table.backdrop import Backdrop, Marks
from board.view.table.camera import Camera
from board.view.table.overlays import draw_fights, draw_objectives


class Scenery:
    """Draws the ground, the objectives, the auras and the lines between fighting figures."""

    def __init__(self, state: State) -> None:
        self.backdrop = Backdrop(state.setup.terrain)

    def draw(self, pen: Pen, camera: Camera, state: State, grid: bool = False, marks: Marks = ()) -> None:
        """Leaves the pen clipped to the camera's view."""
        referee = referee_of(state)
        if self.backdrop.terrain != state.setup.terrain:  # magic has altered it
            self.backdrop = Backdrop(state.setup.terrain)
        pen.surface.set_clip(None)
        self.backdrop.draw(pen, camera, grid, referee.darkness(state), marks)
        pen.surface.set_clip(camera.view)
        draw_objectives(pen, camera, state)
        draw_auras(pen, camera, referee.auras(state))
        draw_fights(pen, camera, state)
