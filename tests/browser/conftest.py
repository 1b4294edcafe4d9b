import pytest

from tools.lab import chromium, jupyterlab
from tools.site.building import build
from tools.site.serving import served

from .site import visitor


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with jupyterlab(browser) as lab:
        yield lab


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """In a folder of a folder, as on most hosts."""
    build(folder := tmp_path_factory.mktemp("host") / "course")
    return folder


@pytest.fixture(scope="session")
def address(site):
    with served(site.parent) as host:
        yield f"{host}/{site.name}/"


@pytest.fixture
def visit(browser, address):
    with visitor(browser, address) as visit:
        yield visit
