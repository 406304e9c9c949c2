"""What only one seat may see is in no saved widget state."""

import json

import ipywidgets
import nbformat
from ipywidgets.embed import dependency_state, embed_data
from nbclient import NotebookClient

from kit.widgets import JankenChallenge, RewardSequencer

SECRET = "Unmistakable"
CELL = f"""import ipywidgets
from kit import Table
from kit.games import janken
from kit.widgets import Dashboard, JankenChallenge, RewardSequencer

jane = janken.Character("Jane", physical=("Quick", "{SECRET[:4]}" + "{SECRET[4:]}"))
sheets = jane, janken.Character("Jo", physical=("Wiry",))
table = Table(janken.Game(), [sheet.as_player() for sheet in sheets])
janes = JankenChallenge(table["Jane"])
Dashboard(JankenChallenge, table["Jane"]).close()
display(janes, ipywidgets.HBox([Dashboard(JankenChallenge, table["Jane"]), RewardSequencer()]))"""
LATER = 'table["Jo"].play(janken.Challenge("Jane", "physical", "Wiry"));'


def test_a_notebook_that_is_executed_and_saved_holds_no_secret():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in (CELL, LATER)])
    saved = json.dumps(NotebookClient(notebook, kernel_name="python3").execute())
    state = json.dumps(notebook.metadata.widgets)
    assert SECRET not in saved and "Announce" in state and "pk-still" in state


def test_nor_does_a_page_that_embeds_the_widgets():
    exec(CELL.rpartition("\n")[0], names := {})
    janes = JankenChallenge(names["table"]["Jane"])
    assert any(SECRET in getattr(each, "html", "") for each in ipywidgets.widgets.widget._instances.values())
    saved = json.dumps(embed_data(views=[janes, RewardSequencer()]))
    assert SECRET not in saved and "Announce" in saved
    janes.children += (ipywidgets.HTML(SECRET),)
    assert SECRET not in json.dumps(embed_data(views=[janes], state=dependency_state([janes])))
