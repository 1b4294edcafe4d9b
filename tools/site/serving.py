"""Serve the built site from this machine."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class Files(SimpleHTTPRequestHandler):
    # On Windows the registry may call a script plain text, and a browser then refuses it.
    extensions_map = {".js": "text/javascript"}

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256  # a whole room opens the page at once


def server(folder: Path, address: str, port: int) -> Server:
    return Server((address, port), partial(Files, directory=folder))


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """In the background, on a free port of this machine. Yields its address."""
    with server(folder, "127.0.0.1", 0) as running:
        threading.Thread(target=running.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}"
        finally:
            running.shutdown()
