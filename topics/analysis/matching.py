"""Pairing the topics of two fits of the same documents."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def match(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each column of one `doc_topic`, its partner in another and their correlation.

    Partners are one to one, with the highest total correlation. A topic left over gets -1 and 0.
    """
    worded = ~np.isnan(first[:, 0] + second[:, 0])
    first, second = _standardised(first[worded]), _standardised(second[worded])
    correlations = first.T @ second
    # Topics that are the same in every document, as an only topic is, are each other's match.
    correlations[np.ix_(~first.any(axis=0), ~second.any(axis=0))] = 1
    rows, columns = linear_sum_assignment(correlations, maximize=True)
    partners, strengths = np.full(first.shape[1], -1), np.zeros(first.shape[1])
    partners[rows], strengths[rows] = columns, correlations[rows, columns]
    return partners, strengths


def _standardised(columns: np.ndarray) -> np.ndarray:
    centred = columns - columns.mean(axis=0)
    return centred / (np.linalg.norm(centred, axis=0) + 1e-9)
