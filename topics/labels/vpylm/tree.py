"""The tree of contexts, laid out before sampling so that a sweep never has to look anything up.

A node is a context, most recent word first, and a restaurant; a dish is a word in a node. Tokens
are sorted by context, so neighbours use the same nodes and a sweep stays in the processor's cache.

Only contexts that two tokens share get a node. Any other would hold one customer at most, and
none while that token is resampled: the token's depth says all there is to know about it.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from topics.progress import SILENT, Progress

BOUNDARY = 0
"""The word between sentences. It is predicted like any other, and no context goes past it."""
UNSEATED = -1

_BLOCK = 2**19


def _record(*fields: str) -> np.dtype:
    return np.dtype([(field, np.int32) for field in fields], align=True)


TOKEN = np.dtype(
    [
        ("position", np.int32),  # In the text.
        ("dish", np.int32),  # Its word in its deepest node.
        ("shared", np.int8),  # The depth of that node.
        ("limit", np.int8),  # The depth at which it must stop: the cap, or its sentence's start.
        ("depth", np.int8),  # Where it sits.
        ("common", np.int8),  # The depth of the deepest node it shares with the token before.
    ],
    align=True,
)
NODE = _record("depth", "customers", "tables", "stops", "passes")
DISH = _record("node", "word", "parent", "customers", "tables", "first_table")


class Tree(NamedTuple):
    tokens: np.ndarray
    """Sorted by context."""
    nodes: np.ndarray
    dishes: np.ndarray
    sizes: np.ndarray
    """The customers at each table. A dish has room for as many tables as it has tokens."""


def with_boundaries(words: np.ndarray, sentence_bounds: np.ndarray) -> np.ndarray:
    """A text as the model reads it: words from 1, with `BOUNDARY` around every sentence."""
    return np.insert(words.astype(np.int32, copy=False), sentence_bounds, BOUNDARY)


def empty_tree(text: np.ndarray, max_depth: int, progress: Progress = SILENT) -> Tree:
    """Room for every token of a text but the first boundary, with none of them seated."""
    n_words = int(text.max()) + 1
    positions = np.arange(1, len(text), dtype=np.int32)
    for back in range(max_depth, 0, -1):
        progress.report(0.4 * (1 - back / max_depth))
        positions = _sorted_by(positions, text.take(positions - back, mode="clip"), n_words)
    tokens = np.zeros(len(positions), TOKEN)
    tokens["position"], tokens["depth"] = positions, UNSEATED
    for low in range(0, len(tokens), _BLOCK):
        progress.report(0.4 + 0.2 * low / len(tokens))
        _compare_contexts(tokens[low : low + _BLOCK + 1], text, max_depth)

    n_nodes = 1 + int((tokens["shared"] - tokens["common"]).sum())
    n_places = len(tokens) + int(tokens["shared"].sum())
    # Memory that is never written costs nothing, so room for too many dishes does no harm.
    nodes, dishes = np.zeros(n_nodes, NODE), np.zeros(n_places, DISH)
    path, latest = np.zeros(max_depth + 1, np.int32), np.full((max_depth + 1, n_words), -1)
    made = 1, 0
    for low in range(0, len(tokens), _BLOCK):
        progress.report(0.6 + 0.4 * low / len(tokens))
        made = _link(tokens[low : low + _BLOCK], text, nodes, dishes, path, latest, made)
    dishes = dishes[: made[1]]
    room = dishes["first_table"]
    room[:] = np.cumsum(room, dtype=np.int32) - room
    return Tree(tokens, nodes, dishes, np.zeros(n_places, np.int32))


@njit(nogil=True, cache=True)
def _sorted_by(items: np.ndarray, keys: np.ndarray, n_keys: int) -> np.ndarray:
    """A stable counting sort."""
    places = np.zeros(n_keys + 1, np.int32)
    for key in keys:
        places[key + 1] += 1
    for key in range(n_keys):
        places[key + 1] += places[key]
    result = np.zeros(len(items), np.int32)
    for index in range(len(items)):
        result[places[keys[index]]] = items[index]
        places[keys[index]] += 1
    return result


@njit(nogil=True, cache=True)
def _compare_contexts(tokens: np.ndarray, text: np.ndarray, max_depth: int) -> None:
    """Set each token's `limit`, `common` and `shared`."""
    for index in range(len(tokens)):
        token = tokens[index]
        here, limit = token["position"], min(1, max_depth)
        while limit < max_depth and text[here - limit] != BOUNDARY:
            limit += 1
        token["limit"] = limit
        if index:
            before = tokens[index - 1]
            there, common = before["position"], 0
            while common < limit and text[here - common - 1] == text[there - common - 1]:
                common += 1
            token["common"] = token["shared"] = common
            before["shared"] = max(before["shared"], common)


@njit(nogil=True, cache=True)
def _link(
    tokens: np.ndarray,
    text: np.ndarray,
    nodes: np.ndarray,
    dishes: np.ndarray,
    path: np.ndarray,
    latest: np.ndarray,
    made: tuple[int, int],
) -> tuple[int, int]:
    """Add to the nodes and dishes `made` so far, counting each dish's tokens in `first_table`.

    `path[depth]` is the newest node at a depth, and `latest[depth, word]` a word's newest dish.
    """
    n_nodes, n_dishes = made
    for token in tokens:
        word, parent = text[token["position"]], -1
        for depth in range(token["shared"] + 1):
            if depth > token["common"]:
                path[depth], nodes[n_nodes]["depth"] = n_nodes, depth
                n_nodes += 1
            dish = latest[depth, word]
            if dish < 0 or dishes[dish]["node"] != path[depth]:
                dish = latest[depth, word] = n_dishes
                new = dishes[dish]
                new["node"], new["word"], new["parent"] = path[depth], word, parent
                n_dishes += 1
            dishes[dish]["first_table"] += 1
            parent = dish
        token["dish"] = parent
    return n_nodes, n_dishes
