"""The confetti of a win."""

from collections.abc import Iterator
from random import Random

FRAMES, SECONDS_A_FRAME = 16, 0.07
SIGNS, INKS = "*+·•✦", ("x", "o", "cat", "win", "cursor")
MOST_PIECES = 70


def confetti(width: int, height: int, frame: int | None) -> Iterator[tuple[int, int, str, str]]:
    """Where each piece is, and how it looks. By the last frame all have fallen out of sight."""
    rng = Random(0)
    for _ in range(min(width, MOST_PIECES) if frame is not None else 0):
        x, start, speed = rng.randrange(width), rng.uniform(-0.6, 0.3), rng.uniform(1.7, 2.4)
        sign, ink = rng.choice(SIGNS), rng.choice(INKS)
        y = round(height * (start + speed * (frame or 0) / FRAMES))
        if 0 <= y < height:
            yield x, y, sign, ink
