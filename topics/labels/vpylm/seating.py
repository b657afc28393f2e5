"""The Gibbs sampler: tokens leave the tree, draw a depth, and are seated again."""

from typing import NamedTuple

import numpy as np
from numba import njit

from topics.labels.vpylm.tree import UNSEATED, Tree


class Priors(NamedTuple):
    discounts: np.ndarray
    strengths: np.ndarray
    """The Pitman-Yor d and theta of each depth."""
    stops: float
    passes: float
    """The Beta prior of a node's chance of stopping a token."""
    base: float
    """A word's chance above the root."""


@njit(nogil=True, cache=True, error_model="numpy")
def resample(
    tree: Tree, priors: Priors, rows: np.ndarray, random: np.random.Generator, reseat: bool
) -> None:
    """Take some tokens out of the tree, one at a time, and if `reseat` put each back."""
    tokens, nodes, dishes, sizes = tree
    discounts, strengths, prior_stops, prior_passes, base = priors
    path = np.zeros(len(discounts), np.int32)  # The token's dish at each depth.
    chances = np.zeros(len(discounts) + 1)  # Its word's chance in the parent of each depth.
    weights = np.zeros(len(discounts))  # Cumulative, over depths.
    chances[0] = base

    def count_passage(seat: int, shared: int, change: int) -> None:
        for depth in range(min(seat, shared) + 1):
            node = nodes[dishes[path[depth]]["node"]]
            if depth < seat:
                node["passes"] += change
            else:
                node["stops"] += change

    def table_at(first: int, last: int, draw: float, discount: float) -> int:
        """The table on which a draw falls, when each weighs its size less the discount."""
        for table in range(first, last):
            draw -= sizes[table] - discount
            if draw < 0:
                return table
        return last

    def leave(deepest: int) -> None:
        """Remove a customer and, while that empties a table, the one it had sent to the parent."""
        for depth in range(deepest, -1, -1):
            dish = dishes[path[depth]]
            node, last = nodes[dish["node"]], dish["first_table"] + dish["tables"] - 1
            table = table_at(dish["first_table"], last, random.random() * dish["customers"], 0.0)
            sizes[table] -= 1
            dish["customers"] -= 1
            node["customers"] -= 1
            if sizes[table]:
                break
            sizes[table], sizes[last] = sizes[last], 0
            dish["tables"] -= 1
            node["tables"] -= 1

    def draw_depth(shared: int, limit: int) -> int:
        """Depth n, in proportion to p(word | the node at n) p(stopping at n)."""
        chance, reach, total = base, 1.0, 0.0
        for depth in range(limit + 1):
            stops, passes = prior_stops, prior_passes
            if depth <= shared:
                dish = dishes[path[depth]]
                node, discount = nodes[dish["node"]], discounts[depth]
                old = dish["customers"] - discount * dish["tables"]
                new = (strengths[depth] + discount * node["tables"]) * chance
                chance = chances[depth + 1] = (old + new) / (strengths[depth] + node["customers"])
                stops, passes = stops + node["stops"], passes + node["passes"]
            stopping = reach if depth == limit else reach * (stops / (stops + passes))
            reach -= stopping
            total = weights[depth] = total + stopping * chance
        draw, seat = random.random() * total, 0
        for depth in range(limit):
            seat += weights[depth] <= draw
        return seat

    def enter(deepest: int) -> None:
        """Add a customer and, while that opens a table, send one to the parent."""
        for depth in range(deepest, -1, -1):
            dish = dishes[path[depth]]
            node, discount = nodes[dish["node"]], discounts[depth]
            old = dish["customers"] - discount * dish["tables"]
            new = (strengths[depth] + discount * node["tables"]) * chances[depth]
            draw, free = random.random() * (old + new), dish["first_table"] + dish["tables"]
            dish["customers"] += 1
            node["customers"] += 1
            if draw < old:
                sizes[table_at(dish["first_table"], free - 1, draw, discount)] += 1
                break
            sizes[free] = 1
            dish["tables"] += 1
            node["tables"] += 1

    for row in rows:
        token = tokens[row]
        shared = token["shared"]
        path[shared] = token["dish"]
        for depth in range(shared, 0, -1):
            path[depth - 1] = dishes[path[depth]]["parent"]
        # A customer below the shared nodes opens a table in each of its own, and so arrives here.
        if token["depth"] != UNSEATED:
            count_passage(token["depth"], shared, -1)
            leave(min(token["depth"], shared))
            token["depth"] = UNSEATED
        if reseat:
            token["depth"] = draw_depth(shared, token["limit"])
            count_passage(token["depth"], shared, 1)
            enter(min(token["depth"], shared))
