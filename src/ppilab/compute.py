"""Seeds and threads. Results depend on the first, and never on the second."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from typing import TypeVar

import numpy as np

T = TypeVar("T")
R = TypeVar("R")


def derive_seed(*parts: object) -> int:
    """A seed that is the same on every machine for the same parts."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, parts)).encode()).digest()[:4]) >> 1


def generator(*parts: object) -> np.random.Generator:
    return np.random.default_rng(derive_seed(*parts))


def sample_rows(length: int, most: int) -> np.ndarray:
    """At most so many rows, in order. Every nth row would not do: files often alternate their labels."""
    return np.sort(generator("rows").permutation(length)[:most])


def usable_threads(threads: int | None) -> int:
    """By default, the cores that this process may use."""
    return threads or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def in_threads(function: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
    """Like `map`, in order. Only a few items are under way at once, so memory stays bounded."""
    if threads <= 1:
        yield from map(function, items)
        return
    waiting = iter(items)
    with ThreadPoolExecutor(threads) as pool:
        running = [pool.submit(function, item) for item in islice(waiting, 2 * threads)]
        while running:
            yield running.pop(0).result()
            running += [pool.submit(function, item) for item in islice(waiting, 1)]


def windows(length: int, longest: int) -> list[slice]:
    """The fewest equal parts that are no longer than that."""
    cuts = np.linspace(0, length, -(-length // longest) + 1).astype(int).tolist()
    return [slice(start, end) for start, end in pairwise(cuts)]


def blocks(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
