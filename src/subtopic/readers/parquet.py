"""Parquet."""

from typing import Any

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.records import distinct_names
from subtopic.readers.decoding import Content
from subtopic.readers.streams import check_size
from subtopic.readers.table import Table

_BATCH = 256  # Rows unpacked between checks of the size. One stored text may stand for millions of cells.


def read_parquet(content: Content, limit: int) -> Documents:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise SubtopicError(
            f"{content.name} is Parquet, which needs pyarrow; install that or the parquet extra, or export it as CSV"
        ) from None
    rows: list[tuple[Any, ...]] = []
    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(content.data))
        check_count(file.metadata.num_rows)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_size(sum(group.total_byte_size for group in groups), len(content.data), content.name, limit)
        size = 0
        for batch in file.iter_batches(_BATCH, use_threads=False):
            size += batch.nbytes
            check_size(size, len(content.data), content.name, limit)
            rows += zip(*(column.to_pylist() for column in batch.columns), strict=True)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise SubtopicError(f"{content.name} can't be read as Parquet: {' '.join(str(error).split()):.200}") from None
    return Documents(Table(distinct_names(file.schema_arrow.names), rows))
