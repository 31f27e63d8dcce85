"""The explorer: one front end for the server, a self-contained file and notebooks."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
