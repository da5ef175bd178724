"""Which passages and facts bear on this question?"""

from collections.abc import Iterable
from os import PathLike

from clew.analytics.text import Analyzer
from clew.analytics.topics import problem_with
from clew.analytics.wording import QuestionWording
from clew.errors import InputError
from clew.folders import StrPath
from clew.index.snapshot import Snapshot
from clew.questions.ask.facts import FactFinder
from clew.questions.ask.findings import Findings
from clew.questions.ask.texts import PassageFinder
from clew.questions.batch import as_queries
from clew.questions.chains.crossings import LinksGoneError
from clew.results.trails import Trail

_LONGEST_QUESTION = 2_000
_MOST_QUOTED = 8


def ask(snapshot: Snapshot, question: str, k: int, embeddings: bool) -> Trail:
    if problem := _problem_with(question):
        raise InputError(f"The question {problem}")
    key = "ask", question, k, embeddings
    return snapshot.answers.get(key, lambda: _answer(snapshot, question, k, embeddings))


def listed(questions: StrPath | Iterable[str]) -> list[str]:
    """Those of a file or a list, checked before any is asked."""
    found = list(as_queries(questions, "questions"))
    origin = f" of {questions}" if isinstance(questions, str | PathLike) else ""
    for number, question in enumerate(found, 1):
        if problem := _problem_with(question):
            raise InputError(f"Question {number}{origin}, {question!a:.40}, {problem}")
    return found


def _problem_with(question: object) -> str | None:
    if not isinstance(question, str) or not question.strip():
        return "has no text."
    if len(question) > _LONGEST_QUESTION:
        return f"has more than {_LONGEST_QUESTION:,} characters."
    return "is not valid Unicode. Check the encoding." if problem_with(question) else None


def _answer(snapshot: Snapshot, question: str, k: int, embeddings: bool) -> Trail:
    prose, typed = snapshot.having("prose"), snapshot.having("types")
    wording = QuestionWording(question, _analyzers(snapshot))
    if not wording.words:
        return Trail(question=question, reason="The question has no word to search for.")
    texts = PassageFinder(snapshot.only(*prose), wording, k, embeddings) if prose else None
    facts = FactFinder(snapshot.only(*typed), wording) if typed else None
    try:
        found = _findings(texts, facts, k)
    except LinksGoneError as gone:
        return _answer(snapshot.without(gone.links), question, k, embeddings)
    return Trail(
        question=question,
        passages=found.passages,
        chains=found.chains,
        reason=None if found.passages else _why_empty(texts, facts, snapshot.stale),
        unmatched=wording.listed(set(range(len(wording.words))) - found.words),
        truncated=found.truncated,
        stale=snapshot.stale,
    )


def _analyzers(snapshot: Snapshot) -> list[Analyzer]:
    """That of the largest source first."""

    def build() -> list[Analyzer]:
        indexes = sorted(snapshot.indexes, key=lambda index: -index.size)
        return list(map(Analyzer, dict.fromkeys(index.language or "en" for index in indexes)))

    return snapshot.cache.get("analyzers", build)


def _findings(texts: PassageFinder | None, facts: FactFinder | None, k: int) -> Findings:
    """Where both bear on it, the one with more of its words leads, and the other gets a third."""
    if not (facts and facts.bears):
        return texts.findings(k) if texts and texts.bears else Findings()
    facts_lead = facts.follows_relations and len(facts.words) >= len(texts.words if texts else ())
    if not (texts and texts.bears) or (facts_lead and not facts.name_words <= texts.first_words):
        return facts.findings(k)
    of_facts = facts.findings(k - k // 3 if facts_lead else k // 3)
    of_texts = texts.findings(k - len(of_facts.passages))
    return of_facts.then(of_texts) if facts_lead else of_texts.then(of_facts)


def _why_empty(texts: PassageFinder | None, facts: FactFinder | None, is_stale: bool) -> str:
    if is_stale and any(finder and finder.bears for finder in (texts, facts)):
        return "What was found has since been removed. Ask again once the index is up to date."
    causes = ["The sources do not bear on this question."]
    if texts and texts.unknown:
        quoted = " or ".join(f"“{word}”" for word in texts.unknown[:_MOST_QUOTED])
        causes.append(f"No passage has {quoted}.")
    elif texts:
        causes.append("No passages have enough of its words between them.")
    if facts and facts.bears:
        causes.append("The concepts that it names have no facts.")
    elif facts:
        causes.append("Too few of its words name concepts of a graph. Check their spelling.")
    return " ".join(causes)
