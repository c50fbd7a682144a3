"""Collects a map's own tile art, so that the terrain carries it."""

import math

from board import limits
from board.read_file import Unreadable
from board.table.terrain import ArtLayer, MapArt, Picture, Stamp, Tile
from board.table.tiled.checks import Allowance
from board.table.tiled.parsing import Parsed
from board.table.tiled.shapes import LayerFrame, TilePlacement
from board.table.tiled.tiles import Cutting, MapTile


class ArtCollector:
    def __init__(self, width: float, height: float, allowance: Allowance) -> None:
        self._width, self._height, self._allowance = width, height, allowance
        self._pictures: dict[Picture, int] = {}
        self._tiles: dict[Tile, int] = {}
        self._layers: dict[int, list[Stamp]] = {}

    def stamp(
        self, tile: MapTile, placing: TilePlacement, frame: LayerFrame, tint: tuple[float, ...], above: int
    ) -> None:
        """Lays a tile's picture over so many pieces."""
        x, y = frame.inches(placing.middle)
        width, height = placing.width * frame.across, placing.height * frame.down
        reach = math.hypot(width, height) / 2
        on_table = -reach < x < self._width + reach and -reach < y < self._height + reach
        if tile.cutting is None or not on_table or not tint[3]:
            return
        if max(width, height) > limits.FARTHEST:
            raise Unreadable(f"a picture is too large: the limit is {limits.FARTHEST:,} inches across")
        self._allowance.spend(limits.STAMPS)
        red, green, blue, alpha = (round(255 * part) for part in tint)
        look = Tile(
            self._pictures.setdefault(tile.cutting.picture, len(self._pictures)),
            tile.cutting.crop,
            width,
            height,
            transposed=tile.transposed,
            flipped_x=tile.flipped_x,
            flipped_y=tile.flipped_y,
            rotation=placing.rotation % 360,
            tint=(red, green, blue, alpha),
        )
        number = self._tiles.setdefault(look, len(self._tiles))
        self._layers.setdefault(above, []).append((number, round(x, 6), round(y, 6)))

    def image_layer(
        self, layer: Parsed, image: Cutting, frame: LayerFrame, tint: tuple[float, ...], above: int
    ) -> None:
        width, height = image.crop[2:]
        tile = MapTile(image, (width, height))
        left, top = frame.inches((0, 0))
        columns = _repeats(left, width * frame.across, self._width) if layer.repeatx == "1" else range(1)
        rows = _repeats(top, height * frame.down, self._height) if layer.repeaty == "1" else range(1)
        self._allowance.check(limits.STAMPS, len(columns) * len(rows))
        for row in rows:
            for column in columns:
                middle = (column + 0.5) * width, (row + 0.5) * height
                self.stamp(tile, TilePlacement(middle, width, height), frame, tint, above)

    def art(self) -> MapArt | None:
        layers = tuple(ArtLayer(above, tuple(stamps)) for above, stamps in self._layers.items())
        return MapArt(tuple(self._pictures), tuple(self._tiles), layers) if layers else None


def cell_placing(tile: MapTile, column: int, row: int, cell: tuple[int, int]) -> TilePlacement:
    """A tile larger than its cell stands on the cell's bottom-left corner."""
    width, height = cell if tile.fills_cell else tile.size[::-1] if tile.transposed else tile.size
    x, y = column * cell[0] + tile.shift[0], (row + 1) * cell[1] + tile.shift[1]
    return TilePlacement((x + width / 2, y - height / 2), width, height)


def _repeats(start: float, step: float, span: float) -> range:
    return range(math.floor(-start / step), math.ceil((span - start) / step))
