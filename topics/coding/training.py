"""Training on a project's codes: the file's, those decided in the page, and those of topics."""

from dataclasses import replace

import numpy as np

from topics.coding.coder import obstacle, train
from topics.coding.report import FEW_EXAMPLES, Report
from topics.coding.result import Coding
from topics.coding.state import CodingState, TopicCode
from topics.coding.validation import cross_validate
from topics.corpus.corpus import Corpus
from topics.documents import Codes
from topics.progress import SILENT, Progress

_TOPIC_SAMPLE = 1500
_ENOUGH_CODED = 100


def retrain(state: CodingState, corpus: Corpus, progress: Progress = SILENT) -> Coding:
    """One coder for the codes that people have taught, and one for those that rest on topics."""
    current, resting = state.current(corpus), _resting_on_topics(state, corpus)
    taught = _taught(current, corpus, resting)
    lessons = [] if resting and obstacle(taught) else [taught]
    if resting:
        lessons.append(_from_topics(current, corpus, resting))
    coders = [
        train(lesson, 0, progress.part(0.3 * index, 0.3 * (index + 1)))
        for index, lesson in enumerate(lessons)
    ]
    result = Coding.of(corpus, coders, progress.part(0.6, 1))
    return replace(result, labels=current.labels, unjudged=current.unjudged)


def assess(state: CodingState, corpus: Corpus, progress: Progress = SILENT) -> Report | None:
    """The accuracy of the codes that people have taught, on the rows that are a fair sample."""
    taught = _taught(state.current(corpus), corpus, _resting_on_topics(state, corpus))
    return cross_validate(taught, picked=state.picked(corpus), progress=progress)


def _resting_on_topics(state: CodingState, corpus: Corpus) -> list[TopicCode]:
    current = state.current(corpus)
    coded = [codes for codes in current.labels if codes is not None]
    return [
        code
        for code in state.topic_codes
        if current.unjudged[code.name]
        or len(coded) < _ENOUGH_CODED
        or sum(code.name in codes for codes in coded) < FEW_EXAMPLES
    ]


def _taught(current: Coding, corpus: Corpus, resting: list[TopicCode]) -> Corpus:
    left_out = {code.name for code in resting}
    labels = (
        codes and tuple(name for name in codes if name not in left_out) for codes in current.labels
    )
    return replace(corpus, labels=tuple(labels))


def _from_topics(current: Coding, corpus: Corpus, resting: list[TopicCode]) -> Corpus:
    """A sample coded by its topics, and the documents in which people have judged these codes."""
    order = np.random.default_rng(0).permutation(np.flatnonzero(corpus.lengths > 0))
    rows, members = set(order[:_TOPIC_SAMPLE].tolist()), {}
    for code in resting:
        members[code.name] = has = code.members.copy()
        judged = np.setdiff1d(np.flatnonzero(current.by_person.coded), current.unjudged[code.name])
        has[judged] = [code.name in (current.labels[row] or ()) for row in judged]
        # However small the topic, the sample holds some of it.
        rows.update(judged.tolist(), order[has[order]][:FEW_EXAMPLES].tolist())
    labels: list[Codes] = [None] * len(corpus)
    for row in rows:
        labels[row] = tuple(name for name, has in members.items() if has[row])
    return replace(corpus, labels=tuple(labels))
