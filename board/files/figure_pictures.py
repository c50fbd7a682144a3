"""A player's own picture of a troop type, which is kept small enough to go inside a save."""

import io
from pathlib import Path

from PIL import Image

from board import limits
from board.read_file import Unreadable, bytes_of

KEPT_SIZE = 192, 192


def decode_picture(data: bytes) -> Image.Image:
    """The picture without its clear margins, and no larger than is kept. Raises Unreadable."""
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > limits.FIGURE_PIXELS:
                raise Unreadable(f"it is more than {limits.FIGURE_PIXELS:,} pixels across")
            picture = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Unreadable("it is not a whole PNG picture") from None
    if not (used := picture.getbbox()):
        raise Unreadable("it is blank")
    picture = picture.crop(used)
    picture.thumbnail(KEPT_SIZE)
    return picture


def read_picture(folder: Path, name: str) -> bytes:
    """Only from the troop file's folder, so that a stranger's file can't put a private picture in a save."""
    path = folder / name.replace("\\", "/")
    data = bytes_of(path, limits.FIGURE_BYTES)
    if not path.resolve().is_relative_to(folder.resolve()):
        raise Unreadable("it is not in the troop file's folder")
    kept = io.BytesIO()
    decode_picture(data).save(kept, "PNG")
    return kept.getvalue()
