"""Build the course as a site: python -m tools.site [DIR] [--serve]"""

import argparse
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from .building import build, is_up_to_date
from .serving import server


def _build(folder: Path) -> None:
    print("Building the site. This takes about a minute.", flush=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        build(folder)
    except subprocess.CalledProcessError:
        advice = f"To serve a site that was built earlier: python -m http.server -b 127.0.0.1 -d {folder}"
        sys.exit(f"A download failed. Building the site needs the network. {advice}")
    except OSError as error:
        sys.exit(f"Cannot write to {error.filename or folder}: {error.strerror}.")


def _serve(folder: Path, address: str, port: int) -> None:
    try:
        running = server(folder, address, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve at {address}:{port}: {error}. Choose another --port or --address.")
    with running, suppress(KeyboardInterrupt):
        print(f"Open http://{address}:{running.server_port}/ (Ctrl+C stops it)", flush=True)
        running.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description="Build the site.")
    parser.add_argument("dir", nargs="?", type=Path, default="site", help="default: %(default)s")
    parser.add_argument(
        "--serve", action="store_true", help="serve it, and build it only if the course has changed"
    )
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--address", default="127.0.0.1", help="default: this machine only")
    given = parser.parse_args()
    if not (given.serve and is_up_to_date(given.dir)):
        _build(given.dir)
    if given.serve:
        _serve(given.dir, given.address, given.port)
    else:
        print(f"Open {given.dir.resolve() / 'index.html'} to read. To run proofs too: make serve")


main()
