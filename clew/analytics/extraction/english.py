"""What is known of English words: each one's usual part of speech, and a few closed classes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_BRITISH_AND_AMERICAN = (
    ("is", "iz"),
    ("ys", "yz"),
    ("our", "or"),
    ("tre", "ter"),
    ("ence", "ense"),
)

_FUNCTION_WORDS = {
    "d": "a an the this these those every each any some another both all either",
    "g": "his her its their our your my",
    "h": """i we you he she it they me us him them himself herself itself themselves there someone
        anyone everyone somebody""",
    "b": """am is are was were be been being have has had having do does did will would can could
        may might must shall should""",
    "n": "not never no neither nor none nobody nothing cannot",
    "o": "of",
    "t": "to",
    "r": """at by for with without within about against between among amongst into onto through
        throughout during before after above below from up down in out on off over under upon
        toward towards via per across along around as near than like despite since until behind
        beside besides alongside inside outside""",
    "c": "and or",
    "k": "but because although though while whereas when whenever yet so once",
    "?": "if unless whether",
    "w": "who whom whose which where what why how",
    "z": "that",
    "y": "also too very only just then here again thus hence therefore however more most later",
    "x": """other others several many few much first second third last next same such own various
        certain numerous further additional possible particular former latter""",
}
"""The tag of each. Those with x are adjectives that are no part of what a thing is called."""
_FUNCTION_TAGS = {word: tag for tag, words in _FUNCTION_WORDS.items() for word in words.split()}
_DENYING = word_set("deny denies denied denying doubts doubted")
CITATION_WORDS = word_set(
    """ibid id op cit et etc eg ie cf vs viz pp vol ed eds fig re supra infra inter alia www http
    https com org html"""
)
CALENDAR = word_set(
    """january february march april may june july august september october november december jan
    feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday
    saturday sunday"""
)
BEFORE_VERBS = word_set(
    "i we you he she it they who will would can could may might must shall should not never"
)

PEOPLES = word_set(
    """arab argentine aztec berber briton cherokee cossack croat dane eskimo filipino finn islamic
    islamist jesuit jew kurd latino mongol moslem muslim navajo pole protestant scot serb shia sikh
    slav soviet spaniard sunni swede tatar turk viking whig"""
)
"""Those whose names have no telling ending."""
_EVERYDAY_COUNT = 20
"""Uses in a million words."""
_PHRASE_RARITY = 10.0
"""How much rarer each further word makes a phrase."""
_LIGATURE = re.compile("[ao]e(?=[a-z]{3})")
_IRREGULAR = {"children": "child", "feet": "foot", "teeth": "tooth", "mice": "mouse"}
_NOUN_TAGS = dict.fromkeys(("NN", "NNS", "FW", "NNP", "NNPS"), "N")
_VERB_TAGS = {"VB": "V", "VBP": "V", "VBZ": "V", "VBD": "D", "VBN": "D", "VBG": "G"}
_TAGS = _NOUN_TAGS | _VERB_TAGS | {"JJ": "J", "RB": "y", "IN": "r"}
_BY_ENDING = (
    (re.compile(r"ly$"), "y"),
    (re.compile(r"[^e]ed$"), "D"),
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
    """The usual tag of a word in lower case. `TaggedSentence` lists the tags."""
    if word in _FUNCTION_TAGS:
        return _FUNCTION_TAGS[word]
    if word in _DENYING or word.endswith("n't"):
        return "n"
    if word.endswith("ly") and _lexicon().get(word[:-2]) == "JJ":
        return "y"
    if word in CITATION_WORDS or "'" in word:
        return "x"
    if tag := _lexicon().get(word):
        return _TAGS.get(tag.partition("|")[0], "x")
    return next((tag for ending, tag in _BY_ENDING if len(word) > 2 and ending.search(word)), "N")


def is_function_word(word: str) -> bool:
    return _FUNCTION_TAGS.get(word, "x") != "x"


def everyday_count(words: Sequence[str]) -> float:
    """About how often a phrase occurs in a million words of everyday English."""
    shares = frequencies()
    rarest = min(shares.get(word, 0) + shares.get(f"{word}s", 0) for word in words)
    return 1e6 * rarest / _PHRASE_RARITY ** (len(words) - 1)


def plural_share(word: str) -> float:
    """How much of a noun's use in everyday English is in the plural: little for "coffee"."""
    shares = frequencies()
    plural = max(shares.get(form, 0) for form in (f"{word}s", f"{word}es", f"{word[:-1]}ies"))
    return plural / (plural + shares.get(word, 0)) if plural else 0


@cache
def frequencies(language: str = "en") -> dict[str, float]:
    """The share of each word in everyday text. Empty for a language that has no list."""
    # Imported here because it is slow to import, and questions use this module without it.
    from wordfreq import available_languages, get_frequency_dict

    return get_frequency_dict(language, "small") if language in available_languages("small") else {}


def is_ordinary(word: str) -> bool:
    """Whether the dictionary has this word in lower case."""
    return word in _lexicon()


def is_everyday(word: str) -> bool:
    """Whether it is ordinary, or a name that everyday English is full of."""
    return is_ordinary(word) or everyday_count([word]) > _EVERYDAY_COUNT


def is_usually_name(word: str) -> bool:
    """Whether a capitalised word is more likely a name than the start of a sentence."""
    return _lexicon().get(word, "").startswith("NNP")


def is_verb_form(word: str) -> bool:
    """Whether a word in lower case is usually a verb with an ending: takes, addressed."""
    return word.endswith(("s", "ed")) and _lexicon().get(word, "")[:3] in ("VBZ", "VBD", "VBN")


def is_proper_adjective(word: str) -> bool:
    """Egyptian, Iraqi: the capitalised adjectives, and the nouns for people that go with them."""
    lexicon = _lexicon()
    is_adjective = lexicon.get(word) == "JJ" or (word.endswith("ese") and not is_usually_name(word))
    if lexicon.get(word) == "JJ" and word.endswith(("ish", "ch", "ian")):
        return True
    # A family has a plural too, so the ending must fit.
    has_ending = word.endswith(("ian", "can") if len(word) > 5 else ("an", "i"))
    has_people = lexicon.get(f"{word}s") == "NNPS" and (is_adjective or has_ending)
    return has_people or (is_adjective and word.lower() not in lexicon)


def names_a_follower(word: str) -> bool:
    """Of a capitalised word: Democrat, Buddhist, Southerner."""
    has_ending = len(word) > 6 and word.endswith(("ist", "ic", "ite", "crat", "erner"))
    is_of_many = f"{word}s" in _lexicon() or _lexicon().get(word) in ("JJ", "NN")
    return has_ending and is_of_many


@lru_cache(1 << 14)
def can_be_verb(word: str) -> bool:
    stem = singular(word)
    forms = (f"{stem}ed", f"{stem}d", f"{stem}{stem[-1]}ed", f"{stem}ing")
    return any(_lexicon().get(form, "").startswith("VB") for form in forms)


def other_spellings(word: str) -> list[str]:
    """How the other side of the Atlantic may write it. Most guesses are no words."""
    pairs = (*_BRITISH_AND_AMERICAN, *(pair[::-1] for pair in _BRITISH_AND_AMERICAN))
    head, tail = word[:2], word[2:]
    return [head + tail.replace(own, other) for own, other in pairs if own in tail and word[5:]]


def in_one_spelling(word: str) -> str:
    """The same for "anaemia" and "anemia", and for "sensitisation" and "sensitization"."""
    return _LIGATURE.sub("e", word).replace("isation", "ization") if len(word) > 6 else word


@lru_cache(1 << 16)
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
