"""Which passages and facts bear on this question?"""

from clew.analytics.text import Analyzer
from clew.analytics.topics import problem_with
from clew.analytics.wording import Wording
from clew.errors import InputError
from clew.index.snapshot import Snapshot
from clew.questions.ask.facts import FactFinder
from clew.questions.ask.findings import Findings
from clew.questions.ask.texts import PassageFinder
from clew.questions.chains.crossings import LinksGoneError
from clew.results.trails import Trail

LONGEST_QUESTION = 2_000
_MOST_QUOTED = 8


def ask(snapshot: Snapshot, question: str, k: int, embeddings: bool) -> Trail:
    if not question.strip():
        raise InputError("The question is empty.")
    if len(question) > LONGEST_QUESTION:
        raise InputError(f"A question can have at most {LONGEST_QUESTION:,} characters.")
    if problem_with(question):
        raise InputError(f"The question {question!a} is not valid Unicode. Check the encoding.")
    key = "ask", question, k, embeddings
    return snapshot.answers.get(key, lambda: _answer(snapshot, question, k, embeddings))


def _answer(snapshot: Snapshot, question: str, k: int, embeddings: bool) -> Trail:
    prose, typed = snapshot.having("prose"), snapshot.having("types")
    wording = Wording(question, _analyzers(snapshot))
    if not wording.words:
        return Trail(question=question, reason="The question has no word to search for.")
    texts = PassageFinder(snapshot.only(*prose), wording, k, embeddings) if prose else None
    facts = FactFinder(snapshot.only(*typed), wording) if typed else None
    try:
        found = _findings(
            texts if texts and texts.bears else None, facts if facts and facts.bears else None, k
        )
    except LinksGoneError as gone:
        return _answer(snapshot.without(gone.links), question, k, embeddings)
    return Trail(
        question=question,
        passages=found.passages,
        chains=found.chains,
        reason=None if found.passages else _why_empty(texts, facts),
        unmatched=tuple(word for n, word in enumerate(wording.words) if n not in found.words),
        truncated=found.truncated,
        stale=snapshot.stale,
    )


def _analyzers(snapshot: Snapshot) -> list[Analyzer]:
    def build() -> list[Analyzer]:
        languages = {index.language or "en" for index in snapshot.indexes}
        return [Analyzer(language) for language in sorted(languages)]

    return snapshot.cache.get("analyzers", build)


def _findings(texts: PassageFinder | None, facts: FactFinder | None, k: int) -> Findings:
    """Where both bear on it, the one with more of its words leads, and the other gets a third."""
    if texts is None or facts is None:
        finder = texts or facts
        return finder.findings(k) if finder else Findings()
    facts_lead = len(facts.words) >= len(texts.words) and facts.follows_relations
    of_facts = facts.findings(k - k // 3 if facts_lead else k // 3)
    of_texts = texts.findings(k - len(of_facts.passages))
    return of_facts.then(of_texts) if facts_lead else of_texts.then(of_facts)


def _why_empty(texts: PassageFinder | None, facts: FactFinder | None) -> str:
    if (texts and texts.bears) or (facts and facts.bears):
        return "What was found has since been removed. Ask again once the index is up to date."
    causes = []
    if texts and texts.unknown:
        causes.append(
            f"No passage has {' or '.join(f'“{w}”' for w in texts.unknown[:_MOST_QUOTED])}."
        )
    elif texts:
        causes.append("No passages have enough of its words between them.")
    if facts:
        causes.append("Too few of its words name concepts of a graph. `clew find` looks names up.")
    return " ".join(["The sources do not bear on this question.", *causes])
