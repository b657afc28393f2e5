"""What the server does besides drawing pages."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

from starlette.middleware import Middleware

from topics.ui.desks import DESKS
from topics.ui.gate import Gate

MIDDLEWARE = [Middleware(Gate)]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    Thread(target=_warm_up, daemon=True).start()
    tidying = asyncio.create_task(_release_idle_projects())
    yield
    tidying.cancel()
    DESKS.close()


def _warm_up() -> None:
    """Compile or load the kernels while the user is still choosing a file."""
    from topics.project import OpenProject, Project, steps
    from topics.reading import read
    from topics.samples import SAMPLES

    table = read(SAMPLES["town_survey"].path).table.head(30)
    steps.find_topics(OpenProject(Project(read(table))), n_topics=2)


async def _release_idle_projects() -> None:
    while True:
        await asyncio.sleep(60)
        await asyncio.to_thread(DESKS.release_idle)
