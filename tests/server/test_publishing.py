"""What `playkit publish` refuses, and what it takes from beside a notebook."""

import pytest

from kit import publish
from kit.cli import main
from kit.publish.own import Own
from tests.pages.own import write_notebook


@pytest.fixture
def refused(tmp_path, capsys):
    def run(*notebooks):
        before = sorted(tmp_path.glob("out/*"))
        assert main(["publish", str(tmp_path / "out"), *map(str, notebooks)]) == 1
        assert sorted(tmp_path.glob("out/*")) == before
        (sentence,) = capsys.readouterr().err.splitlines()
        return sentence

    return run


def test_no_node(refused, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "needs Node.js" in refused()


def test_no_network(refused, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_offline", "true")
    assert "could not be fetched" in refused()
    assert list(tmp_path.glob("cache/*/*")) == []


def test_a_site_replaces_its_own_files_and_no_others(refused, tmp_path):
    for folder in ("first", "second"):
        publish._write(tmp_path / "out", {"index.html": b"", f"{folder}/kit.zip": b""})
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"index.html", "second", publish.MANIFEST}
    (tmp_path / "out" / "second" / "essay.txt").touch()
    assert "holds other files, such as second/essay.txt" in refused()


@pytest.mark.parametrize(("cell", "said"), [("%pip install pandas", "not plain Python"), (None, "There is no")])
def test_a_notebook_that_cannot_be_published(refused, tmp_path, cell, said):
    if cell:
        write_notebook(tmp_path / "mine.ipynb", cell)
    assert said in refused(tmp_path / "mine.ipynb")


def test_only_what_a_notebook_imports_is_taken_from_beside_it(tmp_path):
    write_notebook(
        tmp_path / "mine.ipynb", "from game import rules\ntry:\n    import scipy\nexcept ImportError:\n    pass"
    )
    (tmp_path / "game").mkdir()
    for name, text in {
        "game/rules.py": "import faces",
        "game/test_game.py": "import pytest",
        "faces.py": "import math",
        "marks.py": "",
    }.items():
        (tmp_path / name).write_text(text)
    own = Own([tmp_path / "mine.ipynb"])
    assert (list(own.files), own.imports) == (["mine.ipynb", "game/rules.py", "faces.py"], [("faces.py", "math")])


def test_publishing_again_keeps_what_a_host_has_added(tmp_path):
    publish._write(out := tmp_path / "out", {"index.html": b"", "files/kit.zip": b""})
    (out / ".git").mkdir()
    for name in (".git/HEAD", "CNAME", ".nojekyll", ".DS_Store", "files/.DS_Store"):
        (out / name).write_text("mine")
    publish._write(out, {"index.html": b"new"})
    assert [(out / name).read_text() for name in (".git/HEAD", "CNAME", ".nojekyll", ".DS_Store")] == ["mine"] * 4


def test_a_notebook_can_read_no_table_key_or_file_from_outside(tmp_path):
    write_notebook((own := tmp_path / "own") / "mine.ipynb", "pass")
    for name in ("own/party.csv", "own/a.table", "own/host.key", "own/.env", "outside.csv"):
        (tmp_path / name).touch()
    (own / "out.csv").symlink_to(tmp_path / "outside.csv")
    (own / "key.csv").symlink_to(own / "host.key")
    assert list(Own([own]).readable("own/mine.ipynb")) == ["party.csv"]
