"""Finds an image's size from its first bytes, since reading a map loads no graphics library."""

import struct

JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def picture_size(file: bytes) -> tuple[int, int] | None:
    """The width and height of a PNG, JPEG, GIF, BMP or WebP image; None for anything else."""
    try:
        width, height = _size(file)
    except (struct.error, IndexError):
        return None
    return (width, height) if width > 0 and height > 0 else None


def _size(file: bytes) -> tuple[int, ...]:
    if file.startswith(b"\x89PNG\r\n\x1a\n") and b"IEND" in file:
        return struct.unpack_from(">II", file, 16)
    if file.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack_from("<HH", file, 6)
    if file.startswith(b"BM"):
        width, height = struct.unpack_from("<HH" if file[14] == 12 else "<ii", file, 18)
        return width, abs(height)
    if file.startswith(b"\xff\xd8"):
        return _jpeg_size(file)
    if file.startswith(b"RIFF") and file[8:12] == b"WEBP":
        return _webp_size(file)
    return 0, 0


def _jpeg_size(file: bytes) -> tuple[int, ...]:
    at = 2
    while file[at] == 0xFF:
        if file[at + 1] in JPEG_FRAMES:
            return struct.unpack_from(">HH", file, at + 5)[::-1]
        at += 1 if file[at + 1] == 0xFF else 2 + struct.unpack_from(">H", file, at + 2)[0]
    return 0, 0


def _webp_size(file: bytes) -> tuple[int, ...]:
    if file[12:16] == b"VP8X":
        return tuple(int.from_bytes(file[at : at + 3], "little") + 1 for at in (24, 27))
    if file[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", file, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", file, 26))
