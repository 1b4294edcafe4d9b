"""What a reader could find wrong with a picture: in its sentence, its layout or its frames."""

import io
import itertools
import re
from dataclasses import replace

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import Bbox
from PIL import Image

from gapviz.showing import style
from tools.controls import sweep

BAD_WORDING = re.compile(
    r"""[-−]0(\.0+)?(?!\.?\d)                       # a negative zero
    | \b(nan|inf|None)\b
    | (?<![\d.,/+])(?<!\+\ )(?<![Rr]ow\ )\b1\ (steady\ |random\ )?(?!is\b)[a-z]+s\b
    | \b([02-9]|\d\d+)\ (mistake|round)\b
    | \b[Rr]ound\ 0\b
    | \b(?P<word>[a-z]+)\ (?P=word)\b | \bat\ \w+\ at\b
    | \d\.\d{9}                                     # a float that nobody rounded
    | \ \ | \ [.,] | \.\.
    | Run\ th(e|is)\ cell""",
    re.VERBOSE,
)
BARE_LETTER = re.compile(r"[A-Za-z]")


def marks(line):
    """Where a line has markers, in pixels."""
    if line.get_marker() in ("None", "", None):
        return np.empty((0, 2))
    points = line.get_xydata()
    if line.get_markevery() is not None and len(points):
        points = points[line.get_markevery()]
    return line.get_transform().transform(points[np.isfinite(points).all(1)])


def crossed(line, boxes):
    """The labels through whose boxes a curve passes, in the part of it that its axes show."""
    if line.get_linestyle() == "None" or line.get_color() == "white":
        return
    points = line.get_transform().transform(line.get_xydata())
    is_finite = np.isfinite(points).all(1)
    if is_finite.sum() < 2:
        return
    low = points[is_finite].min(0)
    high = points[is_finite].max(0)
    for label, box in boxes.items():
        if box.x1 < low[0] or box.x0 > high[0] or box.y1 < low[1] or box.y0 > high[1]:
            continue
        shown = Bbox.intersection(box, line.axes.bbox)
        pieces = np.split(points, np.flatnonzero(~is_finite))
        paths = [Path(piece[np.isfinite(piece).all(1)]) for piece in pieces]
        if shown and any(len(path) > 1 and path.intersects_bbox(shown, False) for path in paths):
            yield label


def described(label):
    return "a key" if isinstance(label, Legend) else repr(label.get_text())


def legends(figure):
    children = (child for owner in (figure, *figure.axes) for child in owner.get_children())
    return [child for child in children if isinstance(child, Legend)]


def label_boxes(picture, known):
    """The box of each legend and text. Those that cannot move are measured once, into `known`."""
    figure = picture.figure
    renderer = picture.canvas.get_renderer()
    texts = [text for axes in figure.axes for text in axes.texts]
    labels = [*legends(figure), *(text for text in texts if text.get_visible() and text.get_text())]
    moving = set(picture.moving)
    for label in labels:
        if label not in known or label in moving or label.axes in moving:
            # A box has some white space around its letters.
            known[label] = Bbox(label.get_window_extent(renderer).padded(-2).get_points())
    return {label: known[label] for label in labels}


def layout_faults(picture, known_boxes):
    figure = picture.figure
    for axes in figure.axes:
        axes.apply_aspect()
    boxes = label_boxes(picture, known_boxes)
    for one, other in itertools.combinations(boxes, 2):
        if boxes[one].overlaps(boxes[other]):
            yield f"{described(one)} is printed over {described(other)}"
    for axes in set(figure.axes) & set(picture.moving):  # their ticks may have grown longer
        labels = axes.yaxis.get_tightbbox(picture.canvas.get_renderer())
        if labels and labels.x0 < 0:
            yield "the label of an axis leaves the figure"
    for label, box in boxes.items():
        if figure.bbox.count_contains(box.corners()) < 4:
            yield f"{described(label)} leaves the figure"
    legend_boxes = [box.padded(4) for label, box in boxes.items() if isinstance(label, Legend)]
    for line in (line for axes in figure.axes for line in axes.lines if line.get_visible()):
        if len(points := marks(line)):
            if line.axes.bbox.padded(1).count_contains(points) < len(points):
                yield f"a marker of {line.get_label()} is outside its axes"
            if any(box.count_contains(points) for box in legend_boxes):
                yield f"a marker of {line.get_label()} is under a key"
        for label in crossed(line, boxes):
            yield f"the curve {line.get_label()} crosses {described(label)}"


def colours(artist):
    if isinstance(artist, Line2D):
        return {to_rgb(artist.get_color())}
    paints = artist.get_facecolor(), artist.get_edgecolor()
    return {tuple(rgb) for paint in paints for *rgb, alpha in to_rgba_array(paint) if alpha}


def outlines(artist):
    """The paths of a curve, a bar or a region, in pixels. There are none while it has no data."""
    transform = artist.get_transform()
    if not isinstance(artist, Collection):
        paths = [artist.get_path()]
    elif len(artist.get_transforms()):  # a scatter plot
        paths = [Path(artist.get_offsets())]
        transform = artist.get_offset_transform()
    else:
        paths = artist.get_paths()
    return [transform.transform_path(path) for path in paths if has_a_point(path)]


def has_a_point(path):
    return np.isfinite(path.vertices).all(1).any()


def is_on_chart(artist):
    chart = artist.axes.bbox.padded(1)
    is_filled = not isinstance(artist, Line2D)
    return any(
        chart.count_contains(path.vertices) or path.intersects_bbox(chart, is_filled)
        for path in outlines(artist)
    )


def key_entries(figure):
    """The words of each entry of a key, and what it now stands for.

    That is whatever has its label. An entry may also be a mere sample, for artists with no label
    of their own in the key, and then we know them by their colour.
    """
    entries = [
        (text.get_text(), handle)
        for legend in legends(figure)
        if legend.get_visible()
        for text, handle in zip(legend.texts, legend.legend_handles, strict=True)
    ]
    drawn = [
        artist
        for axes in figure.axes
        for artist in (*axes.lines, *axes.patches, *axes.collections)
        if artist.get_visible() and outlines(artist)
    ]
    labels = {words for words, _ in entries}
    unlabelled = [artist for artist in drawn if artist.get_label() not in labels]
    for words, handle in entries:
        named = [artist for artist in drawn if artist.get_label() == words]
        yield words, named or [artist for artist in unlabelled if colours(artist) & colours(handle)]


def pixels(encoded):
    return np.asarray(Image.open(io.BytesIO(encoded)).convert("RGB"), dtype=np.int16)


def frame_faults(picture):
    """A frame redraws only the moving artists. It must show what a full redraw shows."""
    frame = picture.frame()
    if frame != replace(picture).frame():  # a copy draws its background afresh
        yield "an unlisted artist has moved"
    full = np.asarray(picture._draw_all_but([]).buffer_rgba())[..., :3]
    differs = abs(pixels(frame) - full) > 130
    if np.count_nonzero(differs[..., 0] | differs[..., 1] | differs[..., 2]) >= 300:
        yield "the frame differs from a full redraw"


def faults(picture, frames_at=()):
    """Each fault, with the first setting that shows it. Frames are slow, so only some are drawn."""
    found = {
        f"a control is called only {control.label!r}": ()
        for control in picture.controls
        if BARE_LETTER.fullmatch(control.label)
    }
    known_boxes = {}
    is_ever_drawn = {}
    settings = sweep(picture)
    assert set(frames_at) <= set(settings)
    with style.applied():
        for values in settings:
            sentence = picture.update(*values)
            if values == settings[0]:
                picture.frame()  # it keeps the background of the start
            for fault in layout_faults(picture, known_boxes):
                found.setdefault(fault, values)
            for words, artists in key_entries(picture.figure):
                is_ever_drawn[words] = is_ever_drawn.get(words) or bool(artists)
                if artists and not any(map(is_on_chart, artists)):
                    found.setdefault(f"{words!r} is wholly off its chart", values)
            if values in frames_at:
                for fault in frame_faults(picture):
                    found.setdefault(fault, values)
            if match := BAD_WORDING.search(sentence):
                found.setdefault(f"the sentence says {match[0]!r}", sentence)
    for words, is_drawn in is_ever_drawn.items():
        if not is_drawn:
            found[f"{words!r} is in a key, but is never drawn"] = ()
    return found
