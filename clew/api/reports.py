"""Asking the questions of a report."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from clew.api.labels import label_of
from clew.api.options import COMMANDS, REQUIRED, Command, as_names, reusable
from clew.errors import InputError, TopicError, check_choice
from clew.results.chains import DEFAULT_HOPS
from clew.results.report import ReportedAnswer, ReportSection

REPORTED = ("chains", "ask", "between", "discover")
"""The questions that a report can hold."""

Question = str | Sequence[str] | Mapping[str, Any]


class Asked(NamedTuple):
    command: Command
    values: dict[str, Any]
    """By keyword."""

    @property
    def topics(self) -> list[str]:
        required = (o.keyword for o in self.command.options.values() if o.default is REQUIRED)
        return [topic for keyword in required for topic in as_names(self.values.get(keyword))]

    @property
    def options(self) -> dict[str, Any]:
        """Those that are on, with the defaults."""
        declared = (o for o in self.command.options.values() if o.default is not REQUIRED)
        used = {
            option.keyword: self.values.get(option.keyword, option.default) for option in declared
        }
        if "max_hops" in used and not (used["hops"] or used["max_hops"] or used["meta_path"]):
            used["max_hops"] = DEFAULT_HOPS
        return {keyword: value for keyword, value in used.items() if value}


def parsed(questions: Iterable[Question], shared: Mapping[str, Any]) -> list[Asked]:
    """Each question gets those of the `shared` options that it has."""
    if isinstance(questions, str | Mapping):
        raise InputError("Give the questions as a list, even if there is only one.")
    shared = reusable(shared)
    found = [_asked(question, shared) for question in questions]
    if not found:
        raise InputError("A report needs at least one question.")
    if unused := shared.keys() - {keyword for asked in found for keyword in asked.values}:
        raise InputError(f"None of the questions has the option {min(unused)}.")
    return found


def _asked(question: Question, shared: Mapping[str, Any]) -> Asked:
    if isinstance(question, str):
        question = {"command": "ask", "question": question}
    own: dict[str, Any]
    own = dict(question) if isinstance(question, Mapping) else {"topics": question}
    check_choice("command", name := own.pop("command", "chains"), REPORTED)
    command = COMMANDS[name]
    if "topics" in own:
        own["topics"] = as_names(own["topics"])
    return Asked(command, {k: v for k, v in shared.items() if k in command.options} | reusable(own))


def sections(
    questions: Sequence[Asked],
    ask: Callable[[Asked], ReportedAnswer],
    name_of: Callable[[str], str],
) -> tuple[ReportSection, ...]:
    """A question that fails says why in its section, unless none can be answered."""
    found, errors = [], []
    for asked in questions:
        options = asked.options
        settings = {
            label_of(keyword, asked.command) or keyword: _in_words(value, name_of)
            for keyword, value in options.items()
        }
        try:
            answer = ask(asked)
        except InputError as error:
            errors.append(error)
            heading = " – ".join(map(name_of, asked.topics))
            cause = error.cause if isinstance(error, TopicError) else str(error)
            found.append(ReportSection(heading, None, options, settings, cause))
        else:
            found.append(ReportSection(answer.heading, answer, options, settings))
    if len(errors) == len(found):
        raise errors[0]
    return tuple(found)


def _in_words(value: Any, name_of: Callable[[str], str]) -> str:
    if isinstance(value, str | list | tuple):
        return "; ".join(map(name_of, as_names(value)))
    return "yes" if value is True else f"{value:g}"
