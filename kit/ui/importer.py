"""Brings in a file or a paste, and shows what it holds before anything changes."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from typing import Any

import traitlets

from kit.core import BadInput
from kit.core.html import Html, h
from kit.files import MOST_BYTES, File, FileError, Reading, load
from kit.files.source import size_in_words
from kit.ui.assets import STATIC, Scripted
from kit.ui.board import Board
from kit.ui.boxes import Column, Row, show
from kit.ui.component import Component

MOST_NOTES = 30


def notes_of(notes: Sequence[str]) -> Html | None:
    unsaid = [f"There are {len(notes) - MOST_NOTES:,} more notes like these."] if notes[MOST_NOTES:] else []
    items = [h("li", note) for note in (*notes[:MOST_NOTES], *unsaid)]
    return h("ul.pk-note", items, style="padding-left: 1.9em") if items else None


class _Chooser(Scripted):
    source = STATIC / "importer.js"
    what = traitlets.Unicode().tag(sync=True)
    kinds = traitlets.Unicode().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    most = traitlets.Int().tag(sync=True)
    several = traitlets.Int().tag(sync=True)


class Importer(Column):
    """Choose, drop or paste; read the preview; then confirm or cancel.

    `read` is a `preview_…` function, which takes a `File` and returns a `Reading`. `preview` draws its value with `h`,
    and may fill in `controls`, which appear under it (a picker, say). `use` gets the value when `action` is pressed.
    A `BadInput` from any of them is shown, and `use` can return False to keep the preview open.

    `several` is how many files it takes at once. The value is then a list, and a file that is refused becomes a note.
    """

    def __init__(
        self,
        owner: Component,
        what: str,
        read: Callable[[File], Reading[Any]],
        preview: Callable[[Any], object],
        use: Callable[[Any], object],
        *,
        action: str = "Use this",
        kinds: str = "CSV, TSV or XLSX",
        hint: str = "",
        controls: Iterable[Any] = (),
        most: int = MOST_BYTES,
        several: int = 0,
    ) -> None:
        self._read, self._preview, self._use, self._most = read, preview, use, most
        self._parts: list[bytes] = []
        self.reading: Reading[Any] | None = None
        self.refusal = ""
        kinds = f"{kinds}, up to {size_in_words(self._most)}"
        self._chooser = _Chooser(what=what, kinds=kinds, hint=hint, most=self._most, several=several)
        self._chooser.on_msg(owner.guard(self._received))
        self.shown = Board()
        self.confirm = owner.button(action, self._confirmed, "primary")
        self.cancel = owner.button("Cancel", self.clear, "quiet")
        self._decision = Column(*controls, Row(self.confirm, self.cancel))
        show(self._decision, False)
        super().__init__(self._chooser, self.shown, self._decision)

    def offer(self, given: File | str, *more: File) -> None:
        """Previews a file or pasted text, as if it had come from the browser. Text is never taken for a path."""
        file = File.pasted(given) if isinstance(given, str) else given
        self._withdraw()
        try:
            self._show([file, *more] if self._chooser.several else [load(file, self._most)])
        except BadInput as refusal:
            self._refuse(refusal)

    def _show(self, files: list[File]) -> None:
        reading = self._read_each(files) if self._chooser.several else self._read(files[0])
        drawn = self._preview(reading.value)
        self.reading = reading
        what = f"{len(files)} files" if files[1:] else files[0].name or "the text"
        self.shown.draw(self._heading(what), drawn, notes_of(reading.notes))
        show(self._decision)

    def _heading(self, what: str) -> Html:
        return h("p.pk-label", f"Preview of {what}. Nothing has changed yet.", role="status")

    def _read_each(self, files: list[File]) -> Reading[list[Any]]:
        values, notes = [], []
        for file in files:
            try:
                value, said = self._read(load(file, self._most))
            except BadInput as refusal:
                notes.append(str(refusal))
            else:
                values.append(value)
                notes += said
        if not values:
            raise FileError(notes[0] + (" None of the others can be read either." if len(files) > 1 else ""))
        return Reading(values, tuple(notes))

    def clear(self) -> None:
        """Forgets the file, and empties the box."""
        self._withdraw()
        self.shown.draw()
        self._chooser.send({})

    def _withdraw(self) -> None:
        self.reading, self.refusal = None, ""
        show(self._decision, False)

    def _refuse(self, refusal: BadInput) -> None:
        self._withdraw()
        self.refusal = str(refusal)
        self.shown.draw(h("p.pk-note.pk-bad", self.refusal, " Nothing was imported.", role="alert"))

    def _received(self, _widget: object, message: Any, buffers: list[Any]) -> None:
        parts, self._parts = self._parts, []
        match message:
            case {"part": int(at)} if sum(map(len, parts)) <= self._most * max(1, self._chooser.several):
                self._parts = [*parts[:at], b"".join(buffers)]
                self._chooser.send({"got": at})
            case {"files": list(listed)} if len(listed) > self._chooser.several:
                self._refuse(FileError(f"Choose at most {self._chooser.several} files at a time."))
            case {"files": [_, *_] as listed}:
                joined, files = BytesIO(b"".join([*parts[: message.get("parts", 0)], *buffers])), []
                for each in listed:
                    match each:
                        case [str(name), int(size)]:
                            files.append(File(joined.read(size), name[:200]))
                if files:
                    self.offer(*files)
            case {"name": str(name), "size": int()}:
                self._refuse(FileError(f"{File(b'', name).label} is over the limit of {size_in_words(self._most)}."))
            case {"name": str(name), "unreadable": True}:
                self._refuse(FileError(f"{File(b'', name).label} cannot be opened: choose a file, not a folder."))
            case {"name": str(name)}:
                data = b"".join([*parts[: message.get("parts", 0)], *buffers])
                if name or data.strip():
                    self.offer(File(data, name[:200]) if name else data.decode(errors="replace"))
                else:
                    self._withdraw()
                    self.shown.draw()

    def _confirmed(self) -> None:
        # With no reading, this is the second half of a double tap.
        if self.reading is not None and self._use(self.reading.value) is not False:
            self.clear()
