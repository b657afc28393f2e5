"""What the benchmarks share: their data, their clock and their tables."""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

import topics

Result = TypeVar("Result")


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder that holds corpora/ and files/")
    return arguments


def corpus_path(data: Path, name: str) -> Path:
    """The corpus whose file name starts with `name`."""
    return next((data / "corpora").glob(f"{name}*"))


def documents(data: Path, name: str) -> topics.Documents:
    """A text corpus, with each title as the first line of its text."""
    table = pd.read_json(corpus_path(data, name), lines=True, dtype=False, convert_dates=False)
    table["text"] = (table["title"].fillna("") + "\n" + table["text"]).str.strip()
    return topics.read(table.drop(columns="title"), text="text", labels="labels", id="id")


def corpus(data: Path, name: str) -> topics.Corpus:
    """A corpus at the default word rules, tokenized with MeCab, or a Yahoo set's counts."""
    path = corpus_path(data, name)
    if path.suffix != ".npz":
        return topics.prepare(documents(data, name), "mecab")
    labels = [[f"{code:02}" for code in np.flatnonzero(row)] for row in np.load(path)["Y"]]
    return topics.Corpus.from_counts(sparse.load_npz(path), labels)


def timed(work: Callable[..., Result], *args: Any, **kwargs: Any) -> tuple[float, Result]:
    """The wall-clock seconds that a call takes, and its result."""
    start = time.perf_counter()
    result = work(*args, **kwargs)
    return time.perf_counter() - start, result


def in_own_process(work: Callable[..., Result], *args: Any) -> Result:
    """Run a module-level function in a fresh process, so no contender warms or crashes another."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_leaving_no_workers, work, *args).result()


def _leaving_no_workers(work: Callable[..., Result], *args: Any) -> Result:
    """joblib's idle workers would otherwise keep the process alive for five minutes."""
    result = work(*args)
    for worker in multiprocessing.active_children():
        worker.terminate()
    return result


def plain_janome(texts: Iterable[str]) -> list[list[str]]:
    """The yardstick: one process, one tokenizer, the base forms of the content words."""
    from janome.tokenizer import Tokenizer

    tokenizer: Any = Tokenizer()
    kept = ("名詞", "動詞", "形容詞")
    return [
        [
            token.base_form
            for token in tokenizer.tokenize(text)
            if token.part_of_speech.startswith(kept)
        ]
        for text in texts
    ]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, printed row by row as the rows are measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
