"""Run beside the files of Pig, by test_released.py."""

from pathlib import Path


def test_the_dashboard_plays():
    *imports, last = Path("dashboards/pig.ipynb").read_text().strip().splitlines()
    exec("\n".join(imports), names := {})
    page = eval(last, names)
    panel = page.tabs.built["Play"]
    panel.hold.click()
    assert panel.message == "There is nothing to bank yet: roll first."
    panel.roller.faces.value = "4"
    panel.roller.use.click()
    panel.hold.click()
    assert (page.table.state.scores["Alex"], panel.playing) == (4, "Betty")
    assert "83.3%" in panel.odds.html
    page.tabs.value = "Report"
    assert page.tabs.built["Report"].report.luck["Alex"].score == 1


def test_the_rest_comes_with_it():
    *lines, last = Path("try_pig.py").read_text().strip().splitlines()
    exec("\n".join(lines), names := {})
    assert 0 < names["runs"]["bust"].value < 60 / 6
    page = eval(last, names)
    page.settings.run["sessions"].value = 20
    page.run.click()
    assert page.results.shown["bust"].change.value < 0
    page.mode.value = "Play"
    assert "87.5%" in page.tabs.built["Play"].odds.html
