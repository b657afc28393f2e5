"""Where a text has a complete short statement: a noun phrase, a particle and a predicate.

A statement's core runs to its last turn of meaning and leaves out tense and politeness. The core of
バスが来ませんでした is バスが来ません, and that of 客が減少していた is 客が減少.
"""

import numpy as np

from topics.labels.grammar import Grammar, Kind
from topics.labels.nouns import Compounds

_MARKERS = Kind.SUBJECT, Kind.OBJECT, Kind.BE
_TURNS = Kind.NEGATION, Kind.ATTITUDE
_ENDING = Kind.AUXILIARY, Kind.DO, Kind.EMPTY_VERB, *_TURNS


def statement_cores(
    compounds: Compounds, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start, particle and end of the core of each statement that these noun phrases begin."""
    grammar = compounds.grammar
    # 企業が多い is not what 採用を控える企業が多い says.
    subjects = grammar.follows(ends, *_MARKERS) & ~grammar.precedes(starts, Kind.FINAL)
    starts, markers = starts[subjects], ends[subjects]
    heads = markers + 1

    noun_ends = compounds.end_from(heads)
    nominal = grammar.follows(noun_ends, Kind.DO, Kind.COPULA, Kind.NEGATION)
    nominal |= grammar.at(noun_ends - 1, Kind.QUALITY)
    nominal |= grammar.at(markers, Kind.BE) & grammar.at(noun_ends - 1, Kind.NOUN)
    nominal &= (noun_ends > 0) & grammar.at(heads, Kind.NOUN, Kind.PREFIX)
    inflected = grammar.follows(heads, Kind.ADJECTIVE, Kind.VERB, Kind.NEGATION)

    head_ends = np.where(nominal, noun_ends, heads + 1)
    predicate_ends = _skip_ending(grammar, head_ends)
    turns = grammar.last_between(heads, predicate_ends, *_TURNS)
    change = grammar.last_between(heads, predicate_ends, Kind.BECOME)
    ends = np.maximum(head_ends, np.maximum(turns, change) + 1)

    # 時間がある and 支援を行う say little; 時間がない and バスを増やしてほしい say something.
    says_little = grammar.at(heads, Kind.EMPTY_VERB) | grammar.at(markers, Kind.OBJECT)
    describes_noun = grammar.follows(predicate_ends, Kind.NOUN)
    describes_noun &= grammar.at(predicate_ends - 1, Kind.FINAL, Kind.LINK)
    kept = (nominal | inflected) & ((turns >= 0) | ~says_little) & ~describes_noun
    kept &= ~is_taken_back(grammar, ends)
    return starts[kept], markers[kept], ends[kept]


def is_statement(grammar: Grammar, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return grammar.last_between(starts + 1, ends - 1, *_MARKERS) >= 0


def is_taken_back(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Whether what follows a core changes its meaning: 綺麗とは言えない, 広ければ, 悪くなる."""
    reach = grammar.skip(ends, *_ENDING, Kind.BRIDGE, Kind.OPINE, Kind.CONDITION)
    turned = grammar.last_between(ends, reach, *_TURNS, Kind.BECOME, Kind.CONDITION) >= 0
    # The と of 広いといい is often tagged as that of 広いと思う.
    return turned | grammar.at(reach - 1, Kind.QUOTE)


def is_absent(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Whether what follows a noun phrase says that there is none: 不満はありません."""
    predicates = grammar.skip(ends + 1, Kind.EXIST)
    return grammar.follows(ends, Kind.SUBJECT) & grammar.follows(predicates, Kind.NEGATION)


def full_ends(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Where each core reaches a final form (良かっ + た), or 0 if its sentence runs on first."""
    inflects = grammar.at(ends - 1, Kind.VERB, Kind.ADJECTIVE, Kind.AUXILIARY)
    moving = np.flatnonzero(inflects | grammar.follows(ends, Kind.DO))
    ends = ends.copy()
    while len(moving := moving[~grammar.at(ends[moving] - 1, Kind.FINAL)]):
        goes_on = grammar.follows(ends[moving], *_ENDING)
        ends[moving] = (ends[moving] + 1) * goes_on
        moving = moving[goes_on]
    return ends


def _skip_ending(grammar: Grammar, positions: np.ndarray) -> np.ndarray:
    """Past a predicate's ending, and past the は of 便利ではない or 広くはありません."""
    ends = grammar.skip(positions, *_ENDING)
    past_focus = grammar.skip(ends + 1, *_ENDING)
    negated = grammar.last_between(ends, past_focus, Kind.NEGATION) >= 0
    return np.where(grammar.follows(ends, Kind.FOCUS) & negated, past_focus, ends)
