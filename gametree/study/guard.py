"""Running a learner's function so that no slip in it can hang the kernel.

It counts lines as a debugger would, so it needs no clock, signal or second process,
and gives the same verdict on every machine.
"""

import dis
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

MAX_DEPTH = 400
TOO_DEEP = (
    f"went {MAX_DEPTH} calls deep, so its recursion seems never to end. Does each "
    "call move on, and is there a case that stops it?"
)
TOO_LONG = (
    "was still going after {:,} steps, so it is in an endless loop or repeats too "
    "much work. Does every loop get nearer to its end?"
)
# A learner may copy a line of a listing, and not the imports above it.
SPELLINGS = {"MAX": "gt.MAX", "MIN": "gt.MIN", "inf": 'float("inf")'}
PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
# What an endless loop has built is never freed: it may be nested so deep that freeing
# it would overflow a browser's stack, and end the kernel.
_STOPPED: list[BaseException] = []


class Attempt(NamedTuple):
    result: Any
    fault: str  # what it did in place of returning, if anything
    printed: str


class Stop(BaseException):
    """No Exception, so that a learner's `except Exception` lets it through."""


class Meter:
    def __init__(self, steps: int) -> None:
        self.steps, self.taken, self.depth, self.fault = steps, 0, 0, ""

    def __call__(self, frame: FrameType, event: str, _: object) -> "Meter":
        if event == "call":
            self.depth += 1
            if _spins(frame.f_code):
                frame.f_trace_opcodes = True
        elif event == "return":
            self.depth -= 1
        elif event != "exception":
            self.taken += 1
            if self.depth > MAX_DEPTH:
                self.fault = self.fault or TOO_DEEP
            elif self.taken > self.steps:
                self.fault = self.fault or TOO_LONG.format(self.steps)
            # Stopping the package's own code could leave it half way through a job.
            if self.fault and not frame.f_code.co_filename.startswith(PACKAGE):
                frame.f_trace = Restarter(self, frame)  # type: ignore[assignment]
                raise Stop
        return self


class Restarter:
    """When a tracer raises, Python stops tracing and drops the frame's tracer.

    This one starts it again as it goes, so a bare `except:` cannot carry on.
    """

    def __init__(self, meter: Meter, frame: FrameType) -> None:
        self.meter, self.frame = meter, frame

    def __del__(self) -> None:
        sys.settrace(self.meter)
        self.frame.f_trace = self.meter


@lru_cache(maxsize=1024)
def _spins(code: CodeType) -> bool:
    """Python 3.11 reports no lines from a jump to itself: `while True: pass`."""
    jumps = (op for op in dis.get_instructions(code) if "JUMP" in op.opname)
    return any(jump.argval == jump.offset for jump in jumps)


def guarded(
    function: Callable[..., Any], arguments: Iterable[object], steps: int
) -> Attempt:
    meter, before, printed = Meter(steps), sys.gettrace(), io.StringIO()
    result, fault = None, ""
    with redirect_stdout(printed):
        try:
            sys.settrace(meter)
            try:
                result = function(*arguments)
                if isinstance(result, Iterator):
                    result = list(islice(result, steps))
            finally:
                sys.settrace(before)
        except Stop as stop:
            fault = meter.fault + _place(stop)
            _STOPPED.append(stop)
        except (Exception, SystemExit) as error:
            fault = f"raised {type(error).__name__}: {error}{_place(error)}"
            if isinstance(error, NameError) and error.name in SPELLINGS:
                fault += f"\nWrite {SPELLINGS[error.name]}."
    return Attempt(result, fault, printed.getvalue())


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(PACKAGE)]
    if not theirs:
        return ""
    last = [frame for frame in theirs if frame.filename == theirs[0].filename][-1]
    return f"\nLine {last.lineno}, in {last.name}: {last.line}"
