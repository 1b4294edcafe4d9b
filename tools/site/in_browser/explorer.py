"""The K = 2 picture as two SVG panels, which stand one above the other on a phone."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from gapviz.showing.margin_shapes import (
    SMOOTH_HINGE,
    TITLES,
    Curve,
    Note,
    Shapes,
    Subject,
    notes_on,
    shapes_of,
)

HEIGHT = 270
LEFT = 50  # room for the numbers and the names of the axes
BELOW = 44
RIGHT = 8
ABOVE = 8
HATCHING = (
    '<pattern id="hatching" width="4" height="4" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path class="hatch" d="M2,0v4"/></pattern>'
)


def text(words: str, attributes: str) -> str:
    return f"<text {attributes}>{escape(words).replace('-', '−')}</text>"


def legend_entry(kind: str, label: str) -> str:
    sample = f'<svg width="28" height="12"><path class="{kind}" d="M0,6h28"/></svg>'
    return f"<li>{sample} {escape(label)}</li>"


@dataclass
class Panel:
    """Each method returns markup. A `kind` is a class of the site's style sheet."""

    width: int
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]

    def x(self, value: float) -> float:
        return round(float(np.interp(value, self.x_limits, (LEFT, self.width - RIGHT))), 1)

    def y(self, value: float) -> float:
        low, high = self.y_limits
        return round(float(ABOVE + (high - value) / (high - low) * (HEIGHT - BELOW - ABOVE)), 1)

    def path(self, kind: str, points: Iterable[Sequence[float]]) -> str:
        """A NaN lifts the pen."""
        moves = []
        pen = "M"
        for x, y in points:
            if np.isnan(y):
                pen = "M"
            else:
                moves.append(f"{pen}{self.x(x)},{self.y(y)}")
                pen = "L"
        return f'<path class="{kind}" d="{"".join(moves)}"/>'

    def line(self, kind: str, curve: Curve) -> str:
        return self.path(kind, zip(curve.z, curve.heights, strict=True))

    def dot(self, kind: str, height: float) -> str:
        return f'<circle class="{kind}" cx="{self.x(0)}" cy="{self.y(height)}" r="4"/>'

    def line_with_a_jump(self, kind: str, curve: Curve) -> str:
        markup = self.line(kind, curve) + self.dot(f"{kind} filled", curve.at_zero)
        if curve.right_limit is not None:
            markup += self.dot(f"{kind} open", curve.right_limit)
        return markup

    def note(self, kind: str, note: Note) -> str:
        x, y = note.place
        lines = note.words.splitlines()
        top = self.y(y) + 4 - 7 * (len(lines) - 1)
        markup = "".join(
            text(line.strip(), f'class="note {kind}" x="{self.x(x)}" y="{top + 14 * row}"')
            for row, line in enumerate(lines)
        )
        if note.target:
            markup += self.path(f"note {kind}", [(0.93 * x, y), note.target])
        return markup

    def axes(self, x_name: str, x_ticks: list[float], y_name: str, y_ticks: list[float]) -> str:
        floor = HEIGHT - BELOW
        middle = (LEFT + self.width - RIGHT) / 2
        parts = [
            f'<path class="axis" d="M{LEFT},{ABOVE}V{floor}H{self.width - RIGHT}"/>',
            *(f'<path class="axis" d="M{self.x(x)},{floor}v4"/>' for x in x_ticks),
            *(f'<path class="axis" d="M{LEFT},{self.y(y)}h-4"/>' for y in y_ticks),
            *(text(f"{x:g}", f'x="{self.x(x)}" y="{floor + 19}"') for x in x_ticks),
            *(text(f"{y:g}", f'class="tick" x="{LEFT - 7}" y="{self.y(y) + 5}"') for y in y_ticks),
            text(x_name, f'x="{middle}" y="{HEIGHT - 5}"'),
            text(y_name, f'transform="translate(13,{floor / 2}) rotate(-90)"'),
        ]
        return "".join(parts)

    def figure(self, title: str, parts: list[str], legend: dict[str, str]) -> str:
        entries = "".join(legend_entry(kind, label) for kind, label in legend.items())
        whole = f"0 0 {self.width} {HEIGHT}"
        return (
            f'<figure style="flex-grow: {self.width}"><b>{title}</b>'
            f'<svg viewBox="{whole}" role="img" aria-label="{title}">{"".join(parts)}</svg>'
            f"<ul>{entries}</ul></figure>"
        )


def cost_panel(subject: Subject, shapes: Shapes, notes: dict[str, Note]) -> str:
    panel = Panel(400, (-subject.z_max, subject.z_max), (-0.07, subject.loss_max))
    low, high = panel.y_limits
    parts = [
        *(panel.path("gap", [(a, low), (b, low), (b, high), (a, high)]) for a, b in shapes.strips),
        HATCHING,
        *(panel.path("excess", polygon) for polygon in shapes.excess),
        panel.line("surrogate", shapes.surrogate),
        panel.line_with_a_jump("zero_one", shapes.zero_one),
        panel.line_with_a_jump("randomized", shapes.randomized),
        panel.line_with_a_jump("plain", shapes.plain),  # last, so that its dashes are on top
        *(panel.note(f"on-{name}", note) for name, note in notes.items()),
        panel.axes(
            subject.margin_label, [-1, -0.5, 0, 0.5, 1], "loss or cost", [0, 0.5, 1, 1.5, 2, 2.5]
        ),
    ]
    return panel.figure(TITLES[0], parts, subject.labels)


def band_panel(subject: Subject, shapes: Shapes, closed: Note | None) -> str:
    panel = Panel(300, (0, subject.z_max), (-0.03, 1.25))
    parts = [
        *(panel.path("band", polygon) for polygon in shapes.band),
        *(panel.path("closed", polygon) for polygon in shapes.closed),
        panel.path("randomized", zip(*shapes.gap_map, strict=True)),
        panel.axes(subject.lead_name, [0, 0.5, 1], "chance of guessing, a", [0, 0.5, 1]),
    ]
    if closed:
        parts.append(panel.note("on-closed", closed))
    legend = {"randomized": "gap map", "band": "feasible band"}
    return panel.figure(TITLES[1], parts, legend)


def draw(eta: float, strength: float, power: float) -> dict[str, str]:
    """The two panels, and the sentence under them."""
    shapes = shapes_of(SMOOTH_HINGE, eta, strength, power)
    notes = notes_on(SMOOTH_HINGE, shapes, eta)
    closed = notes.pop("closed", None)
    return {
        "panels": cost_panel(SMOOTH_HINGE, shapes, notes)
        + band_panel(SMOOTH_HINGE, shapes, closed),
        "sentence": SMOOTH_HINGE.sentence(eta, strength, power),
    }


def answer(question: str, _: object) -> str:
    return json.dumps(draw(*json.loads(question)))
