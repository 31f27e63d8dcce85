"""The documents as dots, coloured by topic, with the topics' labels around them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba_array
from scipy import ndimage

from subtopic.base.clustering import Clustering
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.writers.figures.canvas import WIDTH, Canvas, canvas
from subtopic.writers.figures.lettering import FAINT, Lettering
from subtopic.writers.figures.placing import CELL, Ground
from subtopic.writers.palette import COLOURS, GREY
from subtopic.writers.rows import best_fits
from subtopic.writers.terminal import counted

_SIZE = np.array([WIDTH, 5.8])  # Inches, which are also the units of the axes.
_MARGIN = np.array([0.75, 0.4])  # Room for labels.
_CAPTION_HEIGHT = 0.25
_MOST_LABELS = 50
_MOST_SHAPES = 3000  # More dots are stored as one picture, which keeps an SVG or PDF file small.


@dataclass(frozen=True)
class _Region:
    label: str
    members: Ints  # The documents whose first topic it is.
    heart: Floats


def draw_map(result: Clustering, coordinates: Floats, lettering: Lettering) -> Canvas:
    points = _on_paper(coordinates)
    drawn = np.flatnonzero(~np.isnan(points[:, 0]))
    ground = Ground(points[drawn], _SIZE)
    regions = _regions(result, points, ground)
    colours = _colours(np.array([region.heart for region in regions]))
    figure = canvas(_SIZE[1] + _CAPTION_HEIGHT, "")
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, _CAPTION_HEIGHT / figure.get_figheight(), 1, _SIZE[1] / figure.get_figheight()))
    axes.set(xlim=(0, _SIZE[0]), ylim=(0, _SIZE[1]))
    axes.set_axis_off()
    shades = np.repeat(to_rgba_array(GREY), len(points), axis=0)
    for region, colour in zip(regions, colours, strict=True):
        shades[region.members] = to_rgba_array(colour)
    _glow(axes, ground, points[drawn], shades[drawn])
    area = np.clip(60 / max(len(drawn), 1) ** 0.4, 0.3, 30) * (1 + 200 / (100 + len(drawn)))
    x, y = points[drawn].T
    axes.scatter(x, y, s=area, c=shades[drawn], alpha=0.8, linewidths=0, rasterized=len(drawn) > _MOST_SHAPES)
    labelled = _label(axes, ground, regions[:_MOST_LABELS], colours, lettering)
    caption = f"{counted(len(drawn), 'document')}, each in the colour of its first topic"
    caption += "; grey ones have none." if len(drawn) > sum(len(region.members) for region in regions) else "."
    caption += f" {labelled} of {len(regions):,} topics are labelled." * (labelled < len(regions))
    figure.supxlabel(caption, x=0.01, ha="left", fontsize=7, color=FAINT)
    return figure


def _on_paper(coordinates: Floats) -> Floats:
    low = np.nanmin(coordinates, axis=0, initial=1)
    high = np.nanmax(coordinates, axis=0, initial=0)
    points: Floats = (coordinates - (low + high) / 2) / np.maximum(high - low, 0.7) * (_SIZE - 2 * _MARGIN) + _SIZE / 2
    return points


def _regions(result: Clustering, points: Floats, ground: Ground) -> list[_Region]:
    """The largest first."""
    best, regions = best_fits(result.clusters), []
    for topic in result.clusters:
        if members := [position for position in topic.documents if best[position][0] is topic]:
            regions.append(_Region(topic.label, np.array(members), ground.heart(points[members])))
    return sorted(regions, key=lambda region: -len(region.members))


def _colours(hearts: Floats) -> list[str]:
    """Few colours can be told apart, so each topic takes the one whose other topics are furthest from it."""
    chosen = np.zeros(len(hearts), int)
    for number, heart in enumerate(hearts):
        crowding = 1 / (np.linalg.norm(hearts[:number] - heart, axis=1) ** 3 + 1e-6)
        chosen[number] = np.bincount(chosen[:number], crowding, len(COLOURS)).argmin()
    return [COLOURS[number] for number in chosen]


def _glow(axes: Axes, ground: Ground, points: Floats, shades: Floats) -> None:
    """A wash of the dots' colours behind them, which shows each topic's outline."""
    blurred = (ndimage.gaussian_filter(ground.counts(points, channel), ground.spacing / CELL) for channel in shades.T)
    *tints, density = (ndimage.zoom(channel.T, 2, order=1) for channel in blurred)
    colour = np.stack(tints, axis=-1) / np.maximum(density, 1e-9)[..., None]
    opacity = 0.25 * np.tanh(2500 * density / max(len(points), 1))
    extent = (0, _SIZE[0], 0, _SIZE[1])
    axes.imshow(np.dstack([colour.clip(0, 1), opacity]), origin="lower", extent=extent, interpolation="none")


def _label(axes: Axes, ground: Ground, regions: Sequence[_Region], colours: Sequence[str], lettering: Lettering) -> int:
    """Labels the regions that there is room for, and returns their number."""
    for region in regions:
        ground.reserve(region.heart)
    largest = 12 if len(regions) <= 25 else 10
    for region, colour in zip(regions, colours, strict=False):
        ink = _darkened(colour)
        size = 6.5 + (largest - 6.5) * (len(region.members) / len(regions[0].members)) ** 0.5
        label = lettering.lines(region.label, 18)
        text = axes.text(0, 0, label, size=size, color=ink, ha="center", va="center", **lettering.style)
        place = ground.place(np.array(text.get_window_extent().size) / axes.figure.dpi + 0.04, region.heart)
        if place is None:
            text.remove()
            continue
        text.set(position=place.centre, bbox={"boxstyle": "round,pad=0.1", "fc": (1, 1, 1, 0.55), "ec": "none"})
        axes.plot(*np.array([region.heart, place.edge]).T, color=ink, linewidth=0.5, alpha=0.8)
    return len(axes.texts)


def _darkened(colour: str) -> tuple[float, ...]:
    """As far as small letters on white need."""
    red, green, blue = to_rgb(colour)
    factor = min(1, 0.36 / (0.3 * red + 0.59 * green + 0.11 * blue))
    return red * factor, green * factor, blue * factor
