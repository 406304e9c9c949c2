"""Each game's first scene is finished on a phone by doing only what the coach says."""

import pytest
from playwright.sync_api import expect

from kit.games import tqb, upkeep
from tests.browser.driving import PHONE, access_faults, button, layout_faults, see, settle, tap, turn_to

SEEDS = {
    # For each game, a seed with good dice and one with bad, each with words that its result must show.
    "tqb": [(3, "Wren, tell us how it goes right"), (14, "Wren, tell us how it goes wrong")],
    "plotlights": [(0, "Ines pulls it off"), (4, "Ines falls short")],
    "upkeep": [(0, "Swordplay came out ahead"), (9, "Drink came out ahead")],
    "janken": [(0, "Isolde wins"), (5, "Lord Vane wins")],
    "quiver": [(2, "Success"), (6, "Failure")],
}
MOST_TAPS = 5


def cut_off(page):
    """Text that ends in an ellipsis for want of room."""
    return page.evaluate(
        """[...document.querySelectorAll('#rendered_cells *')].filter((it) => {
            const style = getComputedStyle(it);
            if (!it.checkVisibility() || it.clientWidth < 2 || it.matches('select, input')) return false;
            const over = it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 2;
            return over && style.textOverflow === 'ellipsis';
        }).map((it) => it.textContent)"""
    )


def follow_the_coach(page, result=None, look=lambda: None):
    """`result` must be in view within five taps. `look` runs at each step."""
    pointed, over, said, taps, reached = page.locator("[data-pointed]"), page.locator(".pk-over"), None, 0, None
    while True:
        page.wait_for_function("(said) => document.querySelector('.pk-says')?.textContent !== said", arg=said)
        expect(pointed.or_(over).filter(visible=True).first).to_be_visible()
        settle(page)
        said = page.locator(".pk-says").text_content()
        if reached is None and result and page.locator(".pk-coaching").get_by_text(result).filter(visible=True).count():
            reached = taps
        assert (layout_faults(page), cut_off(page)) == ([], [])
        look()
        if over.is_visible():
            assert not result or (reached is not None and reached <= MOST_TAPS)
            return
        expect(pointed).to_be_in_viewport()
        pointed.click()
        taps += 1


@pytest.mark.parametrize("name", SEEDS)
def test_a_scene_with_good_dice_and_with_bad(server, visit, name):
    (good, won), (bad, lost) = SEEDS[name]
    page = visit(f"{server.host(name)}&scene=1&seed={good}", PHONE)
    assert access_faults(page) == []
    follow_the_coach(page, won)
    expect(page.get_by_role("link", name="The lesson")).to_be_visible()
    tap(page, "Play on")
    see(page, "Whole log")

    page = visit(f"{server.host(name)}&scene=1&seed={bad}", PHONE, color_scheme="dark")
    follow_the_coach(page, lost)
    assert access_faults(page) == []


def test_a_scene_is_offered_to_a_newcomer_can_be_skipped_and_is_remembered(server, visit):
    page = visit(server.link(server.table(tqb.Game(), ["Alex", "Betty"], gm="Betty")), PHONE)
    tap(page, "Alex")
    tap(page, "Show me")
    see(page, "you are Wren")
    tap(page, "Skip")
    see(page, "Alex announces an action")

    page.goto(server.address)
    page.get_by_role("link", name="Practise Reward or punish").click()
    see(page, "Whole log")
    expect(button(page, "Skip")).to_have_count(0)
    turn_to(page, "First scene")
    see(page, "you are Wren")
    tap(page, "How to play")
    see(page, "How to play Reward or punish")


def test_a_term_explains_itself(server, visit):
    page = visit(server.host("upkeep"), PHONE)
    page.wait_for_function("CSS.highlights.get('pk-term')?.size")
    term, box = page.evaluate(
        """[...CSS.highlights.get('pk-term')].map((it) => [String(it), it.getBoundingClientRect().toJSON()])
            .find(([term, box]) => term === 'Ante' && box.width > 9)"""
    )
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".pk-term-note")).to_contain_text(upkeep.Game().terms()[term])
    assert layout_faults(page) == []
