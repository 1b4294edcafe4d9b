"""Compare a stored picture with a fresh one, so that only font rendering may differ.

A still lists its own text and where that stands. The text must be the same to the letter.
Outside the text, the pixels must agree.
"""

import io
import json
from functools import partial

import numpy as np
import pypdfium2
from PIL import Image, ImageSequence
from scipy.ndimage import maximum_filter, minimum_filter

PADDING = 6  # pixels around each piece of text
SHADES = 40  # of 255: what a palette may do to a colour
STRAY_PIXELS = 40


def lettering(png: bytes) -> list:
    return json.loads(Image.open(io.BytesIO(png)).info.get("Lettering", "[]"))


def _same_outside(boxes: list, first: Image.Image, second: Image.Image) -> bool:
    if first.size != second.size:
        return False
    a, b = (np.asarray(image.convert("RGB"), dtype=np.int16) for image in (first, second))
    differs = np.zeros(a.shape[:2], bool)
    for one, other in ((a, b), (b, a)):
        darkest = minimum_filter(other, (3, 3, 1))
        lightest = maximum_filter(other, (3, 3, 1))
        differs |= ((one < darkest - SHADES) | (one > lightest + SHADES)).any(-1)
    for _, box in boxes:
        left, bottom, right, top = np.maximum(0, np.add(box, [-PADDING] * 2 + [PADDING] * 2))
        differs[::-1][bottom:top, left:right] = False
    return differs.sum() <= STRAY_PIXELS


def same_png(stored: bytes, fresh: bytes) -> bool:
    old = lettering(stored)
    new = lettering(fresh)
    images = [Image.open(io.BytesIO(png)) for png in (stored, fresh)]
    same_text = [text for text, _ in old] == [text for text, _ in new]
    return same_text and _same_outside(old + new, *images)


def same_gif(stored: bytes, fresh: bytes, fresh_png: bytes) -> bool:
    """A still of the same figure says where the text stands."""
    old, new = (ImageSequence.all_frames(Image.open(io.BytesIO(gif))) for gif in (stored, fresh))
    boxes = lettering(fresh_png)
    return len(old) == len(new) and all(map(partial(_same_outside, boxes), old, new))


def same_pdf(stored: bytes, fresh: bytes, fresh_png: bytes) -> bool:
    """The PNG of the same figure says where the text stands."""
    pages = [pypdfium2.PdfDocument(pdf)[0] for pdf in (stored, fresh)]
    old, new = ("".join(page.get_textpage().get_text_range().split()) for page in pages)
    scale = Image.open(io.BytesIO(fresh_png)).width / pages[1].get_width()
    images = [page.render(scale=scale).to_pil() for page in pages]
    return old == new and _same_outside(lettering(fresh_png), *images)
