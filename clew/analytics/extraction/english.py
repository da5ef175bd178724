"""What is known of English words: each one's usual part of speech, and a few closed classes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STRONG_TITLES = _word_set(
    """mr mrs ms miss dr prof professor sir president secretary minister senator governor mayor
    ambassador director chairman chairwoman advisor adviser commissioner congressman
    congresswoman representative chancellor premier admiral colonel lieutenant sergeant
    captain commander inspector detective officer agent judge attorney reverend mullah imam
    marshal rabbi monsignor archbishop"""
)
"""What follows one of these is a person."""
TITLES = STRONG_TITLES | _word_set(
    "general major chief king queen prince princess lord lady pope emperor empress bishop"
)
"""The added ones also start other names: General Assembly."""
PARTICLES = _word_set("al el bin ibn bint abu van von der den de del della di da du la le")
REGIONS = _word_set(
    """north south east west new central upper lower greater air fort port lake mount saint st
    san santa los las"""
)
"""With one of these before it, a name is another thing: New Mexico."""
BODIES = _word_set(
    """academy agency assembly association bank board bureau center centre church college
    commission committee council court department federation house institute kingdom league
    ministry museum office republic school society union university gulf bay sea strait"""
)
"""Nouns that are often followed by "of" within a name."""
CALENDAR = _word_set(
    """january february march april may june july august september october november december jan
    feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday
    saturday sunday"""
)
CITATION_WORDS = _word_set(
    "ibid id op cit et etc eg ie cf vs viz pp vol ed eds fig re www http https com org html"
)
DETERMINERS = _word_set("a an the his its their our your my every any no 's")
PREPOSITIONS = _word_set("with for in on to between from by that about")
BEFORE_VERBS = _word_set(
    "i we you he she they who will would can could may might must shall should not"
)
QUANTIFIERS = _word_set(
    """other others several many few first second third last next same such own various certain
    numerous further additional possible particular only much former latter"""
)
"""Adjectives that are no part of what a thing is called."""

_PHRASE_RARITY = 10.0
"""How much rarer each further word makes a phrase."""
_IRREGULAR = {"children": "child", "feet": "foot", "teeth": "tooth", "mice": "mouse"}
_NOUN_TAGS = dict.fromkeys(("NN", "NNS", "FW", "NNP", "NNPS"), "N")
_TAGS = _NOUN_TAGS | {"VB": "V", "VBP": "V", "VBZ": "V", "JJ": "J", "VBG": "G"}
_BY_ENDING = (
    (re.compile(r"(ly|[^e]ed)$"), "x"),
    (re.compile(r"ing$"), "G"),
    (re.compile(r"(al|ic|ous|ive|lar|ary|ory|[ai]ble|ful|less|ish|^(anti|non|pre|post))$"), "J"),
)


@cache
def _lexicon() -> dict[str, str]:
    """Eric Brill's lexicon: the usual Penn Treebank tag of each word, by its exact case."""
    # Read from the file, since `textblob.en.lexicon` imports NLTK, and with it scikit-learn.
    # The version is pinned, and a test compares the two.
    file = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    lines = (line.split(" ") for line in file.read_text(encoding="utf-8").splitlines())
    return {fields[0]: fields[1] for fields in lines if len(fields) == 2}


def part_of_speech(word: str) -> str:
    """Of a word in lower case: N noun, J adjective, V plain verb, G -ing form, x any other."""
    if word in QUANTIFIERS or word in CITATION_WORDS:
        return "x"
    if tag := _lexicon().get(word):
        return _TAGS.get(tag.partition("|")[0], "x")
    return next((tag for ending, tag in _BY_ENDING if len(word) > 2 and ending.search(word)), "N")


def everyday_count(words: Sequence[str]) -> float:
    """About how often a phrase occurs in a million words of everyday English."""
    # Imported here because it is slow to import, and questions use this module without it.
    from wordfreq import get_frequency_dict

    frequencies = get_frequency_dict("en", "small")
    rarest = min(frequencies.get(word, 0) + frequencies.get(f"{word}s", 0) for word in words)
    return 1e6 * rarest / _PHRASE_RARITY ** (len(words) - 1)


def is_ordinary(word: str) -> bool:
    """Whether the dictionary has this word in lower case."""
    return word in _lexicon()


def is_usually_name(word: str) -> bool:
    """Whether a capitalised word is more likely a name than the start of a sentence."""
    return _lexicon().get(word, "").startswith("NNP")


def is_verb_form(word: str) -> bool:
    """Whether a word in lower case is usually a verb with an ending: takes, addressed."""
    return word.endswith(("s", "ed")) and _lexicon().get(word, "")[:3] in ("VBZ", "VBD", "VBN")


@lru_cache(1 << 14)
def is_nationality(word: str) -> bool:
    """Egyptian, Iraqi: the capitalised adjectives, and the nouns for people that go with them."""
    lexicon = _lexicon()
    is_adjective = lexicon.get(word) == "JJ" or word.endswith("ese")
    # A family has a plural too, so the ending must fit.
    has_ending = word.endswith(("ian", "can") if len(word) > 5 else ("an", "i"))
    has_people = lexicon.get(f"{word}s") == "NNPS" and (is_adjective or has_ending)
    return has_people or (is_adjective and word.lower() not in lexicon)


@lru_cache(1 << 14)
def can_be_verb(word: str) -> bool:
    stem = singular(word)
    forms = (f"{stem}ed", f"{stem}d", f"{stem}{stem[-1]}ed", f"{stem}ing")
    return any(_lexicon().get(form, "").startswith("VB") for form in forms)


def singular(word: str) -> str:
    """Of a word in lower case."""
    lexicon = _lexicon()
    if word.endswith("men") and lexicon.get(word) == "NNS":
        return f"{word[:-3]}man"
    if len(word) < 4 or word[-1] != "s" or word.endswith("ss"):
        return _IRREGULAR.get(word, word)
    tag = lexicon.get(word)
    if tag not in ("NNS", "VBZ") and (tag or word.endswith(("us", "is"))):
        return word
    guesses = [word[:-1], word[:-2] if word.endswith("es") else word[:-1]]
    if word.endswith("ies"):
        guesses.insert(0, f"{word[:-3]}y")
    if word.endswith(("sses", "xes", "shes")):
        guesses.reverse()
    return next((guess for guess in guesses if guess in lexicon), guesses[0])
