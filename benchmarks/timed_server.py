"""The dashboard, writing to its log how long the server spent on each run of a page."""

import time
from typing import Any

from streamlit.runtime.scriptrunner import script_runner

from topics.cli import main

MARK = "script seconds:"


def _timed(*args: Any, _run: Any = script_runner.exec_func_with_error_handling) -> Any:
    start = time.perf_counter()
    try:
        return _run(*args)
    finally:
        print(MARK, time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    script_runner.exec_func_with_error_handling = _timed  # type: ignore[assignment]
    raise SystemExit(main())
