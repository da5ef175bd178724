"""Bringing the saved readings up to date: only what has changed is read for mentions again."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, permutations

import msgspec
from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from clew.analytics.extraction.entities.affinity import Hashes
from clew.analytics.extraction.entities.blocking import keys_of_corrections
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.known import KnownTerm
from clew.analytics.extraction.mentions.document import InputDocument, InputSentence, Rules
from clew.analytics.extraction.mentions.headings import names_with_small_words
from clew.analytics.extraction.mentions.names import key_of_name
from clew.analytics.extraction.tagging import Words
from clew.cypher.batches import batches
from clew.ingest.documents.headers import with_header
from clew.ingest.documents.model import names_by_model
from clew.ingest.documents.quoted import has_quotations, mark_repeats
from clew.ingest.documents.reading_jobs import (
    ReadingJob,
    forget_readers,
    keys_without_signs,
    read_job,
    telling_run,
)
from clew.ingest.documents.records import LANGUAGE, StoredDocument, packed
from clew.ingest.documents.saved import SavedDocument, SavedExtraction
from clew.parallel import Workers
from clew.progress import stage

Background = Callable[[Callable[[str], bool]], list[KnownTerm]]
"""Gives the terms of which a name or an alias passes the test: the texts have its words."""

_CHARACTERS_A_JOB = 250_000
_FEW_DOCUMENTS = 200
_FEW_JOBS = 4
"""Starting other processes takes as long as these do."""


@dataclass(frozen=True)
class Settings:
    """What an extraction depends on, apart from the documents."""

    language: str = "en"
    """That of most documents."""
    listed: Sequence[KnownTerm] = ()
    background: Background | None = None
    background_stamp: str = ""
    corrections: Corrections = field(default_factory=Corrections)
    model: str | None = None


@dataclass
class Differences:
    """Since the extraction that was saved. Documents go by their numbers."""

    names: set[str] | None = field(default_factory=set)
    """Those whose referents, phrases or corrections differ. None if all was read afresh."""
    documents: set[int] = field(default_factory=set)
    """Those whose records may differ."""
    removed: dict[int, str] = field(default_factory=dict)
    """With their ids."""
    terms: set[str] = field(default_factory=set)
    """Those whose records may differ."""
    telling: dict[int, Hashes] = field(default_factory=dict)
    """The saved `telling` of all documents, as it was before."""


def read_mentions(
    saved: SavedExtraction, documents: Sequence[StoredDocument], settings: Settings
) -> Differences:
    """`documents` are all those of the source. Their sentences are left to `saved`."""
    words, state = Words(settings.language), saved.state
    changes = Differences(telling=saved.telling())
    if any(_has_quotations(saved, document) for document in documents):
        mark_repeats(documents)
    described = ascii((settings.language, settings.background_stamp, settings.model))
    doubtful = [own for own in documents if state.settings != described or not saved.has(own)]
    new = _changed(saved, doubtful, words, settings.language)
    gone = [saved.documents[id_] for id_ in saved.documents.keys() - {d.id for d in documents}]
    due = {id_ for id_, own in new.items() if _digest(saved.documents.get(id_)) != own.digest}
    rules = _rules(documents, saved.documents | new, settings, words)
    spellings = _spellings(rules, settings.corrections, words)

    if state.settings != described or 2 * (len(due) + len(gone)) > len(documents):
        saved.remove_all_readings()
        changes.names, due, state.known = None, {document.id for document in documents}, {}
    else:
        due |= _with_any(saved, {text for text, _ in spellings ^ state.spellings})
        outdated = saved.documents.keys() & (due | {document.id for document in gone})
        changes.names = set().union(*(saved.remove_reading(saved.documents[i]) for i in outdated))
    state.settings, state.spellings = described, spellings

    for removed in gone:
        saved.remove_document(removed)
    for document in documents:
        if own := new.get(document.id):
            saved.put_document(own, document.sentences)
        document.content = partial(saved.sentences, saved.documents[document.id].number)
    changes.removed = {document.number: document.id for document in gone}
    differing = (due | new.keys()) & saved.documents.keys()
    changes.documents = {saved.documents[id_].number for id_ in differing}
    _read(saved, [own for own in documents if own.id in due], rules, settings, changes)

    keys = keys_of_corrections(settings.corrections, words)
    saved.add_keys(keys)
    if changes.names is not None:
        changes.names |= {name for name, _, _ in keys ^ state.corrections}
    state.corrections = keys
    saved.index()
    return changes


def _has_quotations(saved: SavedExtraction, document: StoredDocument) -> bool:
    if document.is_saved:
        return saved.documents[document.id].has_quotations
    return has_quotations(document)


def _changed(
    saved: SavedExtraction, documents: Sequence[StoredDocument], words: Words, language: str
) -> dict[str, SavedDocument]:
    """Those that are not saved as they are now."""
    numbers = count(max((own.number for own in saved.documents.values()), default=0) + 1)
    changed = {}
    for document in documents:
        old = saved.documents.get(document.id)
        given = _input(document, language)
        titles = [given.title] if given.title and given.sentences[1:] else []
        title_name = next(names_with_small_words(titles, words), "")
        read_from = msgspec.msgpack.encode((given[1:], document.sentences), order="sorted")
        new = SavedDocument(
            old.number if old else next(numbers),
            document.id,
            document.properties,
            document.passages_digest,
            xxh3_128_hexdigest(read_from),
            given.label,
            given.language,
            title_name,
            words.keys_of(title_name),
            has_quotations(document),
        )
        if new != old:
            changed[document.id] = new
        document.content = packed(document.sentences)
    return changed


def _digest(document: SavedDocument | None) -> str | None:
    return document.digest if document else None


def _input(document: StoredDocument, language: str) -> InputDocument:
    correspondents = with_header(document)
    sentences = [
        InputSentence(s.properties["text"], s.paragraph, s.properties.get("layout"))
        for s in document.sentences
    ]
    title = None if correspondents else document.given_title
    label = title or document.id.partition("/")[2]
    language = document.properties.get(LANGUAGE, language)
    return InputDocument(sentences, label, title, correspondents, language)


def _rules(
    documents: Sequence[StoredDocument],
    saved: Mapping[str, SavedDocument],
    settings: Settings,
    words: Words,
) -> Rules:
    """Without the concepts of other sources, which depend on the documents that are read."""
    corrections = settings.corrections
    different = ([key_of_name(words.split(name)) for name in g] for g in corrections.different)
    return Rules(
        {_number(term): term for term in settings.listed},
        titles=sorted({saved[document.id].title_name for document in documents} - {""}),
        corrected=[name for group in corrections.same for name in group],
        apart=frozenset(pair for keys in different for pair in permutations(keys, 2)),
    )


def _number(term: KnownTerm) -> int:
    return xxh3_64_intdigest(msgspec.msgpack.encode(term.key or term)) >> 1


def _spellings(rules: Rules, corrections: Corrections, words: Words) -> set[tuple[str, str]]:
    """The rules bear only on a document that has one of these. Each comes with its reason."""
    listed = [(text, n) for n, term in rules.known.items() for text in (term.name, *term.aliases)]
    # Of listed terms with one spelling, the order decides.
    rivals = defaultdict(list)
    for text, number in listed:
        rivals[words.keys_of(text)].append(number)
    return {
        *((text, str(rivals[words.keys_of(text)])) for text, _ in listed),
        *((title, "title") for title in rules.titles),
        *((name, "same") for name in rules.corrected),
        *((name, str(group)) for group in corrections.different for name in group),
    }


def _with_any(saved: SavedExtraction, spellings: set[str]) -> set[str]:
    """The ids of the documents that may have one of them."""
    documents = saved.documents.values()
    languages = {document.language for document in documents} if spellings else ()
    split = (words.split(text) for words in map(Words, languages) for text in spellings)
    numbers = saved.documents_with({telling_run(keys_without_signs(own)) for own in split})
    return {document.id for document in documents if document.number in numbers}


def _read(
    saved: SavedExtraction,
    documents: Sequence[StoredDocument],
    rules: Rules,
    settings: Settings,
    changes: Differences,
) -> None:
    def inputs() -> Iterator[InputDocument]:
        for document in documents:
            yield _input(copy(document), settings.language)

    words, known, titles = Words(settings.language), dict(rules.known), rules.titles
    # To look out for all titles would take longer than to read a few documents.
    are_few = len(documents) < _FEW_DOCUMENTS
    are_few &= not any(LANGUAGE in document.properties for document in documents)
    present = _keys_in(inputs(), words) if are_few or settings.background else set()
    if are_few:
        named = (own for own in saved.documents.values() if own.title_name)
        titles = sorted({own.title_name for own in named if present.issuperset(own.title_keys)})
    if settings.background and documents:
        found = settings.background(lambda name: present.issuperset(words.keys_of(name)))
        known |= {_number(term): term for term in found}
    saved.state.known |= known
    pickled = pickle.dumps(replace(rules, known=known, titles=titles))
    texts = names_by_model(settings.model, list(inputs())) if settings.model else inputs()
    numbers = (saved.documents[document.id].number for document in documents)
    parts = batches(zip(numbers, texts, strict=True), _characters, _CHARACTERS_A_JOB)
    jobs = (ReadingJob(pickled, settings.language, part) for part in parts)
    with stage("Finding mentions", len(documents)) as advance:
        for rows in Workers().map(read_job, jobs, few=_FEW_JOBS):
            saved.add_readings(rows)
            if changes.names is not None:
                changes.names |= {name for _, name, _ in rows.referents}
                changes.names |= {key for key, *_ in rows.phrases}
            advance(len(rows.readings))
    forget_readers()


def _characters(numbered: tuple[int, InputDocument]) -> int:
    return sum(len(sentence.text) for sentence in numbered[1].sentences)


def _keys_in(documents: Iterable[InputDocument], words: Words) -> set[str]:
    chunks = {chunk for d in documents for s in d.sentences for chunk in s.text.split()}
    return set(words.keys_of(" ".join(chunks)))
