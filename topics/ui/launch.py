"""Starting the dashboard from the command."""

import os
import socket
import time
import webbrowser
from contextlib import suppress
from threading import Thread

from streamlit.web import cli as streamlit_cli

from topics.errors import TopicsError
from topics.messages import Language, translate
from topics.samples import APP_FOLDER
from topics.ui.gate import PASSPHRASE_VARIABLE

_PORTS = range(8501, 8601)
_SHORTEST_PASSPHRASE = 8


def launch(port: int | None, serve: str | None, open_browser: bool, language: Language) -> None:
    address = serve or "127.0.0.1"
    if serve and len(os.environ.get(PASSPHRASE_VARIABLE, "")) < _SHORTEST_PASSPHRASE:
        raise TopicsError("cli.needs_passphrase", length=_SHORTEST_PASSPHRASE)
    port = _free_port(address, port)
    host = socket.gethostname() if address == "0.0.0.0" else address
    print(translate("cli.serving", language, url=f"http://{host}:{port}"), flush=True)
    if open_browser and not serve:
        Thread(target=_open_when_ready, args=(port,), daemon=True).start()
    flags = [f"--server.address={address}", f"--server.port={port}"]
    if serve:
        flags += ["--server.allowedHosts=*", "--server.maxUploadSize=100"]
    # Streamlit's welcome would look up this machine's outside address to print it.
    flags += ["--logger.hideWelcomeMessage=true", "--logger.level=warning"]
    streamlit_cli.main(["run", str(APP_FOLDER / "app.py"), *flags], standalone_mode=False)


def _free_port(address: str, wanted: int | None) -> int:
    ports = _PORTS if wanted is None else [wanted]
    for port in ports:
        with suppress(OSError, OverflowError), socket.create_server((address, port)) as trial:
            return trial.getsockname()[1]
    raise TopicsError("cli.port_taken", address=address, port=ports[0])


def _open_when_ready(port: int) -> None:
    while True:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.1)
    webbrowser.open(f"http://127.0.0.1:{port}")
