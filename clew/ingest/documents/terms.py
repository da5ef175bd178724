"""The terms of a source's documents as records, and the mentions of each sentence as edges."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.known import KnownTerm
from clew.analytics.extraction.mentions.document import InputDocument, InputSentence
from clew.analytics.extraction.term import ExtractedSentence, ExtractedTerm, TermMention
from clew.analytics.extraction.terms import extract
from clew.analytics.names import letters, numbered
from clew.ingest.documents.headers import with_header
from clew.ingest.documents.model import names_by_model
from clew.ingest.documents.quoted import mark_repeats
from clew.ingest.documents.records import LANGUAGE, StoredDocument
from clew.ingest.vocabularies import Vocabularies
from clew.loaders.text.terms import ListedTerm
from clew.parallel import Workers
from clew.progress import stage
from clew.reading import Stored
from clew.records import CONCEPT, Edge, Properties, Record

_HEADING_TYPE = "MeSH heading"
_FEW_JOBS = 2
"""Starting other processes takes as long as these do."""


@dataclass(frozen=True)
class Extractor:
    language: str
    listed: Sequence[ListedTerm]
    vocabularies: Vocabularies
    corrections: Corrections
    model: str | None

    def records(
        self,
        documents: Sequence[StoredDocument],
        stored: Stored,
        earlier_mentions: Mapping[str, Sequence[str]],
    ) -> Iterator[Record]:
        """Of terms, documents and sentences. `earlier_mentions` has each sentence's term ids."""
        mark_repeats(documents)
        texts = [self._text(document) for document in documents]
        if self.model:
            texts = names_by_model(self.model, texts)
        with stage("Extracting terms"):
            terms, extracted = extract(
                texts,
                self.language,
                [*map(_entry, self.listed), *_headings(documents)],
                self.vocabularies.entries if self.vocabularies.names else None,
                self.corrections,
                partial(Workers().map, few=_FEW_JOBS),
            )
        sentences = [sentence for document in documents for sentence in document.sentences]
        earlier = [earlier_mentions.get(sentence.id, ()) for sentence in sentences]
        ids = _ids(terms, extracted, earlier, stored)
        yield from (_term_record(term, ids) for term in terms)
        yield from (document.record() for document in documents)
        for sentence, (tags, mentions, about) in zip(sentences, extracted, strict=True):
            text = sentence.properties["text"]
            edges = [_mention_edge(ids[term], mention, text) for term, mention in mentions.items()]
            if about:
                edges.append(Edge("ABOUT", ids[about]))
            properties = {n: value for n, value in sentence.properties.items() if n != "_tags"}
            if len(mentions) > 1 and tags:
                properties["_tags"] = tags
            yield Record(sentence.id, ("Sentence",), properties, edges)

    def _text(self, document: StoredDocument) -> InputDocument:
        correspondents = with_header(document)
        sentences = [
            InputSentence(s.properties["text"], s.paragraph, s.properties.get("layout"))
            for s in document.sentences
        ]
        title = None if correspondents else document.given_title
        language = document.properties.get(LANGUAGE, self.language)
        label = title or document.id.partition("/")[2]
        return InputDocument(sentences, label, title, correspondents, language)


def _entry(term: ListedTerm) -> KnownTerm:
    paths = [[part.strip() for part in path.split(">") if part.strip()] for path in term.types]
    broader = [type_ for path in paths for type_ in path[:-1]]
    return KnownTerm(term.name, term.aliases, [path[-1] for path in paths if path], broader)


def _headings(documents: Sequence[StoredDocument]) -> list[KnownTerm]:
    names = {name for document in documents for name in document.properties.get("_headings", ())}
    return [KnownTerm(name, types=[_HEADING_TYPE]) for name in sorted(names)]


def _usual_id(name: str) -> str:
    """The other ids of a source have a slash, and those of free phrases a quotation mark."""
    return f"term/{name}" if "/" in name or '"' in name else name


def _ids(
    terms: Sequence[ExtractedTerm],
    sentences: Sequence[ExtractedSentence],
    earlier: Sequence[Sequence[str]],
    stored: Stored,
) -> dict[ExtractedTerm, str]:
    """A term's id is its name, but one that holds something of a user's keeps its old id."""
    ids = {term: _usual_id(term.name) for term in terms}
    heirs = _heirs(ids, sentences, earlier)
    if not (attached := stored.attached(sorted(heirs))):
        return ids
    settled = stored.attached(sorted({ids[heirs[id_]] for id_ in attached} - heirs.keys()))
    kept: dict[ExtractedTerm, str] = {}
    for id_ in sorted(attached):
        if ids[heirs[id_]] not in settled:
            kept.setdefault(heirs[id_], id_)
    taken = {*ids.values(), *attached}
    for term, id_ in ids.items():
        if id_ in attached and term not in kept:
            kept[term] = numbered(_usual_id(term.local_name or term.name), taken)
    return ids | kept


def _heirs(
    ids: Mapping[ExtractedTerm, str],
    sentences: Sequence[ExtractedSentence],
    earlier: Sequence[Sequence[str]],
) -> dict[str, ExtractedTerm]:
    """For each stored id whose sentences now have the same thing under another, that term."""
    unchanged = set()
    others: dict[str, Counter[ExtractedTerm]] = defaultdict(Counter)
    for sentence, old in zip(sentences, earlier, strict=True):
        if old:
            new = {ids[term] for term in sentence.mentions}
            unchanged.update(new.intersection(old))
            for id_ in set(old) - new:
                others[id_].update(
                    term for term, mention in sentence.mentions.items() if not mention.is_within
                )
    heirs = {}
    for id_ in others.keys() - unchanged:
        name = id_.removeprefix("term/")
        fitting = (term for term, _ in others[id_].most_common() if _is_spelled_like(term, name))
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


def _term_record(term: ExtractedTerm, ids: Mapping[ExtractedTerm, str]) -> Record:
    properties: Properties = {"name": term.name, "aliases": term.aliases, "types": term.types}
    properties["specificity"] = term.specificity
    optional = {
        "supertypes": term.broader,
        "known_as": term.known_as,
        "generic": term.is_generic,
        "_local_name": term.local_name,
        "_maybe_same": sorted(
            f"{reason}\t{other.name}" for other, reason in term.maybe_same.items()
        ),
    }
    return Record(
        ids[term], ("Term", CONCEPT), properties | {k: v for k, v in optional.items() if v}
    )


def _mention_edge(id_: str, mention: TermMention, text: str) -> Edge:
    start, end, is_within, by, clauses, denied, is_subject = mention
    properties: Properties = {"text": text[start:end], "start": start}
    if is_within:
        properties["within"] = True
    if by:
        properties["by"] = by
    # See `pulling.PulledDocuments`. Most mentions are in the first clause, and need nothing.
    if (grammar := clauses | denied << 8 | is_subject << 16) != 1:
        properties["_grammar"] = grammar
    return Edge("MENTIONS", id_, properties)
