"""The one place where a project changes."""

from collections.abc import Callable
from threading import Lock

from topics.project.project import Project

Change = Callable[[Project], Project]


class OpenProject:
    """The latest value of a project that pages and background work change at the same time.

    A change is a function of the latest value, so none can overwrite another.
    """

    def __init__(
        self, project: Project, on_change: Callable[[Project], None] | None = None
    ) -> None:
        self.project = project
        self._on_change = on_change
        self._lock = Lock()

    def update(self, change: Change) -> Project:
        with self._lock:
            self.project = change(self.project)
            if self._on_change:
                self._on_change(self.project)
            return self.project
