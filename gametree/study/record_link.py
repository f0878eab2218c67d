"""Keeps a card up to date with the progress file, whichever notebook changes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gametree.drawing.web import module
from gametree.study.record import Record
from gametree.widgets.component import Component
from gametree.widgets.parts import Message, visible


class RecordLink(Component):
    """Put it in the card, and its `news` too. `on_change` should redraw the card."""

    _esm = module(Path(__file__).parent / "js" / "record_link.js")

    def __init__(self, record: Record, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.record, self.on_change, self.news = record, on_change, Message()
        self.on_msg(lambda *_: self.refresh())
        self._tell_news()

    def refresh(self) -> None:
        had_unsaved = bool(self.record.unsaved)
        self.record.sync()
        if had_unsaved and not self.record.unsaved:
            self.send("changed")
        self._tell_news()
        self.on_change()

    @contextmanager
    def changing(self) -> Iterator[Record]:
        """Change the record inside this, and other cards will hear of it."""
        yield self.record
        self.send("changed")
        self._tell_news()

    def _tell_news(self) -> None:
        self.news.say(self.record.news, "Note:", "bad")
        visible(self.news, bool(self.record.news))
