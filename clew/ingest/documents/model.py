"""Names as a spaCy pipeline finds them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from clew.analytics.extraction.mentions.document import InputDocument
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, PLACE, THING
from clew.errors import InputError, missing_extra
from clew.folders import StrPath
from clew.progress import stage

_TYPES = {
    **dict.fromkeys(("PERSON", "PER", "PS", "PERSNAME"), PERSON),
    **dict.fromkeys(("ORG", "ORGANIZATION", "ORGANISATION", "OG", "ORGNAME"), ORGANISATION),
    **dict.fromkeys(("GPE", "LOC", "LOCATION", "FAC", "LC", "PLACENAME", "GEOGNAME"), PLACE),
    **dict.fromkeys(("MISC", "ENTITY", "NORP", "LANGUAGE"), THING),
}
_NO_NAMES = ("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL")
_NOT_NEEDED = ("tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer", "senter")


def checked_model(model: StrPath) -> str:
    """What finds the same pipeline from any folder. A wrong name stops a load before it reads."""
    folder = Path(model).expanduser()
    name = str(folder.resolve()) if (folder / "config.cfg").is_file() else str(model)
    with stage(f"Loading {model}"):
        _pipeline(name)
    return name


def names_by_model(model: str, documents: Sequence[InputDocument]) -> list[InputDocument]:
    """The documents with the `names` of each sentence."""
    pipeline = _pipeline(model)
    texts = [sentence.text for document in documents for sentence in document.sentences]
    found = []
    with stage(f"Finding names with {model}", len(texts)) as advance:
        for parsed in pipeline.pipe(texts):
            spans = (span for span in parsed.ents if span.label_.upper() not in _NO_NAMES)
            found.append([(s.start_char, s.end_char, _type(s.label_.upper())) for s in spans])
            advance(1)
    names = iter(found)
    return [
        document._replace(sentences=[s._replace(names=next(names)) for s in document.sentences])
        for document in documents
    ]


def _type(label: str) -> str:
    return _TYPES.get(label) or label.replace("_", " ").capitalize()


@lru_cache(1)
def _pipeline(model: str) -> Any:
    try:
        import spacy  # An optional extra.
    except ImportError as error:
        raise missing_extra("A spaCy pipeline", "spacy", "spacy") from error
    try:
        pipeline = spacy.load(model)
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"spaCy cannot load the pipeline {model!r}: {cause}") from error
    assigned = {name: pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names}
    finders = [name for name in assigned if "doc.ents" in assigned[name]]
    if not finders:
        raise InputError(f"The pipeline {model!r} has no component that finds entities.")
    # Rules may ask for tags or lemmas, and a trained recogniser does not.
    if finders == ["ner"]:
        pipeline.select_pipes(disable=[name for name in _NOT_NEEDED if name in assigned])
    return pipeline
