"""English lemmas and stop words."""

STOP_WORDS = frozenset(
    """
    a about above across after afterwards again against ago all almost along already also although
    always am among an and another any anybody anyone anything anyway anywhere are around as at
    away be became because become been before behind being below beside besides between beyond both
    but by can cannot could did do does done down due during e.g. each eg either else enough
    especially etc even ever every everybody everyone everything everywhere few for from further
    get give go had has have he hence her here hers herself him himself his how however i i.e. ie
    if in indeed inside instead into is it its itself just least less let like lot make many may
    maybe me meanwhile might mine more moreover most mostly mr mrs ms much must my myself neither
    never nevertheless next no nobody none nor not nothing now of off often on once one only onto
    or other others otherwise our ours ourselves out outside over own per perhaps please put quite
    rather really said same say seem several shall she should since so some somebody someone
    something sometimes somewhat soon still such take than that the their theirs them themselves
    then there thereby therefore these they thing this those though through throughout thus till to
    together too toward towards under unless until up upon us use very via vs was we well were what
    whatever when whenever where whereas wherever whether which while who whoever whom whose why
    will with within without would yes yet you your yours yourself yourselves
    two three four five six seven eight nine ten hundred thousand million billion
    """.split()  # noqa: SIM905
)
_CONTRACTIONS = ("'s", "'re", "'ve", "'ll", "'d", "'m")
# The dictionary's lemmas for these are words that nobody would look for.
_OWN_LEMMA = frozenset({"data", "media", "news", "series", "species"})


def describe_word(word: str, among_japanese: bool) -> tuple[str, bool]:
    """A word's lemma, and whether it is a stop word."""
    bare = word.lower()
    if bare.endswith("n't") or bare == "cannot":
        return "not", True
    if bare.endswith(_CONTRACTIONS):
        bare = bare.rpartition("'")[0]
    if len(bare) == 1:
        return bare, True
    # In a Japanese sentence, capitals mark a name: Windows is no plural, and IT no pronoun.
    if among_japanese and not word.islower():
        return bare, bare in STOP_WORDS and not word.isupper()
    lemma = _lemma(bare)
    return lemma, bare in STOP_WORDS or lemma in STOP_WORDS


def _lemma(word: str) -> str:
    if len(word) < 3 or word in _OWN_LEMMA or not (word.isascii() and word.isalpha()):
        return word
    from simplemma import lemmatize

    lemma = lemmatize(word, lang="en").lower()
    # A much longer lemma is an abbreviation spelled out, such as "incorporated" for "inc".
    return lemma if len(lemma) <= len(word) + 1 and lemma.isalpha() else word
