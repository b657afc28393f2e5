"""Where a text has a complete noun phrase: a compound, or two with a link between them."""

import numpy as np

from topics.labels.grammar import Grammar, Kind

_PARTS = Kind.NOUN, Kind.TIME, Kind.NUMBER, Kind.PREFIX, Kind.SUFFIX, Kind.KATAKANA


class Compounds:
    """The longest runs of nouns and their affixes among the tokens `low:high`."""

    def __init__(self, grammar: Grammar, low: int, high: int) -> None:
        self.grammar, self.low = grammar, low
        positions = np.arange(low, high)
        inside = grammar.at(positions, *_PARTS) & ~grammar.at(positions, Kind.ADVERB)
        past = positions[grammar.at(positions, Kind.PAST)]
        inside[past[grammar.precedes(past, Kind.NOUN, Kind.BEFORE_VERB)] - low] = False
        fillers = positions[grammar.at(positions, Kind.FILLER)]  # not a good idea
        inside[fillers[grammar.precedes(fillers, Kind.NOT)] - low] = True
        # A mark within a name (AT&T, ハリー・ポッター) does not end it.
        for mark, script in (Kind.HYPHEN, Kind.LATIN), (Kind.DOT, Kind.KATAKANA):
            marks = positions[grammar.at(positions, mark)]
            within = grammar.precedes(marks, script) & grammar.follows(marks + 1, script)
            inside[marks[within] - low] = True

        goes_on = np.zeros(high - low + 1, bool)
        goes_on[1:-1] = inside[1:] & inside[:-1] & grammar.joins(positions[1:])
        self.starts = positions[inside & ~goes_on[:-1]]
        self.ends = positions[inside & ~goes_on[1:]] + 1
        self._end_from = np.zeros(high - low + 1, np.int64)
        self._end_from[self.starts - low] = self.ends

    def end_from(self, starts: np.ndarray) -> np.ndarray:
        """Where the compound that follows on at each position ends, or 0 if none does."""
        return self._end_from.take(starts - self.low, mode="clip") * self.grammar.joins(starts)


def noun_phrases(compounds: Compounds) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of phrases such as 路線バス, 若者への支援 and Bank of England."""
    grammar = compounds.grammar
    opens = _opens(grammar, compounds.starts)
    starts, ends = compounds.starts[opens], compounds.ends[opens]

    links = ends + grammar.follows(ends, Kind.DIRECTION) * grammar.follows(ends + 1, Kind.LINK)
    linked = np.flatnonzero(grammar.follows(links, Kind.LINK))
    second = links[linked] + 1
    pair_ends = compounds.end_from(second)
    paired = (pair_ends > 0) & _opens(grammar, second)
    starts, ends = np.append(starts, starts[linked[paired]]), np.append(ends, pair_ends[paired])

    closes = _closes(grammar, ends)
    return starts[closes], ends[closes]


def _opens(grammar: Grammar, starts: np.ndarray) -> np.ndarray:
    """Whether a noun phrase can start at each position."""
    word = grammar.at(starts, Kind.NOUN, Kind.PREFIX)
    dated = grammar.at(starts, Kind.TIME) & ~grammar.at(starts, Kind.SUFFIX)
    dated &= grammar.follows(starts + 1, Kind.NOUN)  # 年末商戦, but not 今回
    quantity = grammar.at(starts, Kind.PREFIX) & grammar.follows(starts + 1, Kind.NUMBER)
    verb = grammar.precedes(starts, Kind.BEFORE_VERB) & ~grammar.at(starts, Kind.PREFIX)
    return (word | dated) & ~quantity & ~verb


def _closes(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Whether a noun phrase can end before each position."""
    last = ends - 1
    word = grammar.at(last, Kind.NOUN, Kind.SUFFIX) & ~grammar.at(last, Kind.TIME, Kind.OPEN_SUFFIX)
    word &= ~(grammar.at(last, Kind.COUNTER) & grammar.precedes(last, Kind.NUMBER))
    word &= ~grammar.at(last, Kind.PAST) | grammar.precedes(last, Kind.PREFIX)
    version = grammar.at(last, Kind.NUMBER) & grammar.precedes(last, Kind.ENGLISH)
    # 満足していない, 問題ない and 便利ではない are not about 満足, 問題 and 便利.
    predicate = grammar.follows(ends, Kind.DO, Kind.NEGATION, Kind.AFTER_VERB)
    predicate |= grammar.at(last, Kind.QUALITY) & grammar.follows(ends, Kind.COPULA)
    predicate |= grammar.precedes(last, Kind.TO)
    field_name = grammar.follows(ends, Kind.COLON)
    return (word | version) & ~predicate & ~field_name
