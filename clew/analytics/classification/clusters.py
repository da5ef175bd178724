"""Clusters and maps, both of each vertex's topics beside those of its surroundings."""

import numpy as np
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from clew.analytics.arrays import Array
from clew.analytics.classification.contexts import ALL_LINKS, TEXT, contrasts
from clew.analytics.classification.task import Task
from clew.analytics.matrices import ranked_columns, strongest, unit
from clew.errors import InputError
from clew.progress import stage
from clew.results.clusters import Cluster, Clustering, Member, Point, VertexMap
from clew.results.text import counted

MOST_AGGLOMERATED = 15_000
_TOPICS, _DIMENSIONS = 64, 32
_KEYWORDS, _NAMING = 8, 3
_LARGE = 10


def cluster(task: Task, method: str, k: int) -> Clustering:
    size = task.contexts.size
    if k > size:
        raise InputError(f"{counted(size, 'vertex', 'vertices')} cannot make {k:,} clusters.")
    if method == "agglomerative" and size > MOST_AGGLOMERATED:
        raise InputError(
            f"Agglomerative clustering takes up to {MOST_AGGLOMERATED:,} vertices. Use kmeans."
        )
    numbers, clusters = _clusters(task, _features(task), method, k)
    members = []
    for vertex in np.argsort(numbers, kind="stable").tolist():
        v = task.vertex(vertex)
        members.append(Member(v.name, v.key, v.type, v.source, v.id, int(numbers[vertex]) + 1))
    return Clustering(tuple(clusters), tuple(members), method)


def draw(task: Task, by_cluster: bool, k: int, limit: int) -> VertexMap:
    """A random sample of at most `limit` vertices, laid out by t-SNE in the unit square."""
    features = _features(task)
    shown = np.sort(np.random.default_rng(0).permutation(len(features))[:limit])
    if by_cluster:
        numbers, clusters = _clusters(task, features, "kmeans", min(k, len(features)))
        groups = [f"{clusters[n].number}: {clusters[n].name}" for n in numbers[shown]]
    else:
        groups = [task.classes[row.argmax()] if row.any() else "" for row in task.truth[shown]]
    points = []
    for vertex, (x, y), group in zip(shown, _plane(features[shown]).tolist(), groups, strict=True):
        v = task.vertex(vertex)
        points.append(Point(v.name, v.key, v.type, v.source, v.id, x, y, group or None))
    return VertexMap(tuple(points), "cluster" if by_cluster else "label", len(features))


def _features(task: Task) -> Array:
    topics = task.contexts.topics
    names = [name for name in topics if name in (TEXT, ALL_LINKS) or ALL_LINKS not in topics]
    parts = [topics[name][:, :_TOPICS] for name in names]
    joined = np.hstack([unit(unit(part) - unit(part).mean(axis=0)) for part in parts])
    if min(joined.shape) > _DIMENSIONS:
        joined = PCA(_DIMENSIONS, random_state=0).fit_transform(joined)
    return unit(joined)


def _clusters(task: Task, features: Array, method: str, k: int) -> tuple[Array, list[Cluster]]:
    """Each vertex's cluster, and the clusters, largest first."""
    k = min(k, len(np.unique(features[:MOST_AGGLOMERATED], axis=0)))
    is_flat = method == "kmeans" or k == 1
    model = KMeans(k, n_init=5, random_state=0) if is_flat else AgglomerativeClustering(k)
    with stage("Clustering"):
        found = model.fit_predict(features)
    numbers = np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]
    groups = numbers[:, None] == np.arange(numbers.max() + 1)
    keywords = ranked_columns(_keywords(task.contexts.text, groups))
    clusters = []
    for number, group in enumerate(groups.T):
        members = np.flatnonzero(group)
        central = members[np.argsort(-features[members] @ features[members].mean(axis=0))]
        typical = tuple(task.vertex(vertex).name for vertex in central[:_NAMING])
        ranked = map(task.words.word, keywords[number])
        words = tuple(word for word in ranked if len(word) > 1 and not word.isdigit())[:_KEYWORDS]
        name = ", ".join(words[:_NAMING] or typical)
        clusters.append(Cluster(number + 1, name, len(members), words, typical))
    return numbers, clusters


def _keywords(text: sparse.csr_array, groups: Array) -> sparse.csr_array:
    """Groups by terms. A word of one member says nothing of a large group."""
    typical = contrasts(text, groups) if groups.shape[1] > 1 else text.sum(axis=0)[None]
    counts = sparse.csr_array(groups.T.astype(np.float32)) @ text.sign()
    is_large = np.repeat(groups.sum(axis=0) >= _LARGE, np.diff(counts.indptr))
    counts.data = 1.0 * (counts.data > is_large)
    return strongest(counts.multiply(typical), 2 * _KEYWORDS)


def _plane(features: Array) -> Array:
    # The noise separates identical vertices, which t-SNE cannot lay out.
    padded = np.pad(features, ((0, 0), (0, 2)))
    points = padded + np.random.default_rng(0).normal(0, 1e-3, padded.shape)
    if len(points) > 3:
        with stage("Laying out the map"):
            layout = TSNE(perplexity=min(30, (len(points) - 1) / 3), max_iter=500, random_state=0)
            points = layout.fit_transform(points)
    points = points[:, :2].astype(float) - points[:, :2].min(axis=0)
    scaled: Array = np.round(points / np.maximum(points.max(axis=0), 1e-9), 4)
    return scaled
