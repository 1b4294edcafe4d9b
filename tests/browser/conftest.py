import pytest

from tools.lab import chromium, jupyterlab


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with jupyterlab(browser) as lab:
        yield lab
