"""What every figure has in common."""

import io
import textwrap

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from subtopic.writers.figures.lettering import FAINT

WIDTH = 7.2  # Inches: a journal's full page.


class Canvas(Figure):
    """A figure that a notebook shows without pyplot."""

    missing_letters = ""  # Those of its labels that no installed font has.

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png", dpi=130)
        return picture.getvalue()


def canvas(height: float, caption: str) -> Canvas:
    figure = Canvas(figsize=(WIDTH, height), layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    figure.supxlabel(textwrap.fill(caption, 135), x=0.01, ha="left", fontsize=7, color=FAINT)
    return figure
