"""The layout of what messages quote, which depends on what else the source holds."""

from collections.abc import Sequence

from clew.analytics.quoting import repeats
from clew.ingest.documents.records import Sentence, StoredDocument

_IS_REPEAT = "_is_repeat"


def mark_repeats(documents: Sequence[StoredDocument]) -> None:
    """A quoted sentence is furniture if its original is loaded, or an earlier message quotes it."""
    for document in documents:
        document.hold(document.sentences)
    by_date = sorted(documents, key=_place_in_thread)
    quoted = [own for d in by_date if (own := list(filter(_is_quoted, d.sentences)))]
    if not quoted:
        return
    originals = (
        [s.properties["text"] for s in d.sentences if not _is_quoted(s)] for d in documents
    )
    found = repeats([[s.properties["text"] for s in own] for own in quoted], originals)
    for sentences, are_repeats in zip(quoted, found, strict=True):
        for sentence, is_repeat in zip(sentences, are_repeats, strict=True):
            sentence.properties.pop(_IS_REPEAT, None)
            sentence.properties.update(
                {"layout": "furniture", _IS_REPEAT: True} if is_repeat else {"layout": "quoted"}
            )


def _place_in_thread(message: StoredDocument) -> tuple[str, int]:
    """Within a day, the longer message is the later one. Only a stored one has its header yet."""
    length = sum(sentence.properties.get("layout") != "header" for sentence in message.sentences)
    return str(message.properties.get("date", "~")), length


def has_quotations(document: StoredDocument) -> bool:
    return any(map(_is_quoted, document.sentences))


def _is_quoted(sentence: Sentence) -> bool:
    return _IS_REPEAT in sentence.properties or sentence.properties.get("layout") == "quoted"
