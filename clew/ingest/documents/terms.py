"""The saved extraction as records: of terms, of documents, and of sentences with their mentions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from clew.analytics.extraction.term import ExtractedSentence, ExtractedTerm, TermMention
from clew.analytics.extraction.terms import extracted
from clew.analytics.names import letters, numbered
from clew.cypher.batches import batches
from clew.ingest.documents.mentions import Differences
from clew.ingest.documents.records import TAGS, StoredDocument
from clew.ingest.documents.saved import SavedDocument, SavedExtraction, WrittenDocument
from clew.progress import stage
from clew.reading import Stored
from clew.records import CONCEPT, Edge, Properties, Record

MOST_CHANGED = 2_000
"""If more documents change, the store is compared with all."""
_SENTENCES_AT_ONCE = 2_000


class ExtractedDocument(NamedTuple):
    number: int
    document: StoredDocument
    sentences: list[ExtractedSentence]

    def written(self) -> WrittenDocument:
        terms = {term for sentence in self.sentences for term in sentence.mentions}
        return WrittenDocument([sentence.id for sentence in self.document.sentences], sorted(terms))


def extracted_documents(
    saved: SavedExtraction, documents: Iterable[SavedDocument]
) -> Iterator[ExtractedDocument]:
    readings = ((document, saved.reading(document.number)) for document in documents)
    for batch in batches(readings, lambda own: 1 + len(own[1]), _SENTENCES_AT_ONCE):
        meanings = saved.meanings([document.number for document, _ in batch])
        keys = {phrase[2] for _, read in batch for sentence in read for phrase in sentence.phrases}
        of_phrases = saved.phrase_meanings(keys)
        for own, read in batch:
            document = StoredDocument(own.id, own.properties, saved.sentences(own.number))
            sentences = [extracted(s, meanings.get(own.number, ()), of_phrases) for s in read]
            yield ExtractedDocument(own.number, document, sentences)


def all_records(saved: SavedExtraction, stored: Stored) -> Iterator[Record]:
    ids = saved.state.kept_ids = _kept_ids(saved, stored)
    uses: Counter[str] = Counter()
    saved.remove_written(None)
    documents = [saved.documents[id_] for id_ in sorted(saved.documents)]
    with stage("Listing mentions", len(documents)) as advance:
        for own in extracted_documents(saved, documents):
            saved.put_written({own.number: (written := own.written())})
            uses.update(written.terms)
            yield from _document_records(own, ids)
            advance(1)
    saved.add_uses(uses)
    yield from (_term_record(term, ids) for term in saved.used_terms(None))


def changed_records(
    saved: SavedExtraction, changes: Differences, stored: Stored
) -> tuple[list[Record], list[str]] | None:
    """Those that may differ from the last that were written, and the ids of those that go.

    None if that will not do: they are many, or a term that holds something of a user's may move.
    """
    if changes.names is None or len(changes.documents) + len(changes.removed) > MOST_CHANGED:
        return None
    chosen = (own for own in saved.documents.values() if own.number in changes.documents)
    documents, ids = list(extracted_documents(saved, chosen)), saved.state.kept_ids
    old = saved.written([*changes.documents, *changes.removed])
    new = {own.number: own.written() for own in documents}
    uses = Counter(term for own in new.values() for term in own.terms)
    uses.subtract(term for own in old.values() for term in own.terms)
    lost = {term for n in old.keys() & new.keys() for term in {*old[n].terms} - {*new[n].terms}}
    is_taken = not {*ids.values()}.isdisjoint(map(_usual_id, uses.keys() - ids.keys()))
    if is_taken or stored.attached(sorted(_id_of(term, ids) for term in lost)):
        return None
    recounted = {term for term, count in uses.items() if count}
    were_used = {term.name for term in saved.used_terms(recounted)}
    saved.remove_written(changes.removed)
    saved.put_written(new)
    saved.add_uses(uses)
    terms = {term.name: term for term in saved.used_terms(recounted | changes.terms)}
    records = [record for own in documents for record in _document_records(own, ids)]
    due = changes.terms | (terms.keys() - were_used)
    records += [_term_record(term, ids) for name, term in terms.items() if name in due]
    removed = {id_ for own in old.values() for id_ in own.sentence_ids}
    removed.update(changes.removed.values())
    removed.update(_id_of(term, ids) for term in were_used - terms.keys())
    return records, sorted(removed - {record.id for record in records})


def _document_records(own: ExtractedDocument, ids: Mapping[str, str]) -> Iterator[Record]:
    yield own.document.record()
    for sentence, (tags, mentions, about) in zip(
        own.document.sentences, own.sentences, strict=True
    ):
        properties = sentence.properties
        edges = [_mention_edge(_id_of(t, ids), m, properties["text"]) for t, m in mentions.items()]
        if about:
            edges.append(Edge("ABOUT", _id_of(about, ids)))
        if len(mentions) > 1 and tags:
            properties = properties | {TAGS: tags}
        yield Record(sentence.id, ("Sentence",), properties, edges)


def _id_of(name: str, kept_ids: Mapping[str, str]) -> str:
    return kept_ids.get(name) or _usual_id(name)


def _usual_id(name: str) -> str:
    """The other ids of a source have a slash, and those of free phrases a quotation mark."""
    return f"term/{name}" if "/" in name or '"' in name else name


def _kept_ids(saved: SavedExtraction, stored: Stored) -> dict[str, str]:
    """A term's id is its name, but one that holds something of a user's keeps its old id."""
    attached = stored.attached(own.id for own in stored.nodes(()) if own.labels[:1] == ("Term",))
    heirs = _heirs(saved, stored.mentions_of(attached))
    kept: dict[str, str] = {}
    for id_, heir in sorted(heirs.items()):
        if _usual_id(heir) not in attached - heirs.keys():
            kept.setdefault(heir, id_)
    taken = {*map(_usual_id, saved.terms(None) if heirs else ()), *heirs}
    for name, term in saved.terms([id_.removeprefix("term/") for id_ in heirs]).items():
        kept.setdefault(name, numbered(_usual_id(term.local_name or name), taken))
    return kept


def _heirs(saved: SavedExtraction, mentions: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """For each stored id whose sentences now have the same thing under another, that term.

    `mentions` are stored ones: the ids of the document, the sentence and the term.
    """
    documents, earlier = set(), defaultdict(set)
    for document, sentence, term in mentions:
        documents.add(document)
        earlier[sentence].add(term)
    unchanged = set()
    others: dict[str, Counter[str]] = defaultdict(Counter)
    chosen = (saved.documents[id_] for id_ in sorted(documents & saved.documents.keys()))
    for own in extracted_documents(saved, chosen):
        for stored, (_, found, _) in zip(own.document.sentences, own.sentences, strict=True):
            old, new = earlier.get(stored.id, set()), set(map(_usual_id, found))
            unchanged |= old & new
            for id_ in old - new:
                others[id_].update(term for term, mention in found.items() if not mention.is_within)
    heirs = {}
    for id_ in others.keys() - unchanged:
        name, terms = id_.removeprefix("term/"), saved.terms(others[id_])
        fitting = (
            term for term, _ in others[id_].most_common() if _is_spelled_like(terms[term], name)
        )
        if heir := next(fitting, None):
            heirs[id_] = heir
    return heirs


def _is_spelled_like(term: ExtractedTerm, old_name: str) -> bool:
    """The old name may have had a qualifier, or the wrong bounds."""
    wanted = {letters(old_name), letters(old_name.partition(" (")[0])}
    if not wanted.isdisjoint(map(letters, (term.name, *term.aliases, *term.short_forms))):
        return True
    own, old = f" {term.name} ".replace("-", " "), f" {old_name} ".replace("-", " ")
    return not term.is_generic and not term.name.islower() and (old.endswith(own) or old in own)


def _term_record(term: ExtractedTerm, ids: Mapping[str, str]) -> Record:
    properties: Properties = {"name": term.name, "aliases": term.aliases, "types": term.types}
    properties["specificity"] = term.specificity
    optional = {
        "supertypes": term.broader,
        "known_as": term.known_as,
        "generic": term.is_generic,
        "_local_name": term.local_name,
        "_maybe_same": sorted(f"{reason}\t{other}" for other, reason in term.maybe_same.items()),
    }
    return Record(
        _id_of(term.name, ids),
        ("Term", CONCEPT),
        properties | {k: v for k, v in optional.items() if v},
    )


def _mention_edge(id_: str, mention: TermMention, text: str) -> Edge:
    start, end, is_within, by, clauses, denied, is_subject = mention
    properties: Properties = {"text": text[start:end], "start": start}
    if is_within:
        properties["within"] = True
    if by:
        properties["by"] = by
    # See `PulledDocuments.mentions`. Most mentions are in the first clause, and need nothing.
    if (grammar := clauses | denied << 8 | is_subject << 16) != 1:
        properties["_grammar"] = grammar
    return Edge("MENTIONS", id_, properties)
