"""Time `topics.read` on large inputs, beside pandas reading the same bytes as a bare table."""

import gzip
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time

import pandas as pd

import topics
from benchmarks.common import corpus_path, parser, print_table
from topics.reading import Upload

PEERS: dict[str, Callable[[io.BytesIO], pd.DataFrame]] = {
    ".csv": partial(pd.read_csv, dtype=str, na_filter=False),
    ".jsonl": partial(pd.read_json, lines=True, dtype=False),
    ".xlsx": partial(pd.read_excel, engine="calamine", dtype=str, na_filter=False),
}


def files(data: Path) -> Iterator[Upload]:
    yield Upload("fukui_survey.xlsx", (data / "files" / "fukui_survey.xlsx").read_bytes())
    answers = topics.read(corpus_path(data, "economy")).table
    articles = gzip.decompress(corpus_path(data, "livedoor").read_bytes())
    for copies in (1, 10):
        table = pd.concat([answers] * copies).to_csv(index=False)
        yield Upload(f"economy_watchers_x{copies}.csv", table.encode())
    for copies in (1, 10):
        yield Upload(f"livedoor_x{copies}.jsonl", articles * copies)


def measure(file: Upload) -> tuple[str, ...]:
    start = process_time()
    documents = topics.read(file)
    seconds = process_time() - start
    PEERS[file.suffix](io.BytesIO(file.data))
    peer = process_time() - start - seconds
    figures = f"{len(documents):,}", f"{seconds:.2f}", f"{peer:.2f}", f"{seconds / peer:.1f}"
    return file.name, *figures


if __name__ == "__main__":
    header = ("File", "Rows", "`read` (CPU s)", "pandas (CPU s)", "Time ratio")
    print_table(header, map(measure, files(parser(__doc__).parse_args().data)))
