import sys
from pathlib import Path

from .building import build

build(Path(sys.argv[1] if sys.argv[1:] else "site"))
