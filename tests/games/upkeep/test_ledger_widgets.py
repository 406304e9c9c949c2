from functools import partial

from kit import Table
from kit.games import upkeep
from kit.games.upkeep.widgets import UpkeepBidSlider
from kit.table import Leave, Seat
from kit.ui.component import agree
from tests.finding import on_screen, opened, tap
from tests.games.upkeep.test_ledger import laid

LEDGER, TRANSFER = "Purse and history", "Download or bring in sheets"


def showing(slider, title):
    opened(slider, title)
    return slider


def phone(table, first, *others):
    secret = table.links.claim(first)
    for key in others:
        table.links.claim_also(secret, key)
    return UpkeepBidSlider(Seat(table, first, link=secret))


def test_the_slider_counts_the_ante_and_shows_the_odds_of_one_that_cannot_be_paid():
    table = laid()
    slider = UpkeepBidSlider(table["Al"], value=(3, 0))
    assert (slider.value, slider.control("Roll").roll.description) == ((1, 0), "Pay 50 gp and roll")
    assert "The Ante takes 25 gp. Spending 25 gp leaves 10 gp." in slider.control("limits").html
    table["Al"].play(upkeep.AdjustPurse(-40))
    assert not on_screen(slider, "The Ante") and "cannot pay" in slider.control("limits").html
    assert slider.chances == upkeep.odds(6, 8, game=table.game)


def test_rolling_again_gives_the_ante_back():
    slider = UpkeepBidSlider(goal=8, game=upkeep.Game(pay_ante=True))
    slider.control("Roll").roll.click(), slider.control("Next turn").click()
    assert slider.table.state.sheets["Brannoc"].purse == 140


def test_a_player_enters_and_undoes_only_their_own():
    table = laid()
    slider = showing(UpkeepBidSlider(table["Al"]), LEDGER)
    for way, amount in ((1, 30), (-1, 5), (-1, -5), (1, -5)):
        (
            slider.control("Income or spending").enter(way),
            slider.control("Amount, in gp").enter(amount),
            slider.control("What for").enter("<b>Ale</b>"),
            slider.control("Enter it").click(),
        )
    assert table.state.sheets["Al"].purse == 75 and "&lt;b&gt;Ale" in slider.control("history").html
    slip = table.standing
    table["Bo"].play(upkeep.Roll(ante_won=True))
    tap(slider, f"Undo move {slip}")
    assert (
        table.state.sheets["Al"].purse == 80
        and "Al has 80 gp" in slider.control("history").html
        and ">75<" not in slider.control("history").html
    )
    slider.control("Purse of").enter("Bo")
    assert (
        "Paid and won" in slider.control("history").html
        and not on_screen(slider, "Enter it")
        and all(pick in slider.control("chain").html for pick in slider.taps.labels.values())
    )


def test_the_gm_undoes_one_roll_among_several_and_a_tv_pages_through():
    table = laid()
    for _ in range(9):
        table["Al"].play(upkeep.AdjustPurse(1))
    table["Al"].play(upkeep.Roll(ante_won=True)), table["Bo"].play(upkeep.Roll(ante_won=True))
    slider, tv = UpkeepBidSlider(table), showing(UpkeepBidSlider(table.audience), LEDGER)
    opened(slider, LEDGER)
    slider.control("Purse of").enter("Al")
    tap(slider, f"Undo move {len(table.log) - 1}"), agree(slider)
    assert list(table.state.results) == ["Bo"]
    assert list(tv.taps.labels) == ["Older"] and "Opening" not in tv.control("history").html
    tap(tv, "Older")
    assert "Opening" in tv.control("history").html


def test_a_phone_plays_each_of_its_characters_and_sees_each_roll():
    table = Table(upkeep.Game(), ["Al", "Bo", "Cy"])
    slider = phone(table, "Al", "Cy")
    opened(slider, "Edit the sheet")
    assert [key for _, key in slider.control("Sheet of").options] == ["Al", "Cy"]
    slider.control("Sheet of").enter("Cy"), slider.control("Level").enter(5), slider.control("Save the sheet").click()
    assert (table.log[-1].seat, table.state.sheets["Cy"].level) == ("Cy", 5)
    slider.control("Roll").roll.click(), table["Bo"].play(upkeep.Roll(ante_won=True))
    assert slider.playing == "Al" and "Al: Glory" in slider.control("result").html
    assert (slider.control("Move on").description, on_screen(slider, "Roll")) == ("Next: Cy", False)
    slider.control("Move on").click()
    assert slider.playing == "Cy" and not on_screen(slider, "result")
    opened(slider, LEDGER)
    slider.control("Purse of").enter("Al"), slider.control("Amount, in gp").enter(7), slider.control("Enter it").click()
    slider.control("Roll").roll.click(), slider.control("Next turn").click()
    assert (table.state.turn, table.state.sheets["Al"].purse) == (2, 107)


def test_a_character_is_carried_to_a_new_seat_or_onto_a_sheet():
    home = upkeep.sample()
    there = showing(UpkeepBidSlider(home), TRANSFER)
    everyone = there.control("Sheets and purses (CSV)").file()
    there.control("Download for").enter("Sefa")
    sefa = there.control("Sheets and purses (CSV)").file()
    assert (sefa.name, there.control("History (CSV)").file().name) == ("sefa-sheets.csv", "sefa-history.csv")

    table = laid()
    gms = showing(UpkeepBidSlider(table), TRANSFER)
    importer = gms.control("importer")
    importer.offer(everyone), importer.shown.pick("tick 3"), importer.confirm.click()
    assert table.state.sheets["Pim"] == home.state.sheets["Pim"]
    importer.offer(everyone), importer.shown.pick("tick 3")
    assert gms.control("Bring in").value == "Pim"

    players = showing(phone(table, "Bo"), TRANSFER)
    players.control("importer").offer(sefa)
    assert [key for _, key in players.control("Bring in").options] == ["Bo"] and "replaces level 6" in players.control(
        "effect"
    ).html
    players.control("importer").confirm.click()
    assert table.state.sheets["Bo"] == home.state.sheets["Sefa"]


def test_a_drawing_uses_only_the_view_that_it_is_given():
    table = Table(upkeep.Game(), ["Al", "Bo"])
    slider, before = UpkeepBidSlider(table), table.state
    opened(slider, LEDGER)
    table.gm.play(Leave("Bo"))
    slider._drawing = True  # As in the middle of a drawing, when a change of a control redraws nothing.
    slider.control("Purse of").offer([("Bo", "Bo")])
    slider.control("Purse of").enter("Bo")
    slider._paint(slider._body, partial(slider.draw, before))
    assert "Bo has 100 gp" in slider.control("history").html
