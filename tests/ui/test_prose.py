"""A notebook's Markdown, formulae and pictures."""

import base64

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from kit.prose import Pictures, markdown, typeset


@pytest.mark.parametrize(
    ("text", "formulae", "kept"),
    [
        ("$a_1 * b_2 * c$ and *this*", 1, "<em>this</em>"),
        ("$5, or $10 for `$x$`, or $2 ($y$), or $2^n$ and $ z $", 3, "$5, or $10 for <code>$x$</code>, or $2 ("),
        ("It costs $5, or $6 with tax.", 0, "$5, or $6"),
        (r"\$x\$ and `$y$`", 0, "$x$ and <code>$y$</code>"),
        ("```\n$x$\n```\n$$\nx\n$$", 1, "$x$"),
        (r"\[a link's brackets\] \\(x\\)", 1, "[a link"),
        ("| a |\n|---|\n| $|x|$ |", 1, "<td>"),
        ("\\begin{aligned} a &= 1 \\\\ b &= 2 \\end{aligned}", 1, 'display="block"'),
        ("$\\frac{$", 0, "\\frac{"),
    ],
)
def test_formulae_are_told_from_prices_and_code(text, formulae, kept):
    html = markdown(text)
    assert (html.count("<math"), kept in html) == (formulae, True), html


def test_a_players_words_stay_text_in_a_formula():
    html = typeset(r"<i> $\text{<img src=x>} \href{javascript:x}{y}$")
    assert "<math" in html and not any(each in html for each in ("<i>", "<img", "javascript"))


def test_only_pictures_within_the_folder_are_put_in(tmp_path, capfd):
    (own := tmp_path / "own").mkdir()
    for name in ("own/my map.png", "own/host.key", "outside.png"):
        (tmp_path / name).write_bytes(name.encode())
    (own / "link.png").symlink_to(tmp_path / "outside.png")
    sources = ("my%20map.png?v=2", "host.key", "../outside.png", "link.png", "gone.png", "https://example.org/a.png")
    html = Pictures(own).into("".join(f"<img src='{each}'>" for each in sources))
    assert html.count("data:") == 1 and base64.b64encode(b"own/my map.png").decode() in html
    assert capfd.readouterr().err.count("is not shown") == 4


def test_a_plain_box_of_components_has_a_still_form():
    from kit.ui.still import give_boxes_a_still_form

    shell = InteractiveShell.instance()
    give_boxes_a_still_form.cache_clear()
    try:
        with capture_output() as shown:
            shell.run_cell("import ipywidgets, kit.widgets as k\ndisplay(ipywidgets.HBox([k.RewardSequencer(dice=2)]))")
    finally:
        InteractiveShell.clear_instance()
    assert "30.6%" in shown.outputs[0].data["text/html"]
