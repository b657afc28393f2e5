from collections import Counter
from threading import Event

import numpy as np
import pytest

from topics.labels.vpylm import BOUNDARY, VPYLM, with_boundaries
from topics.labels.vpylm.seating import Priors, resample
from topics.labels.vpylm.tree import UNSEATED, empty_tree
from topics.progress import Cancelled, Progress

N_PLAIN = 6
OPENER, FOLLOWER, NEAR, FAR, FILLER = range(N_PLAIN + 1, N_PLAIN + 6)


def planted(n_sentences, seed):
    """A text of random words with three rules, and per token how far back its rule looks."""
    random, sentences = np.random.default_rng(seed), []
    for _ in range(n_sentences):
        sentence = []
        for kind, word in random.integers((0, 1), (6, N_PLAIN + 1), (12, 2)).tolist():
            rules = [
                [(OPENER, 0), (FOLLOWER, 1)],
                [(word, 0), (NEAR, 0), (word, 2)],
                [(word, 0), (FAR, 0), (FILLER, 1), (word, 3)],
            ]
            sentence += rules[kind] if kind < len(rules) else [(word, 0)]
        sentences.append(sentence)
    words, orders = np.concatenate(sentences).T
    bounds = np.cumsum([0, *map(len, sentences)])
    return with_boundaries(words, bounds), with_boundaries(orders, bounds)


@pytest.fixture(scope="module")
def model():
    return VPYLM().fit(planted(600, seed=0)[0])


def contexts(model):
    """Each token as (the words of the node it sits at, its own word)."""
    for token in model.tree.tokens:
        at = token["position"]
        yield tuple(model.text[at - token["depth"] : at].tolist()), model.text[at]


@pytest.mark.parametrize("max_words", [1, 3, 8])
def test_the_chances_of_the_next_word_sum_to_one(max_words):
    text, _ = planted(30, seed=0)
    model = VPYLM(max_words).fit(text)
    unseen = [[], [FOLLOWER] * 9, [99]]
    for history in [*unseen, *(text[:end] for end in range(1, 120))]:
        chances = model.next_word(history)
        assert chances.sum() == pytest.approx(1)
        assert (chances > 0).all()


def test_removing_every_token_leaves_an_empty_tree():
    model = VPYLM().fit(planted(50, seed=0)[0])
    tokens, nodes, dishes, sizes = model.tree
    assert nodes["stops"][0] + nodes["passes"][0] == len(tokens)
    assert sizes.sum() == dishes["customers"].sum() == nodes["customers"].sum() > len(tokens)

    resample(model.tree, model.priors, np.arange(len(tokens)), np.random.default_rng(0), False)
    assert (tokens["depth"] == UNSEATED).all()
    assert not any(nodes[count].any() for count in ("customers", "tables", "stops", "passes"))
    assert not any(counts.any() for counts in (dishes["customers"], dishes["tables"], sizes))
    assert model.n_nodes == 0


def test_it_finds_planted_orders(model):
    tokens = model.tree.tokens
    orders = planted(600, seed=0)[1][tokens["position"]]
    for order in (1, 2, 3):
        depths = tokens["depth"][orders == order]
        assert (depths >= order).mean() > 0.99
        assert np.bincount(depths).argmax() == order
    assert model.next_word([BOUNDARY, 4, FAR, FILLER])[4] > 0.95
    assert model.next_word([BOUNDARY, 5, FAR, FILLER])[4] < 0.01


def test_it_predicts_as_well_as_the_best_fixed_order_with_fewer_nodes(model):
    held_out, _ = planted(25, seed=1)

    def perplexity(model):
        return np.exp(-model.log_chances(held_out).mean())

    fixed = [VPYLM(n, stop_prior=(0, 1)).fit(model.text) for n in range(2, 7)]
    best = min(fixed, key=perplexity)
    assert perplexity(fixed[0]) > 1.2 * perplexity(best)
    assert perplexity(model) < 1.02 * perplexity(best)
    assert model.n_nodes < best.n_nodes


def test_its_nodes_and_ngrams_are_those_at_which_tokens_sit():
    model = VPYLM(stop_prior=(1, 1)).fit(planted(20, seed=0)[0])
    seats = set(contexts(model))
    ngrams = [tuple(model.text[start:][:size]) for start, size in zip(*model.ngrams(), strict=True)]
    assert sorted(ngrams) == sorted((*context, word) for context, word in seats)
    assert max(map(len, ngrams)) == 8
    assert not any(BOUNDARY in ngram[1:-1] for ngram in ngrams)
    nodes = {context[cut:] for context, _ in seats for cut in range(len(context) + 1)}
    assert model.n_nodes == len(nodes)


def seatings(tables, context, word, priors):
    """Every way to seat a word in a plain list of (context, word, size) tables, with its chance."""
    discount, strength = priors.discounts[len(context)], priors.strengths[len(context)]
    here = [index for index, table in enumerate(tables) if table[0] == context]
    total = strength + sum(tables[index][2] for index in here)
    for index in here:
        if tables[index][1] == word:
            size = tables[index][2]
            joined = [*tables[:index], (context, word, size + 1), *tables[index + 1 :]]
            yield joined, (size - discount) / total
    above = seatings(tables, context[1:], word, priors) if context else [(tables, priors.base)]
    for opened, chance in above:
        yield [*opened, (context, word, 1)], chance * (strength + discount * len(here)) / total


def exact_posterior(text, priors):
    """The chance of each (depths of the tokens, tables at the root), by listing every state."""
    states = [([], [], 1.0)]
    for at in range(1, len(text)):
        longest = tuple(text[max(at - 2, 0) : at])
        grown = []
        for seats, tables, reach in states:
            for depth in range(len(longest) + 1):
                context = longest[len(longest) - depth :]
                through = [seat for seat in seats if seat[len(seat) - depth :] == context]
                stops = through.count(context) + priors.stops
                stop = stops / (len(through) + priors.stops + priors.passes)
                stop = 1 if context == longest else stop
                for after, chance in seatings(tables, context, text[at], priors):
                    grown.append(([*seats, context], after, reach * stop * chance))
                reach *= 1 - stop
        states = grown
    posterior = Counter()
    for seats, tables, chance in states:
        posterior[*map(len, seats), sum(table[0] == () for table in tables)] += chance
    return {state: chance / posterior.total() for state, chance in posterior.items()}


def test_the_sampler_draws_from_the_exact_posterior():
    text = np.array([BOUNDARY, 1, 1, 1, 1, 2], np.int32)
    priors = Priors(np.array([0.3, 0.5, 0.7]), np.array([2.0, 1.0, 0.5]), 1.0, 1.0, 1 / 3)
    tree, random, n_sweeps = empty_tree(text, 2), np.random.default_rng(0), 20_000
    rows, in_text = np.arange(5), np.argsort(tree.tokens["position"])
    seen = []
    for _ in range(n_sweeps):
        resample(tree, priors, rows, random, True)
        seen.append([*tree.tokens["depth"][in_text].tolist(), tree.nodes["tables"][0]])
    exact = exact_posterior(text.tolist(), priors)
    states, chances = np.array(list(exact)), np.array(list(exact.values()))
    for drawn, listed in zip(np.array(seen).T, states.T, strict=True):
        expected = np.bincount(listed, chances)
        assert np.bincount(drawn) / n_sweeps == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("discount", [0.4, 0.65])
def test_it_learns_the_discount_of_a_pitman_yor_process(discount):
    random, n_sticks = np.random.default_rng(0), 200_000
    cuts = random.beta(1 - discount, 1 + discount * np.arange(1, n_sticks + 1))
    sticks = cuts * np.append(1, np.cumprod(1 - cuts)[:-1])
    words = 1 + random.permutation(n_sticks)[random.choice(n_sticks, 8000, p=sticks / sticks.sum())]
    priors = VPYLM(max_words=1, sweeps=60).fit(with_boundaries(words, np.array([0, 8000]))).priors
    assert priors.discounts[0] == pytest.approx(discount, abs=0.1)
    assert priors.strengths[0] != 1
    assert priors.strengths[0] < 6


def test_a_tree_laid_out_in_blocks_is_the_same(monkeypatch):
    text, _ = planted(20, seed=0)
    whole = empty_tree(text, 7)
    monkeypatch.setattr("topics.labels.vpylm.tree._BLOCK", 7)
    assert all(map(np.array_equal, empty_tree(text, 7), whole))


def test_the_seed_decides_the_result():
    text, _ = planted(20, seed=0)
    first, again, other = (VPYLM(seed=seed).fit(text).tree.tokens["depth"] for seed in (0, 0, 1))
    assert (first == again).all()
    assert (first != other).any()


def test_it_reports_progress_and_stops_at_the_next_report():
    fractions, cancel = [], Event()

    def watch(update):
        fractions.append(update.fraction)
        if update.fraction > 0.5:
            cancel.set()

    with pytest.raises(Cancelled):
        VPYLM().fit(planted(20, seed=0)[0], progress=Progress(watch, cancel))
    assert fractions == sorted(fractions)
    assert fractions[-2] <= 0.5 < fractions[-1]
