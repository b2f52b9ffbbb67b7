import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real wiki data, which is not part of the repository."""
    if not (folder := os.environ.get("WIKIQUALITY_TEST_DATA")):
        pytest.skip("WIKIQUALITY_TEST_DATA does not name the folder of real wiki data")
    return Path(folder).resolve()
