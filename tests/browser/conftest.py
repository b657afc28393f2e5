import os

import pytest

from tests.browser.driver import TIMEOUT_MS, Server, Tab, chromium, chromium_path


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        reason = "Chromium is not on PATH; install it, or name it in TOPICS_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from playwright.sync_api import expect

    expect.set_options(timeout=TIMEOUT_MS / 4)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def tab(browser, server):
    """A Japanese visitor. The test fails if a page asks for anything outside or logs an error."""
    logged = len(server.log)
    tab = Tab(browser, server)
    yield tab
    tab.context.close()
    assert tab.outside == []
    assert "Unexpected error" not in server.log[logged:], server.log[logged:]
