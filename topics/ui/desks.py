"""The projects open in this server. Every tab on a project shares its one desk."""

import time
from collections.abc import Callable, Hashable
from pathlib import Path
from threading import Lock
from typing import Any

from topics.errors import TopicsError
from topics.messages import Message
from topics.progress import Progress
from topics.project import OpenProject, Project
from topics.project.autosave import Autosave
from topics.project.open_project import UntilCancelled
from topics.project.store import ProjectFolder, Store
from topics.ui.jobs import Job, Scheduler

Work = Callable[[OpenProject, Progress], object]

IDLE_SECONDS = 30 * 60
MAX_OPEN_BYTES = 2 * 2**30
"""Past this much data in all, the projects unused for longest are closed; they reopen on demand."""
MAX_WAITING_JOBS = 5


class Desk:
    """An open project with its saving and its background jobs."""

    def __init__(self, project: Project, autosave: Autosave) -> None:
        self.autosave = autosave
        self.opened = OpenProject(project, autosave.request)
        self.jobs: list[Job] = []
        self.scratch: dict[str, Any] = {}
        """Results that should survive a reload but are not worth saving, such as a built export."""
        self.last_used = time.monotonic()

    @property
    def size(self) -> int:
        """Roughly the bytes it holds, with a floor so that many tiny projects count too."""
        return max(self.opened.project.size, MAX_OPEN_BYTES // 200)

    @property
    def id(self) -> str:
        return self.autosave.folder.path.name

    @property
    def active_jobs(self) -> list[Job]:
        return [job for job in self.jobs if job.is_active]

    def cancel(self) -> None:
        for job in self.jobs:
            job.cancelled.set()


class Desks:
    def __init__(self) -> None:
        self._desks: list[Desk] = []
        self._scheduler = Scheduler()
        self._listing = Lock()
        self._opening = Lock()
        """Held while a project is read or deleted, which clicks on open ones do not wait for."""

    @property
    def n_busy(self) -> int:
        return sum(bool(desk.active_jobs) for desk in self._desks)

    def create(self, store: Store, project: Project) -> Desk:
        desk = self._add(project, Autosave(store.new_folder(), saved=None))
        desk.autosave.request(project)
        return desk

    def get(self, store: Store, project_id: str) -> Desk | None:
        """The project's desk, opening it from the store if need be."""
        desk = self._find(store.root / project_id)
        if desk is None:
            with self._opening:
                desk = self._find(store.root / project_id)
                if desk is None and store.holds(project_id):
                    folder = store.folder(project_id)
                    project = folder.read()
                    desk = self._add(project, Autosave(folder, saved=project))
        if desk:
            desk.last_used = time.monotonic()
        return desk

    def start(self, desk: Desk, lane: Hashable, title: Message, work: Work) -> Job:
        if len(desk.active_jobs) >= MAX_WAITING_JOBS:
            raise TopicsError("app.too_many_jobs")
        job = Job(
            title, lambda progress: work(UntilCancelled(desk.opened, progress.cancel), progress)
        )
        desk.jobs = [*desk.active_jobs, job]
        self._scheduler.submit(lane, job)
        return job

    def delete(self, folder: ProjectFolder) -> None:
        if desk := self._find(folder.path):
            desk.cancel()
            desk.autosave.stop()
        with self._opening:
            self._drop([desk] if desk else [])
            folder.delete()

    def tidy(self) -> None:
        """Try failed saves again, and drop from memory the projects that are idle or in excess."""
        size, released = sum(desk.size for desk in self._desks), []
        for desk in sorted(self._desks, key=lambda desk: desk.last_used):
            idle = time.monotonic() - desk.last_used
            unwanted = idle > (60 if size > MAX_OPEN_BYTES else IDLE_SECONDS)
            if not desk.autosave.is_saved:
                desk.autosave.retry()
            elif unwanted and not desk.active_jobs:
                released.append(desk)
                size -= desk.size
        self._drop(released)

    def close(self) -> None:
        """Stop the work and wait until what was finished is saved."""
        for desk in self._desks:
            desk.cancel()
        for desk in self._desks:
            desk.autosave.flush()

    def _add(self, project: Project, autosave: Autosave) -> Desk:
        desk = Desk(project, autosave)
        with self._listing:
            self._desks = [*self._desks, desk]
        return desk

    def _drop(self, desks: list[Desk]) -> None:
        with self._listing:
            self._desks = [desk for desk in self._desks if desk not in desks]

    def _find(self, path: Path) -> Desk | None:
        return next((desk for desk in self._desks if desk.autosave.folder.path == path), None)


DESKS = Desks()
