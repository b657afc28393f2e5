"""Sharing the sentences out over processes, when that pays."""

from collections.abc import Generator, Iterator, Sequence
from itertools import takewhile
from threading import Event, Lock

from topics.text.analyzers import ANALYZERS
from topics.text.scanning import Scan, scan

_START_SECONDS = 0.7
"""What it costs to start the worker processes."""
_MOST_WORKERS = 8
# A batch is the wait before Cancel is noticed, and a thread may share its core with many others.
_WORKER_BATCH_SECONDS = 0.12
_THREAD_BATCH_SECONDS = 0.02

# One job already fills every core. A second would queue behind it, unable to cancel.
_workers_in_use = Lock()


def expected_seconds(texts: Sequence[str], tokenizer: str = "janome") -> float:
    """Roughly how long `tokenize` will take on this machine's cores."""
    alone = _seconds_alone(texts, tokenizer)
    workers = _workers_for(alone)
    return alone if workers == 1 else _START_SECONDS + alone / workers


def scan_all(sentences: list[str], tokenizer: str) -> Generator[Scan, None, None]:
    """The scans of consecutive batches. Close the iterator to stop early."""
    workers = _workers_for(_seconds_alone(sentences, tokenizer))
    if workers == 1 or not _workers_in_use.acquire(blocking=False):
        for batch in _batches(sentences, tokenizer, _THREAD_BATCH_SECONDS):
            yield scan(batch, tokenizer)
        return
    try:
        yield from _scan_in_workers(sentences, tokenizer, workers)
    finally:
        _workers_in_use.release()


def _scan_in_workers(sentences: list[str], tokenizer: str, workers: int) -> Iterator[Scan]:
    from joblib import Parallel, delayed

    stopped = Event()
    batches = _batches(sentences, tokenizer, _WORKER_BATCH_SECONDS)
    wanted = takewhile(lambda _: not stopped.is_set(), batches)
    run = Parallel(workers, return_as="generator", batch_size=1)
    scans = run(delayed(scan)(batch, tokenizer) for batch in wanted)
    try:
        for result in scans:  # noqa: UP028 (`yield from` would pass `close` on)
            yield result
    finally:
        # Closing joblib's generator would kill the workers, and any other work they are doing.
        stopped.set()
        for _ in scans:
            pass


def _batches(sentences: list[str], tokenizer: str, seconds: float) -> Iterator[list[str]]:
    limit = seconds * ANALYZERS[tokenizer].characters_per_second
    start = size = 0
    for end, sentence in enumerate(sentences, 1):
        size += len(sentence)
        if size >= limit or end == len(sentences):
            yield sentences[start:end]
            start, size = end, 0


def _seconds_alone(texts: Sequence[str], tokenizer: str) -> float:
    japanese = sum(len(text) for text in texts if not text.isascii())
    english = sum(map(len, texts)) - japanese
    fastest = max(analyzer.characters_per_second for analyzer in ANALYZERS.values())
    return japanese / ANALYZERS[tokenizer].characters_per_second + english / fastest


def _workers_for(seconds_alone: float) -> int:
    if seconds_alone < 3 * _START_SECONDS:
        return 1
    from joblib import cpu_count

    return min(cpu_count(), _MOST_WORKERS, int(seconds_alone / _START_SECONDS))
