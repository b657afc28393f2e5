"""How much is read at most. Each limit is far above real use, and is checked before the work."""

from topics.errors import TopicsError

MEGABYTE = 1_000_000

FILE_BYTES = 500 * MEGABYTE
UNPACKED_BYTES = 1000 * MEGABYTE
FILES = 200_000
NESTING = 3
ROWS = 2_000_000
COLUMNS = 16_384
CELLS = 50_000_000
TEXT_LENGTH = 5_000_000
SPARSE_SHEET_CELLS = 10_000_000
"""The largest rectangle for a sheet that is nearly all empty, and so under `SPARSE_SHEET_BYTES`."""
SPARSE_SHEET_BYTES = 20 * MEGABYTE


def unpacked_allowance(packed_bytes: int) -> int:
    """How far a packed file may grow. Real text grows about fivefold, a bomb a thousandfold."""
    return min(UNPACKED_BYTES, max(100 * MEGABYTE, 100 * packed_bytes))


def check_file(name: str, size: int) -> None:
    if size > FILE_BYTES:
        raise TopicsError("reading.too_large", file=name, limit=FILE_BYTES // MEGABYTE)


def check_unpacked(name: str, size: int, allowance: int) -> None:
    if size > allowance:
        raise TopicsError("reading.too_large_unpacked", file=name, limit=allowance // MEGABYTE)


def check_files(name: str, count: int) -> None:
    if count > FILES:
        raise TopicsError("reading.too_many_files", file=name, limit=FILES)


def check_table(name: str, rows: int, columns: int) -> None:
    if rows > ROWS:
        raise TopicsError("reading.too_many_rows", file=name, limit=ROWS)
    if columns > COLUMNS:
        raise TopicsError("reading.too_many_columns", file=name, limit=COLUMNS)
    check_cells(name, rows * columns)


def check_cells(name: str, cells: int) -> None:
    if cells > CELLS:
        raise TopicsError("reading.too_many_cells", file=name, limit=CELLS)
