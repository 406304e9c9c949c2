"""A component yields what is on screen now, and a draft goes when its subject does."""

from typing import Annotated, Literal

import ipywidgets
import pytest
from msgspec import Meta, Struct

from kit import Table
from kit.core import Asks, Move, SeatKey
from kit.games import tqb
from kit.ui import Board, Card, Panel, h
from kit.ui.kept import MOST_SPARE
from kit.ui.lifetime import within
from tests.finding import on_screen, opened


class Sketch(Card):
    def __init__(self, drawing):
        super().__init__()
        self.drawing, self.now = drawing, "a"
        self.refresh()

    def draw(self):
        yield self.drawing(self)

    def turn(self, now):
        self.now = now
        self.refresh()


def labels(card):
    return [each.description for each in within(card, shown_only=True) if getattr(each, "description", "")]


def test_a_control_is_made_once_and_is_shown_in_the_order_yielded():
    card = Sketch(lambda it: [it.text(name) for name in it.now])
    first = card.control("a")
    for now in ("bac", "c", "cab", "", "dab"):
        card.turn(now)
        assert labels(card) == list(now)
    assert card.control("a") is first


def test_a_control_that_moves_to_another_box_leaves_the_first():
    card = Sketch(lambda it: (it.text("x"), it.text("y")) if it.now == "a" else [it.text("x"), it.column(it.text("y"))])
    for now in "baba":
        card.turn(now)
        assert [each.description for each in within(card) if hasattr(each, "description")] == labels(card) == ["x", "y"]
        assert all(each.children for each in within(card._body) if hasattr(each, "children"))


def test_a_draft_goes_with_its_subject_and_one_with_no_subject_stays():
    card = Sketch(lambda it: it.now and [it.text("Own", it.now, about=it.now), it.text("Free", it.now)])
    for after, own in (("a", "typed"), ("b", "b"), ("", "b")):
        card.control("Own").enter("typed")
        card.control("Free").enter("typed")
        card.turn(after)
        assert (card.control("Own").value, card.control("Free").value) == (own, "typed")


def test_a_reload_gives_a_draft_back_only_to_its_own_subject():
    def drawing(it):
        return it.fold("More", lambda: it.text("Why"), about=it.now)

    card, same, other = Sketch(drawing), Sketch(drawing), Sketch(drawing)
    opened(card, "More")
    card.control("Why").enter("Because")
    card.control("More").is_open = False
    other.turn("b")
    for each in (same, other):
        each._kept_drafts.restore(card._kept_drafts.packed())
    assert (same.control("Why").value, other.control("Why").value) == ("Because", "")
    card.turn("b")
    assert "Because" not in card._kept_drafts.packed()


def test_a_reload_keeps_the_draft_of_a_control_that_is_asked_for_but_not_yielded():
    def drawing(it):
        why = it.text("Why")
        return it.now == "b" and why

    card, reloaded = Sketch(drawing), Sketch(drawing)
    card.turn("b")
    card.control("Why").enter("Because")
    reloaded._kept_drafts.restore(card._kept_drafts.packed())
    assert reloaded.control("Why").value == "Because"
    assert reloaded._kept_drafts.packed() == card._kept_drafts.packed()


def test_a_reload_gives_a_draft_back_once_its_subject_has_returned():
    def drawing(it):
        more = it.toggle("More")
        return [(it.now == "a" or more.value) and it.text("Why", about="it"), more]

    card, reloaded = Sketch(drawing), Sketch(drawing)
    card.control("More").enter(True)
    card.control("Why").enter("Because")
    reloaded.turn("b")
    reloaded._kept_drafts.restore(card._kept_drafts.packed())
    assert reloaded.control("Why").value == "Because"


def test_a_kept_widget_has_buttons_of_its_own():
    card = Sketch(lambda it: it.keep(it.now, lambda: it.button("Cancel", print)))
    card.turn("b")
    assert card.control("a") is not card.control("b")


def test_a_box_stays_when_its_classes_change():
    card = Sketch(lambda it: it.column(it.text("x"), cls=it.now))
    [box] = card._body.children
    card.turn("b")
    assert (card._body.children, box._dom_classes) == ((box,), ("pk-column", "b"))


def test_a_choice_starts_at_its_value_once_that_is_offered_and_a_program_can_change_it():
    card = Sketch(lambda it: it.choice("Letter", it.now, "b"))
    card.turn("ab")
    assert card.control("Letter").value == "b"
    card.control("Letter").value = "a"
    assert card.control("Letter").value == "a"


def test_a_board_that_is_not_drawn_keeps_nothing():
    card = Sketch(lambda it: it.now == "a" and it.board("hand", "The ace"))
    card.turn("b")
    assert (on_screen(card, "hand"), card.control("hand").html) == (False, "")


def test_labels_that_keep_changing_leak_nothing_and_closing_frees_all():
    Sketch(lambda it: None).close()
    before = len(ipywidgets.widgets.widget._instances)
    card = Sketch(lambda it: [it.row(it.button(f"Hold {it.now}", print)), it.fold(f"{it.now}", lambda: it.text("t"))])
    for now in range(2 * MOST_SPARE):
        card.turn(now)
        opened(card, str(now))
    assert len(list(within(card))) < 3 * MOST_SPARE
    assert labels(card) == [f"Hold {now}", str(now), "t"]
    card.close()
    assert len(ipywidgets.widgets.widget._instances) <= before + 2


@pytest.mark.parametrize(
    ("drawing", "said"),
    [(lambda it: [it.text("Name"), it.text("Name")], "give one of them a key="), (lambda it: h("p"), "self.board")],
)
def test_a_mistake_in_a_drawing_says_what_to_write(drawing, said):
    with pytest.raises(TypeError, match=said):
        Sketch(drawing)


class Order(Move, frozen=True):
    who: Annotated[SeatKey, Asks("For")]
    sharing: tuple[SeatKey, ...] = ()
    cups: Annotated[int, Meta(ge=1, le=4)] = 2
    drink: Literal["tea", "coffee"] = "tea"
    milk: bool = False
    price: float = 1.5
    sugar: int | None = None
    note: str = ""


class Cup(Struct):
    sugar: int


def test_a_form_comes_from_a_moves_annotations():
    class Cafe(Panel):
        game_type, title = tqb.Game, "Cafe"

        def build(self):
            return [Board("Made once")]

        def draw(self, view):
            yield self.form(Order, given={"note": "fixed"}, now=Cup(sugar=1))

    panel = Cafe(Table(tqb.Game(), ["Alex", "Betty"]), bare=True)
    assert labels(panel._body) == ["For", "Cups", "Drink", "Milk", "Price", "Sugar", "Order"]
    assert panel.control("Order").action.make() == Order("Alex", note="fixed")
    for label, value in {"For": "Betty", "Sharing": ("Alex",), "Milk": True, "Price": "2", "Sugar": 3}.items():
        panel.control(label).enter(value)
    assert panel.control("Order").action.make() == Order("Betty", ("Alex",), 2, "tea", True, 2.0, 3, "fixed")
    panel.control("Price").enter("dear")
    panel.control("Order").click()
    assert panel.message == "Price cannot be “dear”; it can be a number."


def test_a_fold_that_is_forgotten_closes_and_keeps_nothing():
    card = Sketch(lambda it: [it.text("Name"), it.fold("Sheet", lambda: it.text("Trait", it.now), starts_open=True)])
    card.control("Name").enter("Jane")
    trait = card.control("Trait")
    trait.enter("Quick")
    with card.quietly():
        card.forget_folds("Sheet")
    assert trait.comm is None and trait not in within(card) and not card.control("Sheet").is_open
    opened(card, "Sheet")
    assert (card.control("Name").value, card.control("Trait").value) == ("Jane", "a")
