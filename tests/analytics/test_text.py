import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from clew.analytics.arrays import Bundle, digest
from clew.analytics.text import Analyzer, TextSpace, scanner, split_words
from clew.analytics.text.words import split_tokens
from clew.errors import InputError

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
TEXTS = [
    "The connections of rivers: a river connects lakes, and lakes feed rivers.",
    "Lakes feed rivers. Rivers feed the sea!",
    "",
    "Salt of the sea, salt of the earth, Salt.",
]


def weights(space, vectors, row):
    vector = vectors[[row]]
    return {space.word(i): value for i, value in zip(vector.indices, vector.data, strict=True)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("X-ray, AC/DC—“naïve”\u00a0B52", ["x", "ray", "ac", "dc", "naïve", "b52"]),
        ("E\u0301TANG ÉTANG ﬁn co\u00adop", ["étang", "étang", "fin", "coop"]),
        ("ОЗЕРО ΟΔΟΣ İzmir", ["озеро", "οδος", "izmir"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("東京のコーヒー2", ["東", "東京", "京", "京の", "のコ", "コー", "ーヒ", "ヒー", "2"]),
        ("น้ำ\u200bชา", ["น้ํา", "ชา"]),
    ],
)
def test_words(text, words):
    assert split_words(text) == words


def test_tokens_keep_case_signs_and_separators():
    tokens = split_tokens("J. O'Neill's U.S. anti-C++ plan (9/11) www.a.org/b 東京タワー")
    assert "|".join(tokens) == (
        "J.| O'Neill|'s| U.S.| anti|-C++| plan| (|9/11|)| www.a.org/b| 東|京|タワー"
    )


@pytest.mark.parametrize(
    ("language", "text", "stems"),
    [
        ("en", "The computers of the world were on fire", ["comput", "world", "fire"]),
        ("simple", "the friendships", ["friendship"]),
        ("de-AT", "die Häuser und Straßen", ["haus", "strass"]),
        ("ltg", "Latgolys the volūda", ["latgolys", "the", "volūda"]),
        (None, "the cats", ["the", "cats"]),
    ],
)
def test_stop_words_and_stems_follow_the_language(language, text, stems):
    assert Analyzer(language).tokens(text) == stems


def test_own_stop_words_and_no_stemming():
    space = TextSpace.fit(["RT the cats", "dogs"], Analyzer("en", stem=False, stop_words=["RT"]))
    assert list(space.vocabulary.words) == ["the", "cats", "dogs"]


@quick
@given(st.lists(st.text() | st.text("aAIJ ,<\u0301\u0307\u030cΣß猫の\u00ad\ud800"), max_size=8))
def test_scanner_agrees_with_the_analyzer_while_its_table_overflows(texts):
    analyzer = Analyzer("en")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanner, "BATCH_BYTES", 16)
        patch.setattr(scanner, "TABLE_SLOTS", 8)
        reader = scanner.Scanner(analyzer)
        tokens = scanner.Tokens.join(reader.read(iter(texts)))
    found = [reader.stems()[stem] for stem in tokens.stems]
    assert found == [stem for text in texts for stem in analyzer.tokens(text)]
    assert np.diff(tokens.offsets).tolist() == [len(analyzer.tokens(text)) for text in texts]


@quick
@given(
    st.lists(st.lists(st.sampled_from("abcd"), min_size=1).map(" ".join), min_size=1, max_size=6),
    st.integers(1, 4),
    st.integers(1, 3),
    st.sampled_from(["binary", "tf", "tfidf", "log-tfidf"]),
)
def test_vectors_agree_with_scikit_learn_counts(texts, longest, least, weighting):
    frequencies = {"min_frequency": least, "min_ngram_frequency": least}
    space = TextSpace.fit(texts, None, max_ngram=longest, weighting=weighting, **frequencies)
    counter = CountVectorizer(token_pattern=r"\w+", ngram_range=(1, longest))
    counts = counter.fit_transform(texts).toarray()
    frequent = counter.get_feature_names_out()[counts.sum(axis=0) >= least]
    assert Counter(space.vocabulary.words) == Counter(frequent)
    if len(frequent):
        counts = counts[:, [counter.vocabulary_[word] for word in space.vocabulary.words]]
        idf = np.log(len(texts) / (counts > 0).sum(axis=0))
        expected = {
            "binary": counts > 0,
            "tf": counts,
            "tfidf": counts * idf,
            "log-tfidf": (counts > 0) * (1 + np.log(np.maximum(counts, 1))) * idf,
        }[weighting]
        for found in (space.vectors, space.postings.T, space.project(texts)):
            np.testing.assert_allclose(found.toarray(), normalize(expected), atol=1e-6)


def test_terms_are_shown_by_their_commonest_form():
    words = list(TextSpace.fit(TEXTS, "en", max_ngram=3).vocabulary.words)
    assert words[:3] == ["connections", "rivers", "lakes"]
    assert words[-3:] == ["lakes feed", "feed rivers", "lakes feed rivers"]


def test_cut_drops_the_lowest_weights_up_to_its_share():
    texts = ["a " * 12 + "b " * 5 + "c c d", "e"]
    space = TextSpace.fit(texts, None, weighting="tf", cut=0.2)
    for vectors in (space.vectors, space.project(texts)):
        assert weights(space, vectors, 0) == pytest.approx({"a": 12 / 13, "b": 5 / 13})
        assert weights(space, vectors, 1) == {"e": 1}


def test_projection_keeps_the_idf_and_ignores_new_words():
    space = TextSpace.fit(TEXTS, "en")
    vectors = space.project(["salted river zebra", "zebra"])
    assert weights(space, vectors, 0) == pytest.approx({"salt": 2 / 5**0.5, "rivers": 1 / 5**0.5})
    assert weights(space, vectors, 1) == {}


@pytest.mark.parametrize("texts", [[], [""], ["the of"], TEXTS])
def test_a_saved_space_gives_the_same_vectors(texts, tmp_path):
    space = TextSpace.fit(texts, "en", max_ngram=2, cut=0.1)
    space.to_bundle().save(tmp_path / "space")
    opened = TextSpace.from_bundle(Bundle.load(tmp_path / "space"))
    np.testing.assert_allclose(opened.project(texts).toarray(), space.vectors.toarray(), atol=1e-6)
    assert (space.vectors != opened.postings.T).nnz == 0


def test_opening_and_projecting_import_nothing_heavy(tmp_path):
    Bundle.of(TextSpace.fit(TEXTS, "en")).save(tmp_path / "space")
    script = """
import pathlib, sys
from clew.analytics.arrays import Bundle
from clew.analytics.text import TextSpace
assert TextSpace.from_bundle(Bundle.load(pathlib.Path(sys.argv[1]))).project(["salt"]).nnz == 1
print("sklearn" in sys.modules)
"""
    command = [sys.executable, "-c", script, tmp_path / "space"]
    assert subprocess.check_output(command, text=True).strip() == "False"


def run_without_numba_settings(script, folder):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment |= {"HOME": str(folder), "XDG_CACHE_HOME": str(folder / "cache")}
    command = [sys.executable, "-c", script, folder]
    return subprocess.check_output(command, env=environment, text=True).strip()


def test_importing_kernels_leaves_the_environment_and_numba_alone(tmp_path):
    script = """
import os, numba
def settings():
    return dict(os.environ), {k: v for k, v in vars(numba.config).items() if k.isupper()}
before = settings()
import clew.analytics.text.kernels
print(settings() == before)
"""
    assert run_without_numba_settings(script, tmp_path) == "True"


def test_kernels_are_cached_although_their_folder_cannot_be_written(tmp_path):
    (tmp_path / "loop.py").write_text("from clew.compiled import kernel\nf = kernel(lambda: 1)")
    # A file of this name stops root too, which permissions do not.
    (tmp_path / "__pycache__").touch()
    script = """
import sys
sys.path.append(sys.argv[1])
from loop import f
f()
print(f.stats.cache_hits.total())
"""
    assert [run_without_numba_settings(script, tmp_path) for _ in range(2)] == ["0", "1"]


@pytest.mark.parametrize("options", [{"weighting": "bm25"}, {"cut": 1}, {"cut": -0.1}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        TextSpace.fit(TEXTS, "en", **options)


def test_a_space_that_was_saved_in_format_1_opens():
    opened = TextSpace.from_bundle(Bundle.load(Path(__file__).parents[1] / "stores/format-1-space"))
    fitted = TextSpace.fit(["Rivers feed lakes.", "Lakes feed rivers.", "Salt"], "en", max_ngram=2)
    assert digest(opened) == digest(fitted)
