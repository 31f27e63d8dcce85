"""Facts about the installed package."""

from pathlib import Path

VERSION = "0.1.0"
FOLDER = Path(__file__).parent.parent
EXAMPLE = FOLDER / "examples" / "mercury.json"
