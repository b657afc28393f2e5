import numpy as np
from scipy.spatial.distance import pdist

from topics.charts.topics import _spaced


def test_crowded_topics_part_and_the_others_stay():
    places = np.array([[0.0, 0.0], [1.0, 1.0], *[[0.5, 0.5]] * 6])
    spaced = _spaced(places)
    assert pdist(spaced).min() > 0.08
    assert np.allclose(spaced[:2], places[:2], atol=1e-3)
    assert np.abs(spaced - places).max() < 0.2


def test_a_single_topic_has_a_place():
    assert np.isfinite(_spaced(np.zeros((1, 2)))).all()
