"""Read PNG, so that a bot whose pattern is a picture needs no imaging library."""

from __future__ import annotations

import struct
import zlib
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MAX_SIDE = 2048
GREY, RGB, PALETTE, GREY_ALPHA, RGB_ALPHA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGB_ALPHA: 4}
# Each pass is its first x and y, then its steps in x and y.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def decode(data: bytes) -> NDArray[np.uint8]:
    """Give the pixels as (height, width, 1 or 3) bytes, without alpha."""
    try:
        return _decode(_chunks(data))
    except (KeyError, IndexError, ZeroDivisionError, struct.error, zlib.error) as error:
        raise ValueError("this is not a whole PNG image; save it again as PNG") from error


def _chunks(data: bytes) -> dict[bytes, bytearray]:
    chunks: dict[bytes, bytearray] = {}
    at = len(SIGNATURE)
    while b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks.setdefault(kind, bytearray()).extend(data[at + 8 : at + 8 + length])
        at += length + 12
    return chunks


def _decode(chunks: dict[bytes, bytearray]) -> NDArray[np.uint8]:
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    if max(width, height) > MAX_SIDE:
        raise ValueError(f"the image is {width} by {height} pixels, over the limit of {MAX_SIDE} a side")
    samples = np.zeros((height, width, CHANNELS[kind]), dtype=np.uint8)
    stream = zlib.decompressobj().decompress(chunks[b"IDAT"], 2 * samples.size + 16 * height + 1)
    at = 0
    for x, y, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        part = samples[y::down, x::across]
        above = bytearray((part[:1].size * depth + 7) // 8)
        for row in part if part.size else []:
            line = bytearray(stream[at + 1 : at + 1 + len(above)])
            if len(line) < len(above):
                raise IndexError("the pixels end early")
            _unfilter(stream[at], line, above, max(CHANNELS[kind] * depth // 8, 1))
            row[...] = _unpack(line, depth)[: row.size].reshape(row.shape)
            at, above = at + 1 + len(line), line
    if kind == PALETTE:
        return np.frombuffer(chunks[b"PLTE"], dtype=np.uint8).reshape(-1, 3)[samples[..., 0]]
    samples *= 255 // (2 ** min(depth, 8) - 1)
    return samples[..., : 3 if kind in (RGB, RGB_ALPHA) else 1]


def _unfilter(method: int, line: bytearray, above: bytearray, step: int) -> None:
    for i in range(len(line) if method else 0):
        left, corner = (line[i - step], above[i - step]) if i >= step else (0, 0)
        guesses = (left, above[i], (left + above[i]) // 2, _paeth(left, above[i], corner))
        line[i] = (line[i] + guesses[method - 1]) & 255


def _paeth(left: int, up: int, corner: int) -> int:
    return min((left, up, corner), key=lambda near: abs(left + up - corner - near))


def _unpack(line: bytearray, depth: int) -> NDArray[np.uint8]:
    """Give one byte for each sample; of 16 bits, the high one."""
    packed = np.frombuffer(line, dtype=np.uint8)
    if depth >= 8:
        return packed[:: depth // 8]
    shifts = np.arange(8 - depth, -1, -depth, dtype=np.uint8)
    return np.asarray(packed[:, None] >> shifts & (2**depth - 1), dtype=np.uint8).ravel()
