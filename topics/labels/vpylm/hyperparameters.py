"""Each depth's discount and strength, resampled with the auxiliary variables of Teh (2006)."""

import numpy as np
from numba import njit

from topics.labels.vpylm.seating import Priors
from topics.labels.vpylm.tree import Tree


def resampled(tree: Tree, priors: Priors, random: np.random.Generator) -> Priors:
    """One Gibbs step, under Beta(1, 1) on each discount and Gamma(1, 1) on each strength."""
    crowded = tree.nodes[tree.nodes["customers"] > 1]
    zeros_of_z = _zeros_of_z(tree, priors.discounts, random)
    discounts, strengths = priors.discounts.copy(), priors.strengths.copy()
    for depth, (discount, strength) in enumerate(zip(discounts, strengths, strict=True)):
        nodes = crowded[crowded["depth"] == depth]
        log_x = np.log(random.beta(strength + 1, nodes["customers"] - 1)).sum()
        # Each y is a coin that depends only on i, so those of all nodes are tossed together.
        with_over_i_tables = len(nodes) - np.cumsum(np.bincount(nodes["tables"]))[1:]
        i = np.arange(1, len(with_over_i_tables) + 1)
        y = random.binomial(with_over_i_tables, strength / (strength + discount * i)).sum()
        discounts[depth] = random.beta(1 + with_over_i_tables.sum() - y, 1 + zeros_of_z[depth])
        strengths[depth] = random.gamma(1 + y, 1 / (1 - log_x))
    return priors._replace(discounts=discounts, strengths=strengths)


@njit(nogil=True, cache=True)
def _zeros_of_z(tree: Tree, discounts: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Per depth, the sum of 1 - z over each table's customers j; z is Bernoulli((j-1)/(j-d))."""
    _, nodes, dishes, sizes = tree
    counts = np.zeros(len(discounts))
    for dish in dishes:
        if dish["customers"] > dish["tables"]:
            depth = nodes[dish["node"]]["depth"]
            for table in range(dish["first_table"], dish["first_table"] + dish["tables"]):
                for j in range(1, sizes[table]):
                    counts[depth] += random.random() * (j - discounts[depth]) >= j - 1
    return counts
