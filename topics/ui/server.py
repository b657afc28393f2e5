"""What the server does besides drawing pages."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

from starlette.middleware import Middleware

from topics.project.steps import warm_up
from topics.ui.desks import DESKS
from topics.ui.gate import Gate

MIDDLEWARE = [Middleware(Gate)]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    Thread(target=warm_up, daemon=True).start()
    tidying = asyncio.create_task(_tidy_every_minute())
    yield
    tidying.cancel()
    DESKS.close()


async def _tidy_every_minute() -> None:
    while True:
        await asyncio.sleep(60)
        await asyncio.to_thread(DESKS.tidy)
        gc.collect()  # What a value remembers refers back to it, so only this frees old ones.
