"""Plain-text progress bar that needs no notebook widgets. Outside a notebook it writes to standard error."""

import sys
import time
from typing import Any

lazy from tqdm import tqdm

from sim.i18n import translate_term, translated
from sim.i18n.message import Message

DISPLAY_DELAY_SECONDS = 1.0

# Label printed after the count, by unit.
_UNIT_LABELS = {"battles": "battles", "campaigns": "campaigns", "simulated_actions": "simulated actions"}


def print_notice(notice: str) -> None:
    """Print the translation of `notice` to standard error."""
    print(translated(notice), file=sys.stderr, flush=True)


def print_compile_notice() -> None:
    print_notice(Message(t"Compiling the battle engine. This happens once, and takes about a minute."))


class Progress:
    """Progress bar that appears after `DISPLAY_DELAY_SECONDS`.

    With `enabled=None`, it is enabled only in a terminal or a notebook.
    """

    def __init__(self, enabled: bool | None, unit: str = "battles") -> None:
        self.unit = unit
        self._enabled = _is_interactive() if enabled is None else enabled
        self._total = 0
        self._completed_count = 0
        self._start_time: float | None = None
        self._bar: Any = None

    def add_to_total(self, count: int) -> None:
        self._total += count
        if self._start_time is None:
            self._start_time = time.monotonic()

    def advance(self, count: int) -> None:
        """Add `count` completed units. The bar appears only after `DISPLAY_DELAY_SECONDS`."""
        self._completed_count += count
        if self._bar is not None:
            self._bar.total = self._total
            self._bar.update(count)
        elif self._enabled and time.monotonic() - (self._start_time or 0) >= DISPLAY_DELAY_SECONDS:
            unit = f" {translate_term(_UNIT_LABELS[self.unit], genitive=True)}"
            title = translate_term("Training") if self.unit == "simulated_actions" else None
            self._bar = tqdm(
                desc=title,
                total=self._total,
                initial=self._completed_count,
                unit=unit,
                unit_scale=True,
                leave=False,
                # A notebook shows standard error in red and keeps the empty strip after the bar closes.
                file=sys.stdout if _is_notebook() else sys.stderr,
                # A notebook cannot move the cursor up, so a second bar below the first would leave lines.
                position=0 if _is_notebook() else None,
            )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _is_notebook() -> bool:
    return hasattr(sys.stdout, "pub_thread")  # ipykernel's stream; a script may only import ipykernel


def _is_interactive() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
