"""Every notebook that comes with the kit runs, from a folder that is not the checkout."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from kit import Table
from kit.pages.notebooks import DASHBOARDS, NOTEBOOKS

NAMES = ["Zoë", "Kwame", "O'Neil", "Yuki"]
ALL = sorted([*DASHBOARDS.glob("*.ipynb"), *NOTEBOOKS.glob("*.ipynb")])


@pytest.mark.parametrize("path", ALL, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_notebook_runs(path, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells), "notebooks are committed without outputs"
    session = path.stem.startswith("play-")
    if session:
        for cell in notebook.cells:
            cell.source = re.sub(r"(?m)^GM = .*", f"GM = {NAMES[0]!r}", cell.source)
            cell.source = re.sub(r"(?m)^PLAYERS = .*", f"PLAYERS = {NAMES!r}", cell.source)
        # A second pass with every name forgotten resumes from the file.
        again = [nbformat.v4.new_code_cell(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
        notebook.cells += [nbformat.v4.new_code_cell("%reset -f"), *again]
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"] == []
    assert any("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in outputs)
    if session:
        (saved,) = map(Table.open, tmp_path.glob("*.table"))
        assert ([seat.name for seat in saved.seats], len(saved.log)) == (NAMES, 0)
