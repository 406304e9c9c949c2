from kit import Table
from kit.games import upkeep
from kit.games.upkeep.widgets import UpkeepBidSlider
from kit.table import Leave, Seat
from kit.ui import is_shown
from kit.ui.component import agree
from tests.games.upkeep.test_ledger import laid


def opened(fold):
    fold.is_open = True
    return fold.content


def press(board, label):
    board._panel.guard(board._pressed)(board.labels[label])


def phone(table, first, *others):
    secret = table.links.claim(first)
    for key in others:
        table.links.claim_also(secret, key)
    return UpkeepBidSlider(Seat(table, first, link=secret))


def test_the_slider_counts_the_ante_and_shows_the_odds_of_one_that_cannot_be_paid():
    table = laid()
    slider = UpkeepBidSlider(table["Al"], value=(3, 0))
    assert (slider.value, slider.roller.roll.description) == ((1, 0), "Pay 50 gp and roll")
    assert "The Ante takes 25 gp. Spending 25 gp leaves 10 gp." in slider.limits.html
    table["Al"].play(upkeep.AdjustPurse(-40))
    assert not is_shown(slider.ante) and "cannot pay" in slider.limits.html
    assert slider.chances == upkeep.odds(6, 8, game=table.game)


def test_rolling_again_gives_the_ante_back():
    slider = UpkeepBidSlider(goal=8, game=upkeep.Game(pay_ante=True))
    slider.roller.roll.click(), slider.next_turn.click()
    assert slider.table.state.sheets["Brannoc"].purse == 140


def test_a_player_enters_and_undoes_only_their_own():
    table = laid()
    ledger = opened(UpkeepBidSlider(table["Al"]).ledger)
    for way, amount in ((1, 30), (-1, 5), (-1, -5), (1, -5)):
        ledger.way.enter(way), ledger.amount.enter(amount), ledger.note.enter("<b>Ale</b>"), ledger.enter.click()
    assert table.state.sheets["Al"].purse == 75 and "&lt;b&gt;Ale" in ledger.rows.html
    slip = table.standing
    table["Bo"].play(upkeep.Roll(ante_won=True))
    press(ledger.rows, f"Undo move {slip}")
    assert (
        table.state.sheets["Al"].purse == 80 and "Al has 80 gp" in ledger.rows.html and ">75<" not in ledger.rows.html
    )
    ledger.whose.enter("Bo")
    assert "Paid and won" in ledger.rows.html and not is_shown(ledger.enter) and not ledger.rows.labels


def test_the_gm_undoes_one_roll_among_several_and_a_tv_pages_through():
    table = laid()
    for _ in range(9):
        table["Al"].play(upkeep.AdjustPurse(1))
    table["Al"].play(upkeep.Roll(ante_won=True)), table["Bo"].play(upkeep.Roll(ante_won=True))
    slider, tv = UpkeepBidSlider(table), opened(UpkeepBidSlider(table.audience).ledger)
    ledger = opened(slider.ledger)
    ledger.whose.enter("Al")
    press(ledger.rows, f"Undo move {len(table.log) - 1}"), agree(slider)
    assert list(table.state.results) == ["Bo"]
    assert list(tv.rows.labels) == ["Older"] and "Opening" not in tv.rows.html
    press(tv.rows, "Older")
    assert "Opening" in tv.rows.html


def test_a_phone_plays_each_of_its_characters_and_sees_each_roll():
    table = Table(upkeep.Game(), ["Al", "Bo", "Cy"])
    slider = phone(table, "Al", "Cy")
    sheet = opened(slider.sheet)
    assert [key for _, key in sheet.whose.options] == ["Al", "Cy"]
    sheet.whose.enter("Cy"), sheet.fields["level"].enter(5), sheet.save.click()
    assert (table.log[-1].seat, table.state.sheets["Cy"].level) == ("Cy", 5)
    slider.roller.roll.click(), table["Bo"].play(upkeep.Roll(ante_won=True))
    assert slider.playing == "Cy" and "Al: Glory" in slider.result.html
    ledger = opened(slider.ledger)
    ledger.whose.enter("Al"), ledger.amount.enter(7), ledger.enter.click()
    slider.roller.roll.click(), slider.next_turn.click()
    assert (table.state.turn, table.state.sheets["Al"].purse) == (2, 107)


def test_a_character_is_carried_to_a_new_seat_or_onto_a_sheet():
    home = upkeep.sample()
    there = opened(UpkeepBidSlider(home).carrying)
    everyone = there.sheets.file()
    there.whose.enter("Sefa")
    sefa = there.sheets.file()
    assert (sefa.name, there.histories.file().name) == ("sefa-sheets.csv", "sefa-history.csv")

    table = laid()
    gms = opened(UpkeepBidSlider(table).carrying)
    gms.importer.offer(everyone), gms.importer.shown.pick("tick 3"), gms.importer.confirm.click()
    assert table.state.sheets["Pim"] == home.state.sheets["Pim"]
    gms.importer.offer(everyone), gms.importer.shown.pick("tick 3")
    assert gms.onto.value == "Pim"

    players = opened(phone(table, "Bo").carrying)
    players.importer.offer(sefa)
    assert [key for _, key in players.onto.options] == ["Bo"] and "replaces level 6" in players.effect.html
    players.importer.confirm.click()
    assert table.state.sheets["Bo"] == home.state.sheets["Sefa"]


def test_a_drawing_uses_only_the_view_that_it_is_given():
    table = Table(upkeep.Game(), ["Al", "Bo"])
    slider, before = UpkeepBidSlider(table), table.state
    slider.ledger.is_open = True
    table.gm.play(Leave("Bo"))
    slider._drawing = True  # As in the middle of a drawing, when a change of a control redraws nothing.
    slider.ledger.content.whose.offer([("Bo", "Bo")], "Bo")
    slider.draw(before)
    assert "Bo has 100 gp" in slider.ledger.content.rows.html
