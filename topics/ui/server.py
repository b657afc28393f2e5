"""What the server does besides drawing pages."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pkgutil import walk_packages
from threading import Thread

from starlette.middleware import Middleware

import topics.ui
from topics.project.steps import warm_up
from topics.ui.desks import DESKS
from topics.ui.gate import Gate

MIDDLEWARE = [Middleware(Gate)]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    Thread(target=_warm_up, daemon=True).start()
    tidying = asyncio.create_task(_tidy_every_minute())
    yield
    tidying.cancel()
    DESKS.close()


def _warm_up() -> None:
    """Do the first fit's and the first clicks' one-off work while the user is choosing a file."""
    warm_up()
    for module in walk_packages(topics.ui.__path__, "topics.ui."):
        import_module(module.name)
    import_module("scipy.stats")
    gc.freeze()  # Or each full collection would walk all these modules during a click.


async def _tidy_every_minute() -> None:
    while True:
        await asyncio.sleep(60)
        await asyncio.to_thread(DESKS.tidy)
        gc.collect()  # What a value remembers refers back to it, so only this frees old ones.
