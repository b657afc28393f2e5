"""Changing the project's coding, at once or in the background."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from topics.coding.state import CodingState
from topics.coding.training import assess, retrain
from topics.messages import Message
from topics.progress import Progress
from topics.project import OpenProject, Project, steps
from topics.ui import workspace

Change = Callable[[CodingState], CodingState]


def change_coding(change: Change) -> None:
    workspace.update(partial(_changed, change))


def start_training() -> None:
    workspace.start(Message("coding.training"), _train)


def _train(opened: OpenProject, progress: Progress) -> None:
    """Decisions made meanwhile are kept, and the codes are kept even if the rest is cancelled."""
    tokenized = 0.0 if opened.project.corpus is not None else 0.6
    corpus = steps.prepare_words(opened, progress.part(0, tokenized))
    state, progress = opened.project.coding, progress.part(tokenized, 1)
    result = retrain(state, corpus, progress.part(0, 0.3))
    opened.update(partial(_changed, partial(replace, result=result, report=None)))
    report = assess(state, corpus, progress.part(0.3, 1, Message("coding.assessing")))
    opened.update(partial(_changed, partial(replace, report=report)))


def _changed(change: Change, project: Project) -> Project:
    return replace(project, coding=change(project.coding))
