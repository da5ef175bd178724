"""From sentences to terms: their names, their specificity, and which each sentence mentions."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from clew.analytics.extraction import english
from clew.analytics.extraction.mentions import PHRASE, KnownTerm, Mentions
from clew.analytics.extraction.merging import Merger
from clew.analytics.extraction.tagging import Key, TaggedSentence, Tagger, Word, Words, spelling

Background = Callable[[Callable[[str], bool]], list[KnownTerm]]
"""Gives the terms of which a name or an alias passes the test: the texts have its words."""

_PRIOR_USES, _PRIOR_SHARE = 2, 0.15
"""Additive smoothing, so that a single use settles nothing."""
_OFTEN_LAST = 0.3
_FIXED_EXPRESSION_SHARE, _FIXED_EXPRESSION_USES = 0.8, 5
_OTHER_PREPOSITION_WEIGHT = 0.6
_EVERYDAY_COUNT = 8.5
"""Uses in a million words. About 8,000 English words are this common."""
_VAGUE_NAME = 0.5
_STEPS = 20
"""Specificity is rounded, so that one more document changes it for few terms."""


@dataclass(frozen=True)
class Corrections:
    same: Sequence[Sequence[str]] = ()
    """Groups of spellings. The first names the term."""
    different: Sequence[Sequence[str]] = ()
    ignore: Sequence[str] = ()


class ExtractedTerm(NamedTuple):
    name: str
    aliases: list[str]
    types: list[str]
    broader: list[str]
    specificity: float
    """How much it says by itself: above 0 and at most 1."""
    known_as: list[str]
    """Keys of the concepts in wikis and ontologies that it stands for."""


class Extraction(NamedTuple):
    terms: list[ExtractedTerm]
    mentions: list[dict[int, bool]]
    """For each sentence its terms, and whether each occurs only within a longer one."""


@dataclass(slots=True)
class _Contexts:
    """What occurs around the uses of one phrase, which tells filler from specific terms.

    Filler waits for a complement ("treatment of", "patients with"), is qualified by a noun before
    it ("drug treatment"), or hardly ever ends a phrase. And it is common in everyday English.
    """

    uses: int = 0
    complemented: float = 0
    qualified: int = 0
    last: int = 0
    preceding_words: Counter[str] = field(default_factory=Counter)

    def add(self, sentence: TaggedSentence, start: int, end: int) -> None:
        before, after = sentence.word(start - 1), sentence.word(end)
        self.uses += 1
        if start and before.folded not in ("the", "a", "an"):
            self.preceding_words[before.folded] += 1
        if after.folded == "of":
            self.complemented += 1
        elif after.folded in english.PREPOSITIONS:
            self.complemented += _OTHER_PREPOSITION_WEIGHT
        self.qualified += start > 0 and sentence.tags[start - 1] in "NPA"
        self.last += sentence.ends_phrase(end) and not after.text.startswith("-")

    def specificity(self, everyday_count: float) -> float:
        def share(count: float, prior: float = _PRIOR_SHARE) -> float:
            return (count + _PRIOR_USES * prior) / (self.uses + _PRIOR_USES)

        stands_alone = min(share(self.last, 1) / _OFTEN_LAST, 1)
        # The "vitro" of "in vitro"
        if max(self.preceding_words.values(), default=0) >= _FIXED_EXPRESSION_SHARE * self.uses:
            stands_alone *= min(_FIXED_EXPRESSION_USES / self.uses, 1)
        value = (1 - share(self.complemented)) * (1 - share(self.qualified)) * stands_alone
        value /= math.log(math.e + everyday_count / _EVERYDAY_COUNT)
        return max(round(value * _STEPS), 1) / _STEPS


def extract(
    sentences: Sequence[str],
    documents: Sequence[int],
    language: str = "en",
    listed: Sequence[KnownTerm] = (),
    background: Background = lambda occurs: [],
    corrections: Corrections = Corrections(),
) -> Extraction:
    """`documents` has each sentence's document. A document's sentences come in their order."""
    words = Words(language)
    split = [words.split(sentence) for sentence in sentences]
    present = {word.key for word in words.values()}
    known = _with_corrections(listed, corrections.same, words)
    known += background(lambda name: present.issuperset(words.keys_of(name)))
    mentions = Mentions(split, words, known)
    different = (map(words.keys_of, group) for group in corrections.different)
    apart = {pair for keys in different for pair in permutations(keys, 2)}
    merger = Merger(mentions, documents, apart)
    found, spellings, contexts = _collect(mentions, merger)
    terms = {}
    for key, counts in spellings.items():
        matches = [known[index] for index in merger.known_indices.get(key, ())]
        specificity = 1.0
        if key[0] == PHRASE and all(match.key for match in matches):
            everyday_count = english.everyday_count(key[1:]) if words.is_english else 0
            specificity = contexts[key].specificity(everyday_count)
        elif not matches and _is_vague(words.split(max(counts, key=len)), mentions.tagger):
            specificity = _VAGUE_NAME
        terms[key] = _term(key, counts, matches, specificity)
    for name in corrections.ignore:
        _remove(terms, name, words)
    # Terms that came out with the same name are one, so that a name can serve as an id.
    by_name = {term.name: term for term in sorted(terms.values(), key=lambda t: len(t.known_as))}
    indices = {name: index for index, name in enumerate(sorted(by_name))}
    index_of_key = {key: indices[term.name] for key, term in terms.items()}
    rows = [{index_of_key[key]: row[key] for key in row if key in terms} for row in found]
    return Extraction([by_name[name] for name in indices], rows)


def _spelling_keys(term: KnownTerm | ExtractedTerm, words: Words) -> set[Key]:
    return {words.keys_of(name) for name in (term.name, *term.aliases)}


def _with_corrections(
    listed: Sequence[KnownTerm], groups: Iterable[Sequence[str]], words: Words
) -> list[KnownTerm]:
    """Each group of equals becomes one term, together with the listed terms that it names."""
    terms = list(listed)
    for group in groups:
        keys = set(map(words.keys_of, group))
        joined = [term for term in terms if keys & _spelling_keys(term, words)]
        terms = [term for term in terms if term not in joined]
        aliases = [name for term in joined for name in (term.name, *term.aliases)]
        types = [type_ for term in joined for type_ in term.types]
        broader = [type_ for term in joined for type_ in term.broader]
        terms.append(KnownTerm(group[0], [*group[1:], *aliases], types, broader))
    return terms


def _collect(
    mentions: Mentions, merger: Merger
) -> tuple[list[dict[Key, bool]], dict[Key, Counter[str]], dict[Key, _Contexts]]:
    """Each sentence's terms as in `Extraction`, each term's spellings, each phrase's contexts."""
    found = []
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    contexts: dict[Key, _Contexts] = defaultdict(_Contexts)
    for index, sentence in enumerate(mentions.sentences):
        is_within: dict[Key, bool] = {}
        reached = 0
        for start, end, key in mentions.found[index]:
            if term := merger.term(index, key):
                is_within[term] = end <= reached and is_within.get(term, True)
                reached = max(reached, end)
                if term[0] == PHRASE:
                    contexts[term].add(sentence, start, end)
                # A short form that several terms share is an alias of none.
                if merger.canonical(key) == term:
                    spellings[term][spelling(sentence.words[start:end])] += 1
        found.append(is_within)
    return found, spellings, contexts


def _is_vague(name: Sequence[Word], tagger: Tagger) -> bool:
    """Whether a name fits many: Swedish, the Committee, the Deputy Minister."""
    last = name[-1]
    is_word = last.shape == "C" and tagger.lower[last.folded] > 0
    is_nationality = english.is_nationality(last.bare.removesuffix("s"))
    return last.key in english.STRONG_TITLES or (len(name) == 1 and (is_word or is_nationality))


def _term(
    key: Key, spellings: Counter[str], matches: list[KnownTerm], specificity: float
) -> ExtractedTerm:
    listed = [match for match in matches if match.key is None]
    name = listed[0].name if listed else _best_spelling(key, spellings)
    names = [*spellings, *(match.name for match in matches)]
    names += [alias for match in listed for alias in match.aliases]
    aliases = {alias.casefold(): alias for alias in sorted(names)}
    aliases.pop(name.casefold(), None)
    form = "Phrase" if key[0] == PHRASE else "Name"
    types = list(dict.fromkeys(type_ for match in matches for type_ in match.types)) or [form]
    supertypes = {form, *(type_ for match in matches for type_ in match.broader)}
    broader = sorted(supertypes.difference(types))
    known_as = [match.key for match in matches if match.key]
    return ExtractedTerm(name, sorted(aliases.values()), types, broader, specificity, known_as)


def _best_spelling(key: Key, spellings: Counter[str]) -> str:
    """A phrase in lower case, as it is mostly written. A name in its usual full form."""

    def preference(text: str) -> tuple[object, ...]:
        if key[0] == PHRASE:
            return not text.isupper(), text.islower(), spellings[text], text
        is_full = len(text.replace("-", " ").split()) > 1
        has_first_name = is_full and text.split()[0].lower() not in english.PARTICLES
        return not text.isupper(), has_first_name, is_full, spellings[text], text

    return max(spellings, key=preference)


def _remove(terms: dict[Key, ExtractedTerm], name: str, words: Words) -> None:
    """Removing "Rice" leaves "rice", where both are terms."""
    keys = [key for key, term in terms.items() if name in (term.name, *term.aliases)]
    if not keys:
        wanted = words.keys_of(name)
        keys = [key for key, term in terms.items() if wanted in _spelling_keys(term, words)]
    for key in keys:
        del terms[key]
