"""What a fitted VPYLM can say: the next word, a text's chance, and the n-grams it found."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from topics.labels.vpylm.seating import Priors
from topics.labels.vpylm.tree import BOUNDARY, Tree
from topics.value import Value


class _Restaurant(NamedTuple):
    words: np.ndarray
    customers: np.ndarray
    tables: np.ndarray
    stops: int
    passes: int


@dataclass(frozen=True, eq=False)
class LanguageModel(Value):
    text: np.ndarray
    tree: Tree
    priors: Priors

    def next_word(self, history: Sequence[int] | np.ndarray) -> np.ndarray:
        """Each word's chance after a history, averaged over how much of it is looked at."""
        discounts, strengths, prior_stops, prior_passes, base = self.priors
        chances, average, reach = np.full(round(1 / base), base), 0.0, 1.0
        for depth, (words, customers, tables, stops, passes) in enumerate(self._path(history)):
            discount, strength = discounts[depth], strengths[depth]
            chances *= strength + discount * tables.sum()
            chances[words] += customers - discount * tables
            chances /= strength + customers.sum()
            stopping = reach * (stops + prior_stops) / (stops + passes + prior_stops + prior_passes)
            average, reach = average + stopping * chances, reach - stopping
        # Whatever passes the last node meets the cap or empty nodes, and so gets the same chances.
        return average + reach * chances

    def log_chances(self, text: np.ndarray) -> np.ndarray:
        """The logarithm of the chance of each token of a text after its first."""
        return np.log([self.next_word(text[:end])[text[end]] for end in range(1, len(text))])

    def ngrams(self) -> tuple[np.ndarray, np.ndarray]:
        """The n-grams with a direct customer, as the start in `text` and length of one use each."""
        tokens, parents = self.tree.tokens, self.tree.dishes["parent"]
        depths, dishes = tokens["depth"].copy(), tokens["dish"].copy()
        above = tokens["shared"] - depths
        for steps in range(above.max(initial=0)):
            rows = np.flatnonzero(above > steps)
            dishes[rows] = parents[dishes[rows]]
        customer_of_dish = np.full(len(parents), -1, np.int32)
        rows = np.flatnonzero(above >= 0).astype(np.int32)
        np.maximum.at(customer_of_dish, dishes[rows], rows)
        rows = np.append(customer_of_dish[customer_of_dish >= 0], np.flatnonzero(above < 0))
        return tokens["position"][rows] - depths[rows], depths[rows] + 1

    @property
    def n_nodes(self) -> int:
        """How many contexts have a customer, those that only one token has among them."""
        tokens = self.tree.tokens
        private = np.maximum(tokens["depth"] - tokens["shared"], 0).sum()
        return int(np.count_nonzero(self.tree.nodes["customers"]) + private)

    @cached_property
    def _menus(self) -> sparse.csr_matrix:
        """Nodes x dishes, for the dishes that have a customer."""
        served = np.flatnonzero(self.tree.dishes["customers"])
        places = self.tree.dishes["node"][served], served
        shape = len(self.tree.nodes), len(self.tree.dishes)
        return sparse.csr_matrix((np.ones(len(served), bool), places), shape=shape)

    def _path(self, history: Sequence[int] | np.ndarray) -> Iterator[_Restaurant]:
        """The nodes of a history's last 0, 1, 2... words, as far as the text has such a context."""
        positions = self.tree.tokens["position"]
        low, high = 0, len(positions)
        for depth in range(min(len(history) + 1, len(self.priors.discounts))):
            if depth:
                word, earlier = history[-depth], partial(self._word_before, depth)
                low = bisect_left(positions, word, low, high, key=earlier)
                high = bisect_right(positions, word, low, high, key=earlier)
            if low == high:
                return
            yield self._restaurant(self.tree.tokens[low], depth)
            if depth and word == BOUNDARY:
                return

    def _word_before(self, distance: int, position: int) -> int:
        return self.text[position - distance]

    def _restaurant(self, token: np.void, depth: int) -> _Restaurant:
        """The node of a token's context at some depth."""
        if depth > token["shared"]:
            seated = np.array([int(token["depth"] >= depth)])
            stops, passes = int(token["depth"] == depth), int(token["depth"] > depth)
            return _Restaurant(self.text[[token["position"]]], seated, seated, stops, passes)
        dish = self.tree.dishes[token["dish"]]
        for _ in range(token["shared"] - depth):
            dish = self.tree.dishes[dish["parent"]]
        low, high = self._menus.indptr[dish["node"] : dish["node"] + 2]
        menu, node = self.tree.dishes[self._menus.indices[low:high]], self.tree.nodes[dish["node"]]
        return _Restaurant(
            menu["word"], menu["customers"], menu["tables"], node["stops"], node["passes"]
        )
