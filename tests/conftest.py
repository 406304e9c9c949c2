import gc
import logging

import pytest


def pytest_collection_finish():
    """Or every full collection would walk all the modules and tests again."""
    gc.freeze()


class _Swallowed(logging.Handler):
    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        if record.exc_info:
            self.errors.append(record.exc_info[1])


@pytest.fixture(autouse=True)
def callback_errors():
    """ipywidgets logs an exception in a callback and carries on. Here it fails the test."""
    handler = _Swallowed()
    logging.getLogger().addHandler(handler)
    logging.getLogger("traitlets").addHandler(handler)
    yield handler.errors
    logging.getLogger().removeHandler(handler)
    logging.getLogger("traitlets").removeHandler(handler)
    if handler.errors:
        raise handler.errors[0]


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test touches the tables of whoever runs it."""
    monkeypatch.setenv("PLAYKIT_DATA", str(tmp_path / "data"))
