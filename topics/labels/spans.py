"""The places where a text has a complete noun phrase or a complete short statement."""

from typing import NamedTuple

import numpy as np

from topics.labels.grammar import Grammar, Kind
from topics.labels.ngrams import MAX_WORDS

_COMPOUND = Kind.NOUN, Kind.TIME, Kind.NUMBER, Kind.PREFIX, Kind.SUFFIX
_MARKERS = Kind.SUBJECT, Kind.OBJECT, Kind.BE
_TURNS = Kind.NEGATION, Kind.ATTITUDE
_ENDING = Kind.AUXILIARY, Kind.DO, Kind.EMPTY_VERB, *_TURNS


class Spans(NamedTuple):
    """Runs of tokens, `start:end`."""

    start: np.ndarray
    end: np.ndarray

    def where(self, chosen: np.ndarray) -> "Spans":
        return Spans(self.start[chosen], self.end[chosen])

    def plus(self, *others: "Spans") -> "Spans":
        return Spans(*map(np.concatenate, zip(self, *others, strict=True)))


def complete_spans(grammar: Grammar, low: int, high: int) -> Spans:
    """The noun phrases and the cores of the statements among the tokens `low:high`."""
    compounds = _compounds(grammar, low, high)
    end_of = np.zeros(high - low + 3, np.int64)
    end_of[compounds.start - low] = compounds.end

    def compound_end(starts: np.ndarray) -> np.ndarray:
        """Where the compound that goes on at each position ends, or 0 if none does."""
        ends = end_of.take(starts - low, mode="clip")
        return ends * grammar.joined.take(starts, mode="clip")

    openings = compounds.where(_opens(grammar, compounds.start))
    linked = openings.where(grammar.follows(openings.end, Kind.LINK))
    pairs = Spans(linked.start, compound_end(linked.end + 1))
    pairs = pairs.where((pairs.end > 0) & _opens(grammar, linked.end + 1))
    nouns = openings.plus(pairs)
    nouns = nouns.where(_closes(grammar, nouns.end))

    subjects = nouns.where(grammar.follows(nouns.end, *_MARKERS))
    heads = grammar.skip(subjects.end + 1, Kind.DEGREE)
    spans = nouns.plus(_statements(grammar, subjects, heads, compound_end(heads)))
    return spans.where(spans.end - spans.start <= MAX_WORDS)


def is_statement(grammar: Grammar, spans: Spans) -> np.ndarray:
    return grammar.last_between(spans.start + 1, spans.end - 1, *_MARKERS) >= 0


def is_denied(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Whether what follows a statement takes it back: 綺麗とは言えない, 広ければ, 安くしてほしい."""
    reach = grammar.skip(ends, *_ENDING, Kind.BRIDGE, Kind.CONDITION)
    return grammar.last_between(ends, reach, *_TURNS, Kind.CONDITION) >= 0


def core_end(grammar: Grammar, spans: Spans) -> np.ndarray:
    """Where statements end without their tense and politeness: 減少 of 減少していた."""
    ends = spans.end.copy()
    moving = np.flatnonzero(is_statement(grammar, spans))
    while len(moving):
        last = ends[moving] - 1
        bare = grammar.at(last, *_ENDING) & ~grammar.at(last, *_TURNS)
        moving = moving[bare & ~grammar.at(last - 1, *_MARKERS)]
        ends[moving] -= 1
    return ends


def full_end(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Where the cores of statements reach a final form (良かっ + た), or 0 if they do not."""
    needs_verb = grammar.follows(ends, Kind.DO)
    open_ended = grammar.at(ends - 1, Kind.VERB, Kind.ADJECTIVE, Kind.AUXILIARY) | needs_verb
    ends = ends.copy()
    moving = np.flatnonzero(open_ended)
    while len(moving := moving[~grammar.at(ends[moving] - 1, Kind.FINAL)]):
        goes_on = grammar.follows(ends[moving], *_ENDING)
        ends[moving] = (ends[moving] + 1) * goes_on
        moving = moving[goes_on]
    return ends


def _compounds(grammar: Grammar, low: int, high: int) -> Spans:
    """The longest runs of nouns and their affixes."""
    positions = np.arange(low, high)
    joined = grammar.joined[low : high + 1]
    inside = grammar.at(positions, *_COMPOUND) & ~grammar.at(positions, Kind.NO_NOUN)
    # A mark within a name (Wi-Fi, 4.0, ハリー・ポッター) does not end it.
    for mark, script in (Kind.HYPHEN, Kind.LATIN), (Kind.DOT, Kind.KATAKANA):
        marks = positions[grammar.at(positions, mark) & joined[:-1] & joined[1:]]
        inside[marks[grammar.at(marks - 1, script) & grammar.at(marks + 1, script)] - low] = True
    goes_on = np.zeros(high - low + 1, bool)
    goes_on[1:-1] = inside[1:] & inside[:-1] & joined[1:-1]
    return Spans(positions[inside & ~goes_on[:-1]], positions[inside & ~goes_on[1:]] + 1)


def _opens(grammar: Grammar, starts: np.ndarray) -> np.ndarray:
    """Whether a noun phrase can start at each position."""
    counted = grammar.at(starts, Kind.PREFIX) & grammar.follows(starts + 1, Kind.NUMBER)
    verb = grammar.at(starts - 1, Kind.BEFORE_VERB) & grammar.joined[starts]
    timed = grammar.at(starts, Kind.TIME) & ~grammar.at(starts, Kind.SUFFIX)
    timed &= grammar.follows(starts + 1, Kind.NOUN)
    return (grammar.at(starts, Kind.NOUN, Kind.PREFIX) | timed) & ~counted & ~verb


def _closes(grammar: Grammar, ends: np.ndarray) -> np.ndarray:
    """Whether a noun phrase can end before each position."""
    last = ends - 1
    noun = grammar.at(last, Kind.NOUN, Kind.SUFFIX) & ~grammar.at(last, Kind.TIME)
    quantity = grammar.at(last, Kind.COUNTER) & grammar.at(last - 1, Kind.NUMBER)
    version = grammar.at(last, Kind.NUMBER) & grammar.at(last, Kind.LATIN)
    version &= ~grammar.at(last - 1, Kind.NUMBER) & ~grammar.follows(ends, Kind.ENGLISH)
    version &= grammar.at(last - 1, Kind.LATIN, Kind.HYPHEN)
    predicate = grammar.follows(ends, Kind.DO, Kind.NEGATION, Kind.AFTER_VERB)
    predicate |= grammar.at(last, Kind.QUALITY) & grammar.follows(ends, Kind.COPULA)
    return ((noun & ~quantity) | version) & ~predicate


def _statements(
    grammar: Grammar, subjects: Spans, heads: np.ndarray, noun_ends: np.ndarray
) -> Spans:
    """Each subject with its predicate, which starts at `heads`, up to its last turn of meaning."""
    english = grammar.at(subjects.end, Kind.BE)
    closed = grammar.follows(noun_ends, Kind.DO, Kind.COPULA, Kind.NEGATION)
    nominal = closed | grammar.at(noun_ends - 1, Kind.QUALITY) | english
    nominal &= (noun_ends > 0) & grammar.at(heads, Kind.NOUN, Kind.PREFIX)
    inflected = grammar.follows(heads, Kind.ADJECTIVE, Kind.VERB, Kind.NEGATION)

    head_ends = np.where(nominal, noun_ends, heads + 1)
    ending_ends = grammar.skip(head_ends, *_ENDING)
    turns = grammar.last_between(heads, ending_ends, *_TURNS)
    ends = np.maximum(head_ends, turns + 1)

    # 時間がある and 支援を行う say little; 時間がない and バスを増やしてほしい say something.
    says_little = grammar.at(heads, Kind.EMPTY_VERB) | grammar.at(subjects.end, Kind.OBJECT)
    describes_noun = grammar.follows(ending_ends, Kind.NOUN)
    describes_noun &= grammar.at(ending_ends - 1, Kind.FINAL, Kind.LINK)
    kept = (nominal | inflected) & ((turns >= 0) | ~says_little) & ~describes_noun
    return Spans(subjects.start, ends).where(kept & ~is_denied(grammar, ends))
