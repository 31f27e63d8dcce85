"""A result as one page that holds the explorer."""

from typing import BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.writers import View
from subtopic.writers.explorer.page import page_of


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    stream.write(page_of(result, view).encode())
