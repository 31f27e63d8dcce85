"""Users' text in a figure: in fonts that have its letters, cut to length, and never read as a formula."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from rich.cells import cell_len, set_cell_size

from subtopic.writers.terminal import one_line

_USUAL = "DejaVu Sans"  # It comes with Matplotlib, and covers Latin, Greek, Cyrillic, Hebrew and Arabic.
INK = "#222222"
FAINT = "#666666"


class Lettering:
    def __init__(self, texts: Iterable[str]) -> None:
        self.families = [_USUAL]
        self.missing = _lacking(font_manager.findfont(_USUAL), set(one_line("".join(texts))))
        for font in _installed_fonts() if self.missing else ():
            if (still := _lacking(font.fname, self.missing)) != self.missing:
                self.families.append(font.name)
                self.missing = still
            if not self.missing:
                break

    @property
    def style(self) -> dict[str, Any]:
        """The arguments for any of Matplotlib's functions that make text."""
        return {"fontfamily": [*self.families, "sans-serif"], "parse_math": False}

    def line(self, text: str, width: int) -> str:
        """Without symbols that no font has, such as emoji. A missing letter stays, for an SVG viewer's own fonts."""
        text = one_line("".join(each for each in text if each.isalnum() or each not in self.missing))
        return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"

    def lines(self, text: str, width: int) -> str:
        """On two lines of about equal length, if it is too wide for one."""
        words = self.line(text, 2 * width).split(" ")
        if cell_len(" ".join(words)) <= width or len(words) == 1:
            return " ".join(words)
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
        return "\n".join(min(halves, key=lambda pair: max(map(cell_len, pair))))


def _lacking(path: str, characters: set[str]) -> set[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # Matplotlib remembers fonts that have since been removed.
        return characters
    return {character for character in characters if not font.get_char_index(ord(character))}


@cache
def _installed_fonts() -> list[font_manager.FontEntry]:
    """Upright ones of normal weight first, and sans-serif before others."""
    manager = font_manager.fontManager
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):  # Such as a font of coloured bitmaps.
            manager.addfont(path)  # Matplotlib lists the fonts only once, and misses any that are installed later.
    fonts = [font for font in manager.ttflist if not font.name.startswith("Last Resort")]  # It has only boxes.
    return sorted(
        fonts, key=lambda font: (font.style != "normal", font.weight != 400, "Sans" not in font.name, font.name)
    )
