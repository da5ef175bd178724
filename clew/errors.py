"""The one family of exceptions. The CLI maps them to exit codes, the web app to HTTP statuses."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter
from typing import Any

OptionNamer = Callable[[str, str], str | None]
"""From an option's keyword, or `graph.METHOD` for a command, and an example value that may be
empty, to an interface's words for them. None if the interface does not have the thing."""
METHOD_PREFIX = "graph."


class ClewError(Exception):
    """A failure that clew can explain in a sentence."""

    kind = "failure"

    def __str__(self) -> str:
        # The last sentence may be advice that this interface has no words for.
        return super().__str__().rstrip()

    def to_dict(self) -> dict[str, Any]:
        return {"error": {"kind": self.kind, "message": str(self)}}


class ServerError(ClewError):
    """Neo4j cannot be fetched, started, reached or used."""

    kind = "server"


class BusyError(ClewError):
    """Another load or drop holds the store."""

    kind = "busy"


class InputError(ClewError):
    """A mistake in a file or in the call."""

    kind = "input"


class ConflictError(InputError):
    """A load would overwrite or remove more than the caller is likely to mean."""

    kind = "conflict"


class PartialLoadError(ConflictError):
    """Some files of a source cannot be loaded without the others."""


class ConsentError(InputError):
    """The server holds someone else's data, and nobody has agreed to write beside it."""

    kind = "consent"


class AmbiguousKindError(InputError):
    """The files do not show which kind of source they are. `kinds` are those that they may be."""

    kind = "ambiguous_kind"

    def __init__(self, cause: str, remedy: str = "", kinds: Sequence[str] = ()) -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause, self.kinds = cause, list(kinds)

    def to_dict(self) -> dict[str, Any]:
        return {"error": super().to_dict()["error"] | {"kinds": self.kinds}}


class QueryError(InputError):
    """A Cypher query is wrong, refused or past a limit."""

    kind = "query"


class TopicError(InputError):
    """A name does not pick out one concept. `candidates` are the concepts it may have meant.

    `cause` is the message without its `remedy`, for a page that offers the candidates itself.
    """

    def __init__(
        self,
        cause: str,
        candidates: Sequence[Mapping[str, Any]] = (),
        topic: str | None = None,
        remedy: str = "",
    ) -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.topic = topic
        self.candidates = list(candidates)

    def to_dict(self) -> dict[str, Any]:
        details = {"topic": self.topic, "candidates": self.candidates}
        return {"error": super().to_dict()["error"] | details}


class UnknownTopicError(TopicError):
    kind = "unknown"


class AmbiguousTopicError(TopicError):
    kind = "ambiguous"


def cause_of(error: Exception) -> str:
    """Of a library's failure, in words that can end a sentence."""
    return getattr(error, "strerror", None) or str(error).rstrip(".") or type(error).__name__


def missing_extra(feature: str, extra: str, package: str) -> InputError:
    return InputError(
        f"{feature} needs the extra `{extra}`. Run `pip install {package}`, or "
        f'`pip install ".[{extra}]"` in a clone of clew.'
    )


def check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {option} {value!r}. Choose from {', '.join(choices)}.")


def check_range(subject: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError(f"{subject} must be from {least:,} to {most:,}, not {value:,}.")


def advice(template: str, otherwise: str = "") -> str:
    """A sentence that names options or commands, in the words of the interface that is being used.

    The template has `{keyword}` or `{keyword:example}` for an option, `{graph.METHOD}` for a
    command, and never a user's text. An interface that lacks one of them gets `otherwise`.
    """
    sentence = ""
    for text, keyword, example, _ in Formatter().parse(template):
        words = _option_namer.get()(keyword, example or "") if keyword else ""
        if words is None:
            return otherwise
        sentence += text + words
    return sentence


@contextmanager
def naming_options(namer: OptionNamer) -> Iterator[None]:
    token = _option_namer.set(namer)
    try:
        yield
    finally:
        _option_namer.reset(token)


def _python_name(keyword: str, example: str) -> str:
    return f"`{keyword}` with {example}" if example else f"`{keyword}`"


_option_namer: ContextVar[OptionNamer] = ContextVar("option_namer", default=_python_name)
