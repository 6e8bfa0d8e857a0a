"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike


class InputError(ValueError):
    """Something the user can mend. It is shown as one message, without a traceback."""

    def __init__(self, problem: str, path: str | PathLike[str] | None = None, line: int | None = None):
        place = f"{path}, line {line}" if line else path
        super().__init__(f"{place}: {problem}" if place else problem)


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Describe a mistyped name, with the nearest valid one."""
    nearest = get_close_matches(name, list(valid), n=1, cutoff=0)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")


def choose(kind: str, name: str, valid: tuple[str, ...]) -> None:
    if name not in valid:
        raise InputError(f"{unknown(kind, name, valid)} The choices are {', '.join(valid)}.")


def some(names: Iterable[object], most: int = 5) -> str:
    """List the first few names, and count the rest."""
    listed = [str(name) for name in names]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if len(listed) > most else "")
