"""Names that a spaCy pipeline finds."""

import os
from pathlib import Path

import pytest
import spacy

from clew.errors import InputError

TEXTS = ["Yesterday iron man took zorbamine in Oslo.", "Ida Marsh sold zorbamine in May."]


def types(graph):
    rows = graph.query("MATCH (t:Term) WHERE NOT 'Phrase' IN t.types RETURN t.name, t.types[0]")
    return dict(map(dict.values, rows))


def test_a_pipeline_of_ones_own_finds_the_names_and_is_remembered(graph, cli, tmp_path):
    pipeline = spacy.blank("en")
    labels = {"iron man": "PER", "zorbamine": "CHEMICAL", "Ida Marsh": "PER", "May": "DATE"}
    patterns = [{"label": label, "pattern": text} for text, label in labels.items()]
    pipeline.add_pipe("entity_ruler").add_patterns(patterns)
    pipeline.to_disk(tmp_path / "model")
    (tmp_path / "notes.txt").write_text(" ".join(TEXTS))
    cli("load", "text", tmp_path / "notes.txt", "--model", tmp_path / "model")
    graph.refresh()
    assert types(graph) == {"iron man": "Person", "zorbamine": "Chemical", "Ida Marsh": "Person"}
    assert graph.chains("iron man", "Ida Marsh", types="Chemical").chains
    graph.load_text(tmp_path / "notes.txt", replace=True)
    assert "Oslo" in types(graph)


def test_the_small_english_pipeline(graph):
    model = os.environ.get("CLEW_TEST_SPACY_MODEL", "en_core_web_sm")
    if not (os.environ.get("CI") or Path(model).is_dir() or spacy.util.is_package(model)):
        pytest.skip("en_core_web_sm is not installed")
    text = (
        "Angela Becker joined Microsoft in 1999. She later moved to Canada. Becker retired there."
    )
    graph.load_text([text], model=model)
    expected = {"Angela Becker": "Person", "Microsoft": "Organisation", "Canada": "Place"}
    assert types(graph) == expected
    assert graph.chains("Becker", "Canada").chains[0].hops[0].basis == "subject"


def test_a_wrong_pipeline_loads_nothing(graph, tmp_path):
    spacy.blank("en").to_disk(tmp_path / "blank")
    for model, cause in (("no_such_model", "cannot load"), (tmp_path / "blank", "no component")):
        with pytest.raises(InputError, match=cause):
            graph.load_text(TEXTS, model=model)
    assert not graph.sources().sources
