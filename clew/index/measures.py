"""A source's measures of relatedness. Each model is built when a measure first needs it."""

from collections.abc import Callable

from scipy import sparse

from clew.analytics import topics
from clew.analytics.arrays import Array
from clew.analytics.chains.articles import ArticleGraph
from clew.analytics.network import Network
from clew.analytics.relatedness.best import BestMeasure, WordVectors, sampled, sampling_step
from clew.analytics.relatedness.concordance import Concordance
from clew.analytics.relatedness.embeddings import Embeddings
from clew.analytics.relatedness.measure import Measure, Topic
from clew.analytics.relatedness.wiki import (
    CategoryVectors,
    Combined,
    Esa,
    LinkVectors,
    link_vectors,
    memberships,
)
from clew.errors import AmbiguousTopicError
from clew.index.source import SourceIndex
from clew.index.words import text_space
from clew.progress import stage


def topic_in(index: SourceIndex, text: str) -> Topic:
    """Any text is a topic. One that is a concept's name, alias or key stands for that concept."""
    concepts = index.structure.concepts
    network = index.cache.get("alone", lambda: Network([index.structure]))
    try:
        named = topics.lookup(network, text)
    except AmbiguousTopicError as error:
        named = [p for c in error.candidates if (p := concepts.with_key(c["key"])) is not None]
    if (keyed := concepts.with_key(text)) is not None:
        text = concepts.names[keyed]
    return Topic(text, tuple(row for row in named if not concepts.is_auxiliary[row]))


def esa(index: SourceIndex, clean: bool = True) -> Esa:
    return Esa(text_space(index), _concordance(index) if clean else None)


def articles(index: SourceIndex) -> ArticleGraph:
    return index.cache.get("articles", lambda: ArticleGraph(index.structure, esa(index)))


def category(index: SourceIndex, clean: bool = True) -> CategoryVectors:
    matrix = index.model("memberships", sparse.csr_array, lambda: memberships(index.structure))
    return CategoryVectors(esa(index, clean), matrix)


def combined(index: SourceIndex, clean: bool = True) -> Combined:
    return Combined(category(index, clean))


def links(index: SourceIndex) -> LinkVectors:
    matrix = index.model("link-vectors", sparse.csr_array, lambda: link_vectors(index.structure))
    return LinkVectors(index.structure.concepts, matrix)


def best(index: SourceIndex) -> BestMeasure:
    space = text_space(index)
    concordance = _concordance(index, sampling_step(space))

    def build() -> tuple[Array, Array, Array]:
        # It imports numba, which a question does not need once the vectors are saved.
        from clew.analytics.relatedness.learning import learn_word_vectors

        with stage(f"Learning the words of {index.name}"):
            words = learn_word_vectors(space, concordance)
        return words.rows, words.vectors, words.centre

    def open_() -> BestMeasure:
        rows, vectors, centre = index.text_model("word-vectors", tuple[Array, Array, Array], build)
        return BestMeasure(WordVectors(space, rows, vectors, centre), concordance)

    return index.cache.get("best", open_)


def embeddings(index: SourceIndex) -> Embeddings:
    return Embeddings(esa(index, clean=False), index.structure.concepts.names)


def measure(index: SourceIndex, method: str, clean: bool = True) -> Measure:
    makers: dict[str, Callable[[], Measure]] = {
        "best": lambda: best(index),
        "esa": lambda: esa(index, clean),
        "category": lambda: category(index, clean),
        "links": lambda: links(index),
        "combined": lambda: combined(index, clean),
        "embeddings": lambda: embeddings(index),
    }
    return makers[method]()


def knows(index: SourceIndex, method: str, topic: Topic) -> bool:
    """Like the measure's own `knows`, but it builds no costly model."""
    cheap = method if method in ("links", "embeddings") else "esa"
    return measure(index, cheap, clean=False).knows(topic)


def _concordance(index: SourceIndex, step: int = 1) -> Concordance:
    def build() -> Concordance:
        # It imports numba, which a question does not need once the concordance is saved.
        from clew.analytics.relatedness.learning import build_concordance

        space, texts = text_space(index), index.texts(f"Finding the words of {index.name}")
        return build_concordance(sampled(texts, step), space)

    name = "concordance" if step == 1 else "concordance-sample"
    return index.text_model(name, Concordance, build)
