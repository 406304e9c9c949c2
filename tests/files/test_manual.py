import re
from pathlib import Path


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", manual)), {})
    assert {"house.txt", "friday.csv", "alex.json", "sheets.html"} <= {path.name for path in tmp_path.iterdir()}
