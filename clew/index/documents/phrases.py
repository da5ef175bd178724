"""Any phrase of the text as a topic: it becomes a term for the length of a question."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.corpus import PHRASE
from clew.analytics.extraction.name_words import TITLES
from clew.analytics.extraction.tagging import Words
from clew.analytics.matrices import row_of
from clew.analytics.names import fold
from clew.analytics.splices import Splice
from clew.analytics.structure import Concepts
from clew.analytics.topics import problem_with
from clew.index.cache import Cache
from clew.index.documents.corpus import (
    corpus_of,
    name_parts,
    sentence_counts,
    structure_after,
    variant_of,
)
from clew.index.source import SourceIndex
from clew.progress import notice

_MOST_NAMED = 4


def is_phrase(index: SourceIndex, term: int) -> bool:
    return index.structure.concepts.keys[term].startswith(f'{index.source.prefix}"')


def including(index: SourceIndex, topics: Sequence[str]) -> SourceIndex:
    """A topic in double quotes is a phrase even if a term has that name."""
    phrases = {phrase for topic in topics if (phrase := _phrase_of(index, topic))}
    searches = index.cache.get("phrase searches", lambda: Cache(256))
    found = {p: searches.get(p, partial(sentences_with, index, p)) for p in sorted(phrases)}
    found = {phrase: sentences for phrase, sentences in found.items() if len(sentences)}
    if not found:
        return index
    unquoted = tuple(p for p in found if not any(f'"{p}"' in str(topic) for topic in topics))
    recent = index.cache.get("with phrases", lambda: Cache(2))
    return recent.get((tuple(found), unquoted), lambda: _with_phrases(index, found, unquoted))


def _phrase_of(index: SourceIndex, topic: str) -> str | None:
    if problem_with(topic):
        return None
    concepts, text = index.structure.concepts, topic.strip().removeprefix(index.source.prefix)
    is_quoted = text.startswith('"') and text.endswith('"')
    key = index.source.prefix + text
    if concepts.with_key(key) is not None or (not is_quoted and concepts.lookup.equal_to(text)):
        return None
    return text[1:-1] if is_quoted else text


def sentences_with(index: SourceIndex, phrase: str) -> Array:
    """The sentences that hold a phrase, whatever its case, plurals and hyphens."""
    space, keys = sentence_counts(index), corpus_of(index).sentence_keys
    terms = space.vocabulary.find(space.analyzer.tokens(phrase))
    if not len(terms) or (terms < 0).any():
        return np.empty(0, np.int32)
    candidates = reduce(np.intersect1d, (row_of(space.postings, term) for term in terms))
    words = Words(index.language or "en")

    def spaced(text: str) -> str:
        return f" {' '.join(words.keys_of(text))} "

    texts, wanted = index.reader.prose(keys[s] for s in candidates), spaced(phrase)
    found: Array = candidates[np.array([wanted in spaced(text) for text in texts], bool)]
    return found


def _with_phrases(
    index: SourceIndex, phrases: dict[str, Array], unquoted: Sequence[str]
) -> SourceIndex:
    source, old = index.source, index.structure.concepts
    aliases: dict[int, list[str]] = defaultdict(list)
    for phrase in unquoted:
        if (named := _full_name(index, phrase, phrases[phrase])) is not None:
            aliases[named].append(phrase)
            phrases = {other: own for other, own in phrases.items() if other != phrase}
    rows, renamed = [], sorted(aliases)
    for term in renamed:
        entries = np.flatnonzero(old.lookup.concepts == term).tolist()
        spellings = [old.lookup.spellings[entry] for entry in entries]
        type_ = old.type_names[old.types[term]]
        rows.append((old.names[term], old.keys[term], type_, [*spellings, *aliases[term]]))
    rows += [(phrase, f'{source.prefix}"{phrase}"', PHRASE, []) for phrase in phrases]
    # Phrases come last, so that each term keeps its row.
    splice = Splice.of(len(old), renamed, [*renamed, *[len(old)] * len(phrases)])
    is_generic = np.append(old.is_left_out[renamed], np.zeros(len(phrases), bool))
    is_ignored = old.is_excluded & ~old.is_left_out
    concepts = old.spliced(Concepts.of(rows, is_excluded=is_generic), splice)
    concepts = concepts.ignoring([old.keys[term] for term in np.flatnonzero(is_ignored).tolist()])
    corpus = corpus_of(index).with_phrases(list(phrases.values()), PHRASE)
    same_rows = np.arange(len(old), dtype=np.int32)
    wider = variant_of(index, structure_after(index, concepts, corpus, same_rows, splice.new))
    for term in range(len(old), len(concepts)):
        _warn_of_namesakes(wider, term)
    return wider


def _full_name(index: SourceIndex, phrase: str, sentences: Array) -> int | None:
    """The term that a surname or "Dr Berg" stands for, if it never means anything else."""
    concepts, words = index.structure.concepts, fold(phrase).split()
    if len(words) > 1 and not phrase.islower() and words[0].rstrip(".") in TITLES:
        del words[0]
    always = np.flatnonzero(corpus_of(index).occurrences[sentences].sum(axis=0) == len(sentences))
    names = {term: concepts.names[term] for term in always.tolist()}
    found = [
        t for t, n in names.items() if n[0].isupper() and fold(n).split()[-len(words) :] == words
    ]
    return found[0] if len(found) == 1 else None


def _warn_of_namesakes(index: SourceIndex, phrase: int) -> None:
    names = index.structure.concepts.names
    parts = name_parts(index)
    holders = np.searchsorted(parts.indptr, np.flatnonzero(parts.indices == phrase), "right") - 1
    if len(holders := holders[holders != phrase]) > 1:
        holders = holders[np.argsort(-corpus_of(index).frequencies[holders], kind="stable")]
        listed = ", ".join(names[term] for term in holders[:_MOST_NAMED])
        notice(
            f"In {index.name}, {names[phrase]!r} is no term of its own, so every sentence "
            f"that holds it counts. For less, name one of: {listed}."
        )
