"""Works every kind of control on every page in Chromium, and times the server's answer."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Error as PlaywrightError

from benchmarks.timed_server import MARK
from tests.browser.driver import PAGES, Server, Tab, chromium
from topics import Project

Timing = tuple[str, float]

# Of the controls that one loop draws, such as a button for each topic, only the last is tried.
_MARK_NEXT = """(main, tried) => {
  const kinds = ['[data-testid="stSelectbox"] [role="combobox"]', '[data-testid="stSlider"] input',
    '[data-testid="stCheckbox"] label', '[data-testid="stRadio"] label:has(input)', 'summary',
    '[data-testid="stButtonGroup"] button', '[data-testid="stButton"] button',
    '[data-testid="stFormSubmitButton"] button', '[data-testid="stPagination"] button',
    '.js-plotly-plot .point'];
  main.querySelector('[data-next]')?.removeAttribute('data-next');
  for (const kind of kinds) for (const control of [...main.querySelectorAll(kind)].reverse()) {
    const box = control.closest('[data-testid="stElementContainer"]') ?? control;
    const text = (box.innerText ?? '').split('\\n')[0] || control.ariaLabel || '';
    const name = (box.className.match?.(/st-key-(\\S+)/)?.[1] ?? text).replace(/[-_\\d]{2,}.*/, '');
    if (control.checkVisibility() && !control.disabled && !tried.includes(name)) {
      control.dataset.next = '';
      return [name, kind, text];
    }
  }
}"""
_DESTRUCTIVE = re.compile("remove|delete|open|sample", re.IGNORECASE)
_MOST_PER_TAB = 12


def launch_and_sample(home: Path) -> Iterator[Timing]:
    with chromium() as browser:
        start = time.perf_counter()
        with Server(home) as server:
            tab = Tab(browser, server, "en")
            tab.page.goto(server.url)
            tab.main.get_by_text(tab.t("samples.title_town_survey")).wait_for()
            yield "launch to first screen", time.perf_counter() - start
            tab.settle()
            start = time.perf_counter()
            for key in ("samples.title_town_survey", "app.find_topics"):
                tab.main.get_by_role("button", name=tab.t(key)).click()
            tab.main.get_by_text(tab.t("topics.typical")).wait_for()
            yield "sample to labelled topics", time.perf_counter() - start


def clicks(project: Project, home: Path) -> Iterator[Timing]:
    """Each timing is the server's; one whose name ends in "cancel" is until the job has gone."""
    with Server(home, module="benchmarks.timed_server") as server, chromium() as browser:
        tab = Tab(browser, server, "en", viewport={"width": 1280, "height": 2400})
        tab.open("data", project)
        for page in reversed(PAGES):  # Words and Data come last, as they change the corpus.
            link = tab.page.get_by_test_id("stSidebarNavLink").nth(PAGES.index(page))
            yield from _answer(tab, f"{page}: open", link.click)
            tabs = tab.main.get_by_role("tab")
            tried: list[str] = []
            for index in range(max(tabs.count(), 1)):
                if 0 < index < tabs.count():
                    name = f"{page}: tab {tabs.nth(index).inner_text()}"
                    yield from _answer(tab, name, tabs.nth(index).click)
                yield from _controls(tab, page, tried)
        if "Traceback" in server.log:
            raise RuntimeError(server.log)


def _controls(tab: Tab, page: str, tried: list[str]) -> Iterator[Timing]:
    for _ in range(_MOST_PER_TAB):
        found = tab.main.evaluate(_MARK_NEXT, tried)
        if not found:
            return
        name, kind, text = found
        tried.append(name)
        if not _DESTRUCTIVE.search(name):
            yield from _answer(tab, f"{page}: {text[:30] or name}", lambda k=kind: _work(tab, k))


def _work(tab: Tab, kind: str) -> None:
    control = tab.main.locator("[data-next]")
    if "stSlider" in kind:
        control.press("ArrowRight", timeout=3000)
        return
    control.click(force=True, timeout=3000)
    if "stSelectbox" in kind:
        tab.page.get_by_role("option").last.click(timeout=3000)


def _answer(tab: Tab, name: str, act: Callable[..., Any]) -> Iterator[Timing]:
    logged = len(tab.server.log)
    with suppress(PlaywrightError):  # A control that is covered, or has gone, is passed over.
        act()
    tab.settle(jobs=False)
    runs = re.findall(f"{MARK} (.+)", tab.server.log[logged:])
    if runs:
        yield name, max(map(float, runs))
    job = tab.main.locator(".st-key-job")
    if job.count():
        with suppress(PlaywrightError):
            job.get_by_role("button").dispatch_event("click", timeout=500)
            start = time.perf_counter()
            job.wait_for(state="detached")
            yield f"{name}, cancel", time.perf_counter() - start
        tab.settle()
