"""Decodes a tile layer's cells, in every form that Tiled has written, into one grid."""

import base64
import io
import zlib
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from numpy.typing import NDArray

from board import limits
from board.read_file import Unreadable
from board.table.tiled.checks import Allowance, quoted, whole

Grid = NDArray[np.uint32]

TILE_BITS = 0x0FFFFFFF
FLIP_BITS = 0xE0000000
"""The bit between these and the tile's number turns hexagons, and pytmx does not know it."""


def gid_of(text: str) -> int:
    """A tile's number in the map, with its flips."""
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 10 and int(digits) < 2**32):
        raise Unreadable(f"{quoted(digits)} is not a tile number")
    return int(digits) & (TILE_BITS | FLIP_BITS)


def read_cells(
    layer: Element, columns: range, rows: range, allowance: Allowance, *, infinite: bool
) -> tuple[Grid, bool]:
    """The cells in some columns and rows, and whether any tile lies outside them."""
    data = layer.find("data")
    if data is None:
        raise Unreadable("it has no tile data")
    allowance.spend(limits.CELLS, len(columns) * len(rows))
    grid = np.zeros((len(rows), len(columns)), np.uint32)
    chunks = data.findall("chunk")
    if not chunks and infinite and not len(data) and not (data.text or "").strip():
        return grid, False
    tiles = 0
    for frame, holder in [(chunk, chunk) for chunk in chunks] or [(layer, data)]:
        x, y = (whole(frame.get(key), key, 0, -limits.GREATEST_NUMBER) for key in "xy")
        width, height = (whole(frame.get(key), f"its {key}", least=1) for key in ("width", "height"))
        if width * height > limits.LAYER_CELLS:
            raise Unreadable(f"it is too large: the limit is {limits.LAYER_CELLS:,} cells")
        if chunks:
            allowance.spend(limits.CELLS, width * height)
        else:
            allowance.spend(limits.CELLS, max(0, width * height - grid.size))
        block = decode_cells(holder, data, width * height).reshape(height, width)
        tiles += int(np.count_nonzero(block))
        left, right = max(x, columns.start), min(x + width, columns.stop)
        top, bottom = max(y, rows.start), min(y + height, rows.stop)
        if left < right and top < bottom:
            within = (
                slice(top - rows.start, bottom - rows.start),
                slice(left - columns.start, right - columns.start),
            )
            grid[within] = block[top - y : bottom - y, left - x : right - x]
    return grid, tiles > int(np.count_nonzero(grid))


def decode_cells(holder: Element, data: Element, count: int) -> Grid:
    encoding, text = data.get("encoding", ""), (holder.text or "").strip()
    if encoding == "base64":
        cells = np.frombuffer(_unpack(text, data.get("compression", ""), 4 * count), "<u4")
        return np.asarray(cells & (TILE_BITS | FLIP_BITS), np.uint32)
    if encoding == "csv":
        if text.count(",") > limits.LAYER_CELLS:
            raise Unreadable(f"it is too large: the limit is {limits.LAYER_CELLS:,} cells")
        words = text.rstrip(",").split(",") if text else []
    elif not encoding:
        words = [tile.get("gid", "0") for tile in holder.findall("tile")]
    else:
        raise Unreadable(f"its encoding, {quoted(encoding)}, is not one that Tiled writes")
    if len(words) != count:
        raise Unreadable(f"it holds {len(words):,} cells where its size calls for {count:,}")
    gids = {word: gid_of(word) for word in dict.fromkeys(words)}
    return np.array([gids[word] for word in words], np.uint32)


def _unpack(text: str, compression: str, size: int) -> bytes:
    """Never unpacks more than one byte beyond what the layer's size calls for."""
    try:
        content = base64.b64decode("".join(text.split()), validate=True)
        if compression in ("zlib", "gzip"):
            content = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(content, size + 1)
        elif compression == "zstd":
            content = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(content)).read(size + 1)
        elif compression:
            raise Unreadable(f"its compression, {quoted(compression)}, is not one that Tiled writes")
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise Unreadable("its tile data is damaged") from None
    if len(content) != size:
        amount = "more" if len(content) > size else "fewer"
        raise Unreadable(f"it holds {amount} cells than the {size // 4:,} that its size calls for")
    return content
