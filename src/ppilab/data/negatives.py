"""Drawing pairs that are not known to interact."""

from collections.abc import Callable, Iterator

import numpy as np

from ppilab.data.pairs import Pairs, concatenate_pairs, is_among, pair_keys, split_keys
from ppilab.data.proteins import Proteins
from ppilab.errors import InputError

# Nucleus, mitochondrion, endoplasmic reticulum, Golgi apparatus, peroxisome, vacuole and cytoplasm.
ORGANELLES, CYTOPLASM = (5634, 5739, 5783, 5794, 5777, 5773), 5737
_ENUMERABLE = 4_000_000
_RESHUFFLES = 30

Allowed = Callable[[np.ndarray, np.ndarray], np.ndarray]


def compartments(proteins: Proteins) -> np.ndarray:
    """Each protein's compartments as bits, 0 if it has none."""
    if proteins.ontology is None:
        raise InputError("negatives from different compartments need GO annotations")
    closure, numbers = proteins.closure(["CC"]), proteins.ontology.numbers
    *organelles, cytoplasm = (closure @ (numbers == number) for number in (*ORGANELLES, CYTOPLASM))
    # GO puts every organelle but the nucleus inside the cytoplasm, so cytoplasm counts only outside those.
    places = [*organelles, cytoplasm & ~np.any(organelles[1:], axis=0)]
    return np.asarray(sum(place.astype(np.int32) << bit for bit, place in enumerate(places)))


class NegativeSampler:
    """Never draws a self pair, a known pair in either order, or a pair that it drew before."""

    def __init__(self, proteins: Proteins, known: Pairs, rng: np.random.Generator):
        self.proteins = proteins
        self.rng = rng
        self.taken = np.unique(known.keys)

    def _accept(self, a: np.ndarray, b: np.ndarray, most: int, allowed: Allowed | None = None) -> np.ndarray:
        keys = pair_keys(a, b)
        usable = np.zeros(len(keys), dtype=bool)
        usable[np.unique(keys, return_index=True)[1]] = True
        usable &= (a != b) & ~is_among(keys, self.taken)
        rows = np.flatnonzero(usable & allowed(a, b) if allowed else usable)[:most]
        self.taken = np.sort(np.concatenate([self.taken, keys[rows]]))
        return rows

    def _uniform(
        self, left: np.ndarray, right: np.ndarray, count: int, allowed: Allowed | None
    ) -> Iterator[np.ndarray]:
        possible = len(left) * len(right)
        for attempt in range(50 if possible and count else 0):
            # In a small pool that chance has not satisfied, go through every pair.
            exhaustive = attempt >= 3 and possible <= _ENUMERABLE
            cells = self.rng.permutation(possible) if exhaustive else self.rng.integers(possible, size=2 * count + 50)
            a, b = left[cells // len(right)], right[cells % len(right)]
            rows = self._accept(a, b, count, allowed)
            yield pair_keys(a, b)[rows]
            if not (count := count - len(rows)) or exhaustive:
                break

    def _matching_degrees(self, ends: Pairs) -> Iterator[Pairs]:
        """Pair the ends anew. As far as that goes, each protein keeps its number of pairs, and its side in them."""
        a, b = ends.a, ends.b
        for _ in range(_RESHUFFLES if len(a) else 0):
            b = self.rng.permutation(b)
            rows = self._accept(a, b, len(a))
            yield Pairs(a[rows], b[rows], np.zeros(len(rows)))
            a, b = np.delete(a, rows), np.delete(b, rows)
            if not len(a):
                break

    def draw(self, kind: str, positives: Pairs, ratio: float, left: np.ndarray, right: np.ndarray) -> Pairs:
        """`ratio` negatives for each positive, each with one protein from `left` and one from `right`."""
        count, drawn, allowed = round(ratio * len(positives)), list[Pairs](), None
        if kind == "degree":
            ends = positives[np.resize(self.rng.permutation(len(positives)), count)]
            left_first = np.isin(ends.a, left)
            drawn += [*self._matching_degrees(ends[left_first]), *self._matching_degrees(ends[~left_first])]
        elif kind == "compartments":
            places = self.proteins.derived(compartments)
            left, right = left[places[left] > 0], right[places[right] > 0]

            def allowed(a: np.ndarray, b: np.ndarray) -> np.ndarray:
                return np.asarray(places[a] & places[b] == 0)

        keys = np.concatenate([positives.keys[:0], *self._uniform(left, right, count - sum(map(len, drawn)), allowed)])
        (a, b), turned = split_keys(keys), self.rng.random(len(keys)) < 0.5
        negatives = concatenate_pairs([*drawn, Pairs(np.where(turned, b, a), np.where(turned, a, b), np.zeros(len(a)))])
        if len(negatives) < count:
            raise InputError(
                f"{count:,} negative pairs are needed here, "
                f"and only {len(negatives):,} unused pairs could be found among "
                f"{len(np.union1d(left, right)):,} proteins; add proteins to the sequences, or ask for fewer negatives"
            )
        return negatives
