"""The K = 2 picture as two SVG panels, which stand one above the other on a phone."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from gapviz.showing.margin_shapes import LABELS, SMOOTH_HINGE, TITLES, Curve, shapes

HEIGHT = 270
LEFT = 50  # room for the numbers and the names of the axes
BELOW = 44
RIGHT = 8
ABOVE = 8


@dataclass
class Panel:
    width: int
    xs: tuple[float, float]
    ys: tuple[float, float]

    def x(self, value: float) -> float:
        return round(float(np.interp(value, self.xs, (LEFT, self.width - RIGHT))), 1)

    def y(self, value: float) -> float:
        low, high = self.ys
        return round(float(ABOVE + (high - value) / (high - low) * (HEIGHT - BELOW - ABOVE)), 1)

    def path(self, kind: str, points: Iterable[Sequence[float]]) -> str:
        """A NaN lifts the pen."""
        moves = []
        pen = "M"
        for x, y in points:
            if not np.isnan(y):
                moves.append(f"{pen}{self.x(x)},{self.y(y)}")
            pen = "M" if np.isnan(y) else "L"
        return f'<path class="{kind}" d="{"".join(moves)}"/>'

    def line(self, kind: str, curve: Curve) -> str:
        return self.path(kind, zip(curve.z, curve.values, strict=True))

    def line_with_a_jump(self, kind: str, curve: Curve) -> str:
        dots = {"filled": curve.at_zero, "open": curve.limit}
        return self.line(kind, curve) + "".join(
            f'<circle class="{kind} {look}" cx="{self.x(0)}" cy="{self.y(height)}" r="4"/>'
            for look, height in dots.items()
            if height is not None
        )

    def axes(self, x_name: str, x_ticks: list[float], y_name: str, y_ticks: list[float]) -> str:
        floor = HEIGHT - BELOW
        text = lambda words, place: f"<text {place}>{escape(words).replace('-', '−')}</text>"
        middle = (LEFT + self.width - RIGHT) / 2
        parts = [
            f'<path class="axis" d="M{LEFT},{ABOVE}V{floor}H{self.width - RIGHT}"/>',
            *(f'<path class="axis" d="M{self.x(it)},{floor}v4"/>' for it in x_ticks),
            *(f'<path class="axis" d="M{LEFT},{self.y(it)}h-4"/>' for it in y_ticks),
            *(text(f"{it:g}", f'x="{self.x(it)}" y="{floor + 19}"') for it in x_ticks),
            *(
                text(f"{it:g}", f'class="tick" x="{LEFT - 7}" y="{self.y(it) + 5}"')
                for it in y_ticks
            ),
            text(x_name, f'x="{middle}" y="{HEIGHT - 5}"'),
            text(y_name, f'transform="translate(13,{floor / 2}) rotate(-90)"'),
        ]
        return "".join(parts)

    def figure(self, title: str, axes: str, drawn: list[str], key: dict[str, str]) -> str:
        sample = lambda kind: (
            f'<svg width="28" height="12"><path class="{kind}" d="M0,6h28"/></svg>'
        )
        entries = "".join(f"<li>{sample(kind)} {escape(name)}</li>" for kind, name in key.items())
        whole = f"0 0 {self.width} {HEIGHT}"
        return (
            f'<figure style="flex-grow: {self.width}"><b>{title}</b>'
            f'<svg viewBox="{whole}" role="img" aria-label="{title}">{"".join(drawn)}{axes}</svg>'
            f"<ul>{entries}</ul></figure>"
        )


def draw(eta: float, strength: float, power: float) -> dict[str, str]:
    """The two panels, and the sentence under them."""
    subject = SMOOTH_HINGE
    now = shapes(subject, eta, strength, power)

    left = Panel(400, (-subject.reach, subject.reach), (-0.07, subject.top))
    low, high = left.ys
    strips = [[(a, low), (b, low), (b, high), (a, high)] for a, b in now.shaded]
    order = ("zero_one", "randomized", "plain")  # the dashes go on top
    drawn = [left.path("gap", it) for it in strips]
    drawn.append(left.line("surrogate", now.curves["surrogate"]))
    drawn += [left.line_with_a_jump(name, now.curves[name]) for name in order]
    axes = left.axes(subject.margin, [-1, -0.5, 0, 0.5, 1], "loss", [0, 0.5, 1, 1.5, 2, 2.5])
    costs = left.figure(TITLES[0], axes, drawn, LABELS)

    right = Panel(300, (0, subject.reach), (-0.03, 1.1))
    drawn = [right.path("band", it) for it in now.band]
    drawn += [right.path("closed", it) for it in now.closed]
    drawn.append(right.path("randomized", zip(*now.gap_map, strict=True)))
    axes = right.axes(subject.lead, [0, 0.5, 1], "guessing probability a", [0, 0.5, 1])
    key = {"randomized": "gap map", "band": "feasible band", "closed": "nothing works"}
    band = right.figure(TITLES[1], axes, drawn, key)
    return {"panels": costs + band, "sentence": subject.verdict(eta, strength, power)}


def answer(question: str, _: object) -> str:
    return json.dumps(draw(*json.loads(question)))
