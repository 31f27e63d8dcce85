"""What `evaluate()` returns: its figures, which show themselves as tables and as a chart."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from subtopic.base.files import replacing
from subtopic.evaluation.figures import Figures
from subtopic.evaluation.tables import as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Evaluation(Figures):
    def chart(self) -> "Figure":
        """A Matplotlib figure of the measures, and of outliers and density where there are any."""
        from subtopic.evaluation.charts import draw

        return draw(self)

    def save_chart(self, path: str | os.PathLike[str]) -> None:
        """Writes `chart()` as PNG, SVG or PDF, by the file's extension."""
        from subtopic.evaluation.charts import write

        with replacing(path) as stream:
            write(self.chart(), stream, Path(path).suffix.lower().removeprefix("."))

    def __repr__(self) -> str:
        return as_text(self)
