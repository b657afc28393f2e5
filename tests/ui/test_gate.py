"""The gate in front of a stand-in application, with no network."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from topics.ui.gate import PASSPHRASE_VARIABLE, Gate


def ask(kind="http", body=None, **headers):
    """Whether a request reached the application, and the headers of the response."""
    reached, sent = [], []

    async def application(scope, receive, send):
        reached.append(True)
        await send({"type": "http.response.start", "status": 200, "headers": []})

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    scope = {
        "type": kind,
        "method": "GET" if body is None else "POST",
        "path": "/",
        "query_string": b"",
        "headers": [(k.encode(), v.encode()) for k, v in {"host": "localhost", **headers}.items()],
    }
    # In a thread of its own, since Playwright may have a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, Gate(application)(scope, receive, send)).result()
    cookies = [
        v.decode().split(";")[0] for k, v in sent[0].get("headers", []) if k == b"set-cookie"
    ]
    return bool(reached), "; ".join(cookies)


@pytest.fixture
def passphrase(monkeypatch):
    monkeypatch.setenv(PASSPHRASE_VARIABLE, "open sesame")


def test_each_browser_gets_its_own_identity_once():
    (reached, first), (_, second) = ask(), ask()
    assert reached
    assert first != second
    assert ask(cookie=first) == (True, "")


def test_a_socket_from_another_origin_never_reaches_streamlit():
    assert ask("websocket", origin="http://localhost")[0]
    assert not ask("websocket", origin="http://localhost:9")[0]


def test_nothing_passes_without_the_passphrase(passphrase):
    assert not ask()[0]
    assert not ask("websocket")[0]
    _, cookies = ask(body=b"passphrase=guess")
    assert not ask(cookie=cookies)[0]


def test_the_passphrase_admits_that_browser_only(passphrase):
    _, cookies = ask(body=b"passphrase=open+sesame")
    assert ask(cookie=cookies)[0]
    assert ask("websocket", cookie=cookies)[0]
    assert not ask(cookie=cookies.replace("topics_visitor=", "topics_visitor=x"))[0]
