"""Finding games and notebooks, and running nothing else."""

import os
import re
import subprocess
import sys

import ipywidgets
import pytest

from kit import BadInput, Table, catalogue
from kit.cli import main
from kit.games import quiver, tqb
from kit.pages.notebooks import ROOT, listed_pages, page_of, pages
from kit.pages.saved import SavedTables
from kit.scaffold import new_game
from kit.table.shelf import Shelf
from kit.widgets import CardBoard, Classroom, Dashboard, DicePoolBuilder, Lab, RewardSequencer
from tests.pages.own import HOUSE_RULE, write_folder_game, write_notebook

GAMES = re.compile(r"(?i)tqb|quiver|plotlights|upkeep|janken|RewardSequencer|CardBoard|DicePoolBuilder")


@pytest.fixture
def served(tmp_path, monkeypatch):
    (folder := tmp_path / "served").mkdir()
    monkeypatch.setenv(catalogue.SOURCE, str(folder))
    yield folder
    for name in [name for name in sys.modules if name.startswith(("my_game", "broken"))]:
        del sys.modules[name]


def test_no_module_outside_the_games_names_one():
    naming = [
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "kit").rglob("*.*")
        if path.suffix in (".py", ".js", ".css") and "games" not in path.relative_to(ROOT).parts
        # An example in a docstring has to use some game.
        if GAMES.search(re.sub(r"(?m)^\s*(>>>|\.\.\.) .*", "", path.read_text("utf-8")))
    ]
    assert sorted(naming) == ["kit/widgets.py"]


@pytest.mark.parametrize("folder", catalogue.own(), ids=lambda folder: folder.name)
def test_the_kits_games_have_one_shape_and_their_dashboards_have_their_tabs(folder):
    parts = ["about", "rules.game", "rules.moves", "rules.state", "rules.words", "chances", "examples", "widgets"]
    assert all(map(folder.part, [*parts, "bots", "questions", "report", "lesson", "printing"]))
    *imports, last = pages()[f"{folder.name}.ipynb"].code.partition("\n\n")
    exec(imports[0], names := {})
    assert eval(last, names)._own_tabs == folder.components


def test_notebooks_are_listed_by_their_first_heading_and_only_from_under_the_folder(served, tmp_path):
    write_notebook(served / "rules" / "mine.ipynb", *HOUSE_RULE)
    write_notebook(served / "plain.ipynb", "print(1)")
    write_notebook(served / ".ipynb_checkpoints" / "plain.ipynb", "print(1)")
    write_notebook(tmp_path / "outside.ipynb", "print(1)")
    (served / "link.ipynb").symlink_to(tmp_path / "outside.ipynb")
    (served / "up").symlink_to(tmp_path)
    (served / "cut.ipynb").write_text("{")
    assert {page.route: (page.title, page.blurb[:30]) for page in listed_pages() if page.kind == "own"} == {
        "own/rules/mine.ipynb": ("Fives count", "A kinder Quiver."),
        "own/plain.ipynb": ("plain", ""),
        "own/cut.ipynb": ("cut", "cut.ipynb is not a notebook: o"),
    }


def test_a_save_only_names_its_page_and_says_which_is_missing(served):
    write_notebook(served / "moved" / "mine.ipynb", *HOUSE_RULE)
    among = list(pages().values())
    for game, saved in ("quiver", "own/mine.ipynb"), ("quiver/Fives", ""):
        assert page_of(game, saved, among).route == "own/moved/mine.ipynb"
    for game, saved in ("home", ""), ("tqb", "lab.ipynb"), ("tqb", "own/../../x.ipynb"), ("os", ""):
        assert page_of(game, saved, among) is None
    assert catalogue.named("os") is catalogue.named("_starter") is None
    Shelf().start(tqb.Game(), ["A", "B"], gm=None, title="Friday")._store.set_about("page", "own/gone.ipynb")
    assert "It needs the notebook gone.ipynb" in SavedTables(Shelf()).control("list").html


def test_a_broken_game_is_named_and_breaks_no_other(served):
    for name in "my_game", "broken":
        assert main(["new", str(served / name)]) == 0
    (served / "broken" / "__init__.py").write_text("class Game(1 / 0):\n    state_type = None")
    assert [folder.name for folder in catalogue.games()][5:] == ["my_game"]
    blurbs = {page.title: page.blurb for page in listed_pages()}
    assert ("ZeroDivisionError" in blurbs["broken"], "Roll as often" in blurbs["My game"]) == (True, True)


@pytest.mark.parametrize(("name", "said"), [("my-game", "small letters"), ("random", "already"), ("tqb", "already")])
def test_a_new_game_needs_a_name_of_its_own(tmp_path, capsys, name, said):
    assert main(["new", str(tmp_path / name)]) == 1
    assert (said in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])


def test_an_installed_game_is_found_by_its_entry_point(tmp_path):
    write_folder_game(tmp_path / "hog")
    (info := tmp_path / "hog-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: hog\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[playkit.games]\nhog = hog\n")
    script = """import hog, kit, kit.lab
kit.Table(hog.Game(), ["A", "B"], path="a.table")
print(kit.Table.open("a.table").game.title, kit.lab.ask("hog.run", rolls=1)["bust"].value)"""
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert said == b"Hog 1/6\n"


def test_a_new_games_tests_pass_and_a_fault_shrinks_to_a_few_moves(tmp_path):
    def tested(*options):
        command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    main(["new", str(tmp_path / "hog")])
    assert (run := tested("hog")).returncode == 0, run.stdout
    write_folder_game(tmp_path / "old" / "hog")
    rules = tmp_path / "old" / "hog" / "rules.py"
    rules.write_text(rules.read_text().replace("[seat] + state.at_risk", "[seat] + min(state.at_risk, 6)"))
    said = tested("old/hog", "-x").stdout
    assert int(re.search(r"It takes (\d+) moves", said)[1]) <= 8, said
    assert re.search(r"\.play\(Roll\(\), dice=\[\d\]\)\n.*\.play\(Hold\(\)\)", said)


def test_a_dashboard_of_two_games_is_refused():
    with pytest.raises(BadInput, match="mixes Plotlights with Reward or punish"):
        Dashboard({"One": RewardSequencer, "Two": CardBoard})
    with pytest.raises(BadInput, match="mixes Reward or punish with Quiver"):
        Dashboard(DicePoolBuilder, game=tqb.Game())


def test_a_tab_can_be_a_function_of_a_seat():
    page = Dashboard({"Both": lambda seat: ipywidgets.HBox([DicePoolBuilder(seat)]), "No": str}, game=quiver.Game())
    assert page.tabs.built["Both"].children[0].screen.shared
    page.tabs.value = "No"
    assert "must return a widget" in page.tabs.built["No"].children[0].html


def test_a_guest_gets_their_own_table_and_none_of_the_notebooks_other_components(monkeypatch):
    theirs, private = Shelf().start(tqb.Game(), ["A", "B"], gm=None, title="Friday"), Table(tqb.Game(), ["Y", "Z"])
    monkeypatch.setenv("PLAYKIT_SERVED", "http://127.0.0.1:1")
    monkeypatch.setenv("QUERY_STRING", f"token={Shelf.token(theirs, theirs.links.claim('B'))}")
    page = Dashboard(RewardSequencer, private)
    assert (page.table.path, page.tabs.built["Play"].playing) == (theirs.path, "B")


@pytest.mark.parametrize("part", ["questions.py", "bots.py", "lesson.py"])
def test_a_slip_in_one_game_leaves_the_lab_and_the_class_to_the_others(served, part):
    new_game(served / "my_game")
    (served / "my_game" / part).write_text("\n\nQUESTIONS = oops")
    page = Lab()
    said = page.control("heading").html
    assert "Quiver" in [name for name, _ in page.control("game").options] and Classroom().message == ""
    assert ("my_game is left out. " + part + ", line 3" in said) == (part != "lesson.py")
