import contextlib

import pytest

from tests.support.providers import Provider


@pytest.fixture
def provider():
    with contextlib.closing(Provider()) as served:
        yield served
