"""What lies under the figures in any position: the ground, the dead, objectives and magic."""

from board.engine.games import referee_of
from board.engine.state import State
from board.review.remains import Remains
from board.view.effects.fallen import RemainsLayer
from board.view.effects.fire import draw_oil
from board.view.ground.weather import Sky
from board.view.pen import Pen
from board.view.table.auras import draw_auras
from board.view.table.backdrop import Backdrop, Marks
from board.view.table.camera import Camera
from board.view.table.elevation import castle_look, elevation_of
from board.view.table.overlays import draw_fights, draw_objectives
from board.view.table.pins import draw_pins
from board.view.table.place_names import draw_place_names, named_places


class Scenery:
    """Draws the ground, the remains, the objectives, the auras and the lines between fighting figures."""

    def __init__(self, state: State) -> None:
        self.backdrop, self._places = Backdrop(state.setup.terrain), named_places(state.setup.terrain)
        self._remains_layer = RemainsLayer()

    def follow(self, state: State) -> None:
        """Takes up a position's terrain, which magic or the referee may have altered, and its castle."""
        terrain, painted = state.setup.terrain, self.backdrop.terrain
        if terrain.pieces is not painted.pieces:
            self._places = named_places(terrain)
        if terrain.pieces is not painted.pieces or terrain.castle_state == painted.castle_state:
            self.backdrop.terrain = terrain  # a breach alone repaints no ground
        self.backdrop.castle = castle_look(state)

    def draw(
        self,
        pen: Pen,
        camera: Camera,
        state: State,
        grid: bool = False,
        marks: Marks = (),
        remains: Remains = (),
    ) -> None:
        """Leaves the pen clipped to the camera's view."""
        referee = referee_of(state)
        self.follow(state)
        camera.elevation = elevation_of(state)
        troops = [outline for unit in state.units.values() for outline in unit.block.outlines]
        sky = Sky(referee.darkness(state), referee.rainfall(state))
        pen.surface.set_clip(None)
        self.backdrop.draw(pen, camera, grid, sky, marks, troops)
        pen.surface.set_clip(camera.view)
        with pen.within(camera.table):
            self._remains_layer.draw(pen, camera, remains)
            draw_oil(pen, camera, state)
        draw_place_names(pen, camera, self._places, troops)
        draw_objectives(pen, camera, state)
        draw_auras(pen, camera, referee.auras(state))
        draw_fights(pen, camera, state)
        draw_pins(pen, camera, state.pins)
