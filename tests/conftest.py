import gc
import os

import pytest
from hypothesis import settings

# The tests run side by side, one to a core. More threads than that would only wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# They start many Pythons, and each would compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# They hold many objects and make few cycles, so the collector need not look so often.
gc.set_threshold(50_000)

# The same examples in every run. To look for new ones: pytest --hypothesis-profile=default
settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_jupyter(tmp_path_factory):
    """No test signs a notebook for the user, or reads their settings and kernels."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name)))
        yield
