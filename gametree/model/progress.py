"""One line that says how long work is going."""

import sys
import time

PATIENCE = 2.0  # seconds of silence; quick work prints nothing


class Progress:
    """Use as `with Progress() as progress:`, and call `progress.say` freely."""

    def __init__(self) -> None:
        self.due = time.monotonic() + PATIENCE
        self.width = 0

    def say(self, text: str) -> None:
        if time.monotonic() >= self.due and not _is_for_a_widget():
            self.due = time.monotonic() + 0.25
            self.width = max(self.width, len(text))
            print("\r" + text.ljust(self.width), end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)


def _is_for_a_widget() -> bool:
    """It has no cell to print in, so Jupyter would log the line as an error."""
    return getattr(sys.stderr, "parent_header", {}).get("msg_type") == "comm_msg"
