"""Times every feature through the library, the command and the dashboard, worst first."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

import pandas as pd
import psutil

import topics
from benchmarks import common
from benchmarks.clicks import clicks, launch_and_sample
from topics.export.report import report_html
from topics.export.results import results_workbook
from topics.models import MODELS
from topics.project import OpenProject, Project, save, steps
from topics.samples import SAMPLES

_CORPORA = ("sample", "economy_watchers", "livedoor", "economy_watchers x10", "livedoor x10")
_N_TOPICS = 20
_MOST_CODED = 2000


class Figure(NamedTuple):
    corpus: str
    interface: str
    what: str
    value: float
    unit: str = "s"
    target: float | None = None


def write_input(data: Path, corpus: str, path: Path) -> None:
    """The corpus as JSON Lines. A tenfold one has new sentences, and ten times the coded rows."""
    name, _, tenfold = corpus.partition(" x")
    if name == "sample":
        documents = topics.read(SAMPLES["town_survey"].path)
    else:
        documents = common.documents(data, name)
    rows = random.Random(0).sample(range(len(documents)), len(documents))
    coded = set(rows[:_MOST_CODED])
    table = pd.DataFrame(
        {
            "text": documents.texts,
            "labels": [
                codes if row in coded else None for row, codes in enumerate(documents.labels)
            ],
            "date": pd.Series(documents.dates).dt.strftime("%Y-%m-%d"),
        }
    )
    copies = [
        table.assign(text=_varied(documents.texts, seed)) for seed in range(1, int(tenfold or 1))
    ]
    pd.concat([table, *copies]).to_json(path, orient="records", lines=True, force_ascii=False)


def _varied(texts: tuple[str, ...], seed: int) -> list[str]:
    """Each sentence gains a word from elsewhere, so that no copy repeats another's sentences."""
    draw = random.Random(seed)
    words = (
        pd.Series(draw.sample(texts, 2000)).str.findall("[一-龥]{2}").explode().dropna().tolist()
    )
    return [
        "".join(f"{draw.choice(words)}の{part}。" for part in text.split("。") if part.strip())
        for text in texts
    ]


def measured(work: Callable[[], Any]) -> tuple[float, float, Any]:
    """Seconds, the peak gigabytes of this process and its workers together, and the result."""
    process, done, peak = psutil.Process(), Event(), [0]

    def watch() -> None:
        while not done.wait(0.05):
            try:
                family = [process, *process.children(recursive=True)]
                peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))
            except psutil.NoSuchProcess:
                continue

    Thread(target=watch).start()
    try:
        seconds, result = common.timed(work)
    finally:
        done.set()
    return seconds, max(peak[0], process.memory_info().rss) / 1e9, result


def library(name: str, path: Path, saved: Path) -> list[Figure]:
    """Each call in turn, in one process, so a call's memory includes the results before it."""
    steps.warm_up()
    figures = []

    def call(what: str, work: Callable[[], Any], most: float | None = None) -> Any:
        seconds, gigabytes, result = measured(work)
        figures.append(Figure(name, "library", what, seconds))
        figures.append(Figure(name, "library", what, gigabytes, "GB", most))
        return result

    most = 4 if name == "livedoor x10" else None
    documents = call("read", lambda: topics.read(path), most)
    corpus = call("prepare", lambda: topics.prepare(documents, _tokenizer(name)), most)
    fit = call("LDA", lambda: topics.LDA(n_topics=_N_TOPICS).fit(corpus), most)
    call("label", lambda: topics.label(corpus, fit), most)
    call("label, the paper's method", lambda: topics.label(corpus, fit, "paper"))
    for key in ("nb", "mixture", "pmm", "plsa", "hdp"):
        model = MODELS[key]() if key == "hdp" else MODELS[key](n_topics=_N_TOPICS)
        call(type(model).__name__, lambda model=model: model.fit(corpus))  # type: ignore[misc]
    call("code", lambda: topics.code(corpus))
    opened = OpenProject(Project(documents, corpus))
    call("find_topics", lambda: steps.find_topics(opened))
    call("save", lambda: save(opened.project, saved))
    call("load", lambda: topics.load(saved))
    call("report", lambda: report_html(opened.project))
    call("workbook", lambda: results_workbook(opened.project))
    return figures


def command(name: str, path: Path) -> Iterator[Figure]:
    shared = [path, "--tokenizer", _tokenizer(name)]
    for what, arguments in {
        "read": shared,
        "run": [*shared, "--topics", _N_TOPICS, "--out", path.with_name("run")],
        "code": [*shared, "--out", path.with_name("coded.xlsx")],
    }.items():
        yield Figure(name, "command", what, _command_seconds(what, *arguments))


def dashboard(name: str, saved: Path) -> Iterator[Figure]:
    for what, seconds in clicks(topics.load(saved), saved.with_name("home")):
        target = 1 if name.endswith("x10") or what.endswith("cancel") else 0.3
        yield Figure(name, "dashboard", what, seconds, "s", target)


def growth(figures: list[Figure]) -> Iterator[Figure]:
    """Ten times the input over the input, for each call and subcommand."""
    values = {(f.corpus, f.interface, f.what, f.unit): f.value for f in figures}
    for (corpus, interface, what, unit), value in values.items():
        small = values.get((corpus.removesuffix(" x10"), interface, what, unit))
        if corpus.endswith("x10") and small and interface != "dashboard":
            kind = "time" if unit == "s" else "memory"
            yield Figure(corpus, interface, f"{what}, growth in {kind}", value / small, "x", 12)


def _tokenizer(name: str) -> str:
    return "janome" if name == "sample" else "mecab"


def _command_seconds(*arguments: object) -> float:
    line = [sys.executable, "-m", "topics", *map(str, arguments)]
    return common.timed(subprocess.run, line, stdout=subprocess.DEVNULL, check=True)[0]


def measure(data: Path, name: str, skip: Collection[str]) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path, saved = Path(folder) / "input.jsonl", Path(folder) / "project.topics"
        write_input(data, name, path)
        yield from common.in_own_process(library, name, path, saved)
        if "command" not in skip:
            yield from command(name, path)
        if "dashboard" not in skip:
            yield from dashboard(name, saved)
        if "dashboard" not in skip and name == "sample":
            for what, seconds in launch_and_sample(Path(folder) / "first"):
                yield Figure(name, "dashboard", what, seconds, "s", 3)


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--corpora", nargs="+", choices=_CORPORA, default=_CORPORA)
    parser.add_argument("--skip", nargs="+", choices=("command", "dashboard"), default=())
    options = parser.parse_args()
    figures = [Figure("", "command", "--help", _command_seconds("--help"), "s", 0.3)]
    steps.warm_up()
    for name in options.corpora:
        for figure in measure(options.data, name, options.skip):
            print(*figure[:3], f"{figure.value:.2f} {figure.unit}", file=sys.stderr, flush=True)
            figures.append(figure)
    figures += list(growth(figures))
    figures.sort(key=lambda f: (f.value / f.target if f.target else 0, f.value), reverse=True)
    common.print_table(
        ["Corpus", "Interface", "What", "Measured", "Target"],
        (
            [*f[:3], f"{f.value:.2f} {f.unit}", f"{f.target} {f.unit}" if f.target else ""]
            for f in figures
        ),
    )


if __name__ == "__main__":
    main()
