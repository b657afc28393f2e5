"""Where sentences end."""

import re

_STOPS = "。｡．.！!？?"
_NOT_AN_END = "|".join(
    [
        r"(?<=[!-~])[.!?](?=[!#-&*-~])",  # 3.5, example.com/?q
        r"(?<=\d)．(?=\d)",
        r"(?<=\b[A-Z])\.|(?<=\b[A-Z][a-z])\.|\.(?= [a-z])",  # U.S., Mr., etc. and
        rf"(?<![{_STOPS}])[{_STOPS}]++(?=[」』）)])",
        r"(?<=[ -~])\r?\n(?=[a-z])",  # English wrapped at a fixed width
    ]
)
_BREAKS = r"\r\n\v\f\u2028\u2029"
_SENTENCE = re.compile(
    rf"(?=.)(?:[^{_STOPS}{_BREAKS}]++|{_NOT_AN_END})*+(?:[{_STOPS}]++[\"”]?)?\s*+", re.DOTALL
)

# Janome cuts a long run wherever it has got to, so cut first: at a pause, else after a particle.
_LONGEST = 500
_UP_TO = f".{{1,{_LONGEST}}}"
_PIECE = re.compile(
    rf"{_UP_TO}\Z|{_UP_TO}[\s、，]|{_UP_TO}(?<=[がとにのはを])(?![ぁ-ゖ])|{_UP_TO}", re.DOTALL
)


def split_sentences(text: str) -> list[str]:
    """Sentences that join back into exactly `text`."""
    sentences = _SENTENCE.findall(text)
    if len(text) <= _LONGEST or max(map(len, sentences)) <= _LONGEST:
        return sentences
    return [piece for sentence in sentences for piece in _PIECE.findall(sentence)]
