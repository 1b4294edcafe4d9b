"""Serve the built site from this machine."""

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


def server(folder: Path, address: str = "127.0.0.1", port: int = 0) -> Server:
    return Server((address, port), partial(Files, directory=folder))
