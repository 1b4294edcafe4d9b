"""Pixels as a file: a quick JPEG for a live frame, and a small PNG for a still."""

import io

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, PngImagePlugin

EDGE_COLOURS = 32  # for the soft edges of lines and letters, which make most of a file's size
GREYS = np.linspace(26, 255, 8).astype(int)
LEAST_FLAT_AREA = 400  # pixels


def jpeg(renderer: RendererAgg, quality: int) -> bytes:
    size = (int(renderer.width), int(renderer.height))
    image = Image.frombuffer("RGBX", size, renderer.buffer_rgba(), "raw", "RGBX", 0, 1)
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=quality)
    return encoded.getvalue()


def palette_png(renderer: RendererAgg, notes: dict[str, str]) -> bytes:
    """Colours that cover an area stay exact. To be quick, this looks at each run of pixels once."""
    rgba = np.asarray(renderer.buffer_rgba())
    pixels = rgba.view(np.uint32).ravel()
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    lengths = np.diff(starts, append=len(pixels))
    colours, colour_of_run = np.unique(pixels[starts], return_inverse=True)
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]

    rounded = Image.fromarray(rgb[None]).quantize(EDGE_COLOURS, Image.Quantize.MAXCOVERAGE)
    palette = rounded.getpalette() or []
    indices = np.array(rounded)[0]

    # Rounded with the colours, black letters would get a tint.
    is_grey = np.ptp(rgb, axis=1) == 0
    indices[is_grey] = len(palette) // 3 + abs(rgb[is_grey, :1] - GREYS).argmin(axis=1)
    palette += GREYS.repeat(3).tolist()

    areas = np.bincount(colour_of_run, lengths)
    largest = np.argsort(-areas, kind="stable")[: 256 - EDGE_COLOURS - len(GREYS)]
    flat = largest[areas[largest] >= LEAST_FLAT_AREA]
    indices[flat] = len(palette) // 3 + np.arange(len(flat))

    image = Image.fromarray(np.repeat(indices[colour_of_run], lengths).reshape(rgba.shape[:2]))
    image.putpalette([*palette, *rgb[flat].ravel()])
    info = PngImagePlugin.PngInfo()
    for name, text in notes.items():
        info.add_text(name, text)
    encoded = io.BytesIO()
    image.save(encoded, "PNG", pnginfo=info)
    return encoded.getvalue()
