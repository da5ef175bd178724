"""The estimators against dense linear algebra, on arrays alone."""

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import linalg, sparse
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize

from clew.analytics import classification as c
from clew.analytics.classification import fusion, stacked
from clew.analytics.classification.base import Examples, stratified_folds
from clew.analytics.classification.contexts import texts_of
from clew.analytics.classification.metapaths import (
    AGAINST,
    ALONG,
    EITHER,
    TypedGraph,
    meta_path,
    parse,
    proposed,
)
from clew.analytics.classification.prediction import METHODS
from clew.analytics.classification.task import Labelling, truth_table
from clew.analytics.matrices import strongest
from clew.api.options import COMMANDS
from clew.errors import InputError

PAPERS, AUTHORS, VENUES = 60, 30, 3
LABELS = np.arange(PAPERS) % 3
X = np.arange(PAPERS)[:, None]


def network(seed=0, links=100):
    """Papers 0 to 2 have no author and cite nothing."""
    rng = np.random.default_rng(seed)
    edges = []
    for paper in rng.integers(3, PAPERS, links):
        edges.append((PAPERS + 3 * rng.integers(AUTHORS // 3) + paper % 3, paper, 0))
    edges += [(p, PAPERS + AUTHORS + rng.integers(VENUES), 1) for p in range(0, PAPERS, 2)]
    edges += [(p, p - 3, 2) for p in range(6, PAPERS, 4)]
    edges += [(PAPERS + a, 10 + a, 3) for a in range(3)]
    return TypedGraph(
        np.repeat([0, 1, 2], [PAPERS, AUTHORS, VENUES]),
        ["paper", "author", "peer-venue"],
        *np.array(edges).T,
        ["wrote", "in", "cites", "reviewed"],
        rng.uniform(0.5, 2, len(edges)).astype(np.float32),
        {},
    )


def dense(path):
    matrix = np.linalg.multi_dot(
        [np.eye(path.factors[0].shape[0]), *(f.toarray() for f in path.factors)]
    )
    np.fill_diagonal(matrix, 0)
    return matrix if path.is_symmetric else matrix + matrix.T


def dense_vectors(path, damping=0.4):
    matrix = dense(path)
    matrix += np.diag(matrix.sum(axis=1) == 0)
    return (1 - damping) * np.linalg.inv(np.eye(PAPERS) - damping * normalize(matrix, "l1"))


@pytest.fixture(scope="module")
def contexts():
    graph, rng = network(), np.random.default_rng(1)
    words = (rng.random((PAPERS, 30)) < 0.1) | (rng.random((PAPERS, 30)) < 0.4) * (
        np.arange(30) % 3 == LABELS[:, None]
    )
    written = ["paper-wrote-author-wrote-paper", "paper-peer-venue-paper", "paper-paper"]
    paths = [meta_path(graph, parse(graph, 0, text)) for text in written]
    return c.Contexts(sparse.csr_array(normalize(words).astype(np.float32)), paths)


@pytest.mark.parametrize("kind", ["prncc", "centroid"])
def test_centroids_equal_the_dense_result(contexts, kind):
    weights = dict(zip(contexts.names, [0.1, 0.2, 0.3, 0.4], strict=True))
    model = METHODS[kind](contexts).set_params(weights=weights)
    expected = 0
    for name, weight in weights.items():
        rows = contexts.text.toarray() if name == "text" else dense_vectors(contexts.paths[name])
        rows = normalize(rows) if kind == "centroid" else rows
        means = [rows[:30][LABELS[:30] == label].mean(axis=0) for label in range(3)]
        expected += weight * rows @ normalize(means).T
    assert model.fit(X[:30], LABELS[:30]).label_scores(X) == pytest.approx(expected, abs=1e-4)


def test_prncc_trains_with_one_solve_for_each_class_and_context(contexts, monkeypatch):
    solves, solve = [], fusion.pagerank

    def counted(walk, seeds, **options):
        solves.append(len(seeds))
        return solve(walk, seeds, **options)

    monkeypatch.setattr(fusion, "pagerank", counted)
    monkeypatch.setattr(fusion, "smooth", None)
    monkeypatch.setattr("clew.analytics.classification.contexts.sparse_pagerank", None)
    fresh = c.Contexts(contexts.text, list(contexts.paths.values()))
    c.PageRankCentroidClassifier(fresh, "equal").fit(X, LABELS)
    assert solves == [3, 3, 3]


def test_fused_vectors_give_the_weighted_sum_of_kernels(contexts):
    path = contexts.names[1]
    fused = c.FusedVectors(contexts, {"text": 1, path: 3}).fit_transform(X).toarray()
    text, walks = contexts.text.toarray(), normalize(dense_vectors(contexts.paths[path]))
    assert fused @ fused.T == pytest.approx(0.25 * text @ text.T + 0.75 * walks @ walks.T, abs=1e-4)


def test_the_diffusion_kernel_is_the_matrix_exponential(contexts):
    for name, path in contexts.paths.items():
        expected = linalg.expm(0.1 * (dense(path) - np.diag(dense(path).sum(axis=1))))
        found = c.DiffusionClassifier(contexts, beta=0.1).kernel(name, np.arange(9))
        assert found == pytest.approx(expected[:9], abs=1e-5)


def test_evolution_finds_the_context_that_knows():
    rng, truth = np.random.default_rng(0), np.eye(3, dtype=bool)[LABELS]
    scores = np.array([rng.random(truth.shape), 0.1 * truth, rng.random(truth.shape)])
    weights = fusion._evolved(scores, truth)
    assert (np.tensordot(weights, scores, 1).argmax(axis=1) == LABELS).all()


def test_the_sparse_ridge_agrees_with_scikit_learn(contexts):
    truth = np.eye(3, dtype=bool)[LABELS[:40]]
    rows = contexts.text.toarray()
    expected = Ridge().fit(rows[:40], truth).predict(rows) - truth.mean(axis=0)
    found = stacked._sparse_ridge(contexts.text, Examples(np.arange(40), truth))(np.arange(PAPERS))
    assert found == pytest.approx(expected, abs=0.02)


def test_shared_guesses_leave_out_a_vertexs_own_guess(contexts):
    rows, guesses = contexts.text.toarray(), np.random.default_rng(0).normal(size=(PAPERS, 3))
    kernel = rows / (1 + (rows**2).sum(axis=0)) @ rows.T
    np.fill_diagonal(kernel, 0)
    assert stacked._shared_guesses(contexts.text, guesses) == pytest.approx(
        kernel @ guesses, abs=1e-5
    )


@pytest.mark.parametrize("method", METHODS)
def test_every_method_works_within_scikit_learn(contexts, method):
    assert tuple(METHODS) == COMMANDS["classify"].options["method"].choices
    names = np.array(["a", "b", "c"])[LABELS]
    accuracy = cross_val_score(METHODS[method](contexts), X, names, cv=2).mean()
    assert accuracy == pytest.approx(1 / 3) if method == "majority" else accuracy > 0.8


def test_the_embedder_works_in_a_pipeline(contexts):
    pipeline = make_pipeline(c.FusedVectors(contexts), LogisticRegression())
    assert cross_val_score(pipeline, X, LABELS, cv=2).mean() > 0.7


def test_several_labels_for_one_vertex(contexts):
    truth = np.column_stack([np.eye(3, dtype=bool)[LABELS], LABELS == 0])
    predicted = c.StackedClassifier(contexts).fit(X[:45], truth[:45]).predict(X[45:])
    assert (predicted == truth[45:]).mean() > 0.95


def test_links_alone_are_enough(contexts):
    bare = c.Contexts(sparse.csr_array((PAPERS, 0)), list(contexts.paths.values()))
    assert c.StackedClassifier(bare).fit(X[:30], LABELS[:30]).score(X[30:], LABELS[30:]) > 0.8


def test_proposed_meta_paths_can_be_typed_back():
    graph = network()
    for target in range(3):
        for steps in proposed(graph, target):
            assert parse(graph, target, meta_path(graph, steps).name) == steps
    names = {meta_path(graph, steps).name for steps in proposed(graph, 1)}
    assert "author-wrote-paper-peer-venue-paper-wrote-author" in names


@given(st.data())
def test_any_round_trip_is_parsed_from_its_name(data):
    graph = network()
    steps = [data.draw(st.sampled_from(graph.schema.steps_from(0)))]
    while len(steps) < 4 and (steps[-1].end != 0 or data.draw(st.booleans())):
        steps.append(data.draw(st.sampled_from(graph.schema.steps_from(steps[-1].end))))
    if steps[-1].end != 0:
        steps.append(steps[-1].reversed())
    for index, step in enumerate(steps):
        if step.way == EITHER:
            steps[index] = step._replace(way=data.draw(st.sampled_from([EITHER, ALONG, AGAINST])))
    typed = data.draw(st.sampled_from([str, str.upper, lambda name: name.replace("-", " - ")]))
    assert parse(graph, 0, typed(meta_path(graph, steps).name)) == steps


PIECES = st.sampled_from(["paper", "author", "peer", "venue", "wrote", "cites>", "<in", "<", ""])


@given(st.lists(PIECES | st.text(max_size=3), max_size=12))
def test_any_text_is_a_round_trip_or_is_refused_with_options(pieces):
    try:
        steps = parse(network(), 0, "-".join(["paper", *pieces, "paper"]))
    except InputError as error:
        assert "paper-" in str(error).rpartition(": ")[2]
    else:
        assert [0, *(step.end for step in steps)] == [*(step.start for step in steps), 0]


def test_labels_that_may_be_slips_are_pointed_out(caplog):
    table = truth_table(Labelling(np.arange(2), ["Art", "art"]), np.arange(2), ())
    assert table.classes == ["Art", "art"]
    assert "'Art' and 'art' count as two" in caplog.text


@pytest.mark.parametrize(
    ("given", "wanted", "classes"),
    [
        ("art NA #N/A nan ? - Unknown", "", "art"),
        ("EU NA N/A", "", "EU NA"),
        ("+ -", "", "+ -"),
        ("mild none", "", "mild none"),
        ("art unknown", "art unknown", "art unknown"),
    ],
)
def test_a_word_for_an_empty_cell_is_no_label(given, wanted, classes):
    concepts = np.arange(len(given.split()))
    table = truth_table(Labelling(concepts, given.split()), concepts, wanted.split())
    assert table.classes == classes.split()
    assert table.truth.any(axis=1).tolist() == [x in table.classes for x in given.split()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("paper-author-paper", "ambiguous.*paper-reviewed-author-wrote-paper"),
        ("paper-editor-paper", "Possible ones:.*paper-peer-venue-paper"),
        ("paper-peer-venue", "starts and ends at paper"),
    ],
)
def test_a_wrong_meta_path_lists_the_possible_ones(text, message):
    with pytest.raises(InputError, match=message):
        parse(network(), 0, text)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 1000),
    text=st.sampled_from(
        [
            "Paper-wrote-author-reviewed-paper",
            "paper-cites>-paper-<cites-paper",
            "author-wrote-paper-peer-venue-paper-wrote-author",
            "paper-paper",
        ]
    ),
)
def test_components_are_those_of_the_product(seed, text):
    graph = network(seed, links=25)
    path = meta_path(graph, parse(graph, int(text.startswith("author")), text))
    expected = networkx.connected_components(networkx.from_numpy_array(dense(path)))
    numbers = path.components()
    found = [set(np.flatnonzero(numbers == n)) for n in np.unique(numbers)]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


def test_a_vertex_without_text_takes_its_neighbours():
    graph = network()
    vectors = sparse.eye_array(len(graph.types), PAPERS, format="csr", dtype=np.float32)
    texts = texts_of(graph, graph.members(1), vectors, graph.types == 0)
    assert set(texts[[4]].indices) == set(graph.heads[graph.tails == PAPERS + 4])


@given(st.integers(0, 1000), st.integers(1, 5))
def test_strongest_keeps_each_rows_largest(seed, keep):
    rows = sparse.random_array((6, 9), density=0.5, rng=seed).toarray()
    expected = np.where(rows >= np.sort(rows)[:, [-keep]], rows, 0)
    assert (strongest(sparse.csr_array(rows), keep).toarray() == expected).all()


@given(st.lists(st.integers(0, 3), min_size=1), st.integers(2, 6))
def test_folds_are_stratified(labels, count):
    truth = np.eye(4, dtype=bool)[labels]
    folds = stratified_folds(truth, count)
    assert np.ptp([truth[folds == fold].sum(axis=0) for fold in range(count)], axis=0).max() <= 1
