"""The explorer in motion, for pages that have no sliders."""

import io

from PIL import Image

from .gap import gap_explorer

# Raise the coin's strength until no gap is positive, then raise η until the band closes.
POSES = [(1 / 8, k / 10) for k in range(11)] + [(k / 40, 1) for k in range(6, 15)]
LINGER = {(1 / 8, 0), (1 / 8, 1), (1 / 4, 1), (14 / 40, 1)}


def moving_explorer() -> bytes:
    """A GIF."""
    picture, frames, encoded = gap_explorer.draw(), [], io.BytesIO()
    for eta, strength in POSES:
        picture.update(eta, strength, 2)
        frames.append(Image.open(io.BytesIO(picture.still())))
    waits = [1400 if pose in LINGER else 180 for pose in POSES]
    frames[0].save(encoded, "GIF", save_all=True, append_images=frames[1:], duration=waits, loop=0)
    return encoded.getvalue()
