"""A page's question: its form, which shows what the address says, and its answer."""

from dataclasses import dataclass
from typing import Any, Self

from flask import request
from werkzeug.datastructures import MultiDict

from clew.api.labels import label_of
from clew.api.options import REQUIRED, Command, Option
from clew.api.reports import REPORTED
from clew.errors import naming_options
from clew.results.report import Report
from clew.webapp.questions import ask, parameters_of, questions, read_options
from clew.webapp.site import site
from clew.webapp.wording import page_words


@dataclass(frozen=True)
class Form:
    command: Command
    args: MultiDict[str, str]

    @classmethod
    def of(cls, path: str, args: MultiDict[str, str] | None = None, /, **changes: Any) -> Self:
        """From an address, by default this request's, with some parameters changed.

        It ignores those that the question does not know, which mail programs like to add.
        """
        command = questions()[path]
        given = (request.args if args is None else args).to_dict(flat=False) | changes
        known = {name: given[name] for name in parameters_of(command) if given.get(name)}
        return cls(command, MultiDict(known))

    def option(self, name: str) -> Option:
        return parameters_of(self.command)[name]

    def label(self, name: str) -> str:
        return label_of(self.option(name).keyword, self.command) or name

    def values(self, name: str) -> list[str]:
        return [value for value in self.args.getlist(name) if value.strip()]

    def value(self, name: str) -> str:
        return next(iter(self.values(name)), "")

    def changed(self, *besides: str) -> list[str]:
        """The names of the options that differ from their defaults."""
        return [
            name
            for name, option in parameters_of(self.command).items()
            if option.default is not REQUIRED
            and name not in besides
            and any(value != str(option.default) for value in self.values(name))
        ]

    @property
    def subjects(self) -> list[str]:
        """What is given of all that the question needs: its topics, or its text."""
        needed = (o for o in parameters_of(self.command).values() if o.default is REQUIRED)
        return [value for option in needed for value in self.values(option.name)]

    @property
    def is_filled(self) -> bool:
        return bool(self.subjects)

    @property
    def is_reportable(self) -> bool:
        return self.command.path in REPORTED

    def options(self) -> dict[str, Any]:
        """By keyword."""
        with naming_options(page_words(self.command)):
            return read_options(self.command, self.args)

    def answer(self, **overrides: Any) -> Any:
        """`overrides` are the page's own, and no limit on requests holds for them."""
        with naming_options(page_words(self.command)):
            return ask(self.command, self.options() | overrides)


def report_on(*forms: Form, title: str | None = None) -> Report:
    listed = [{"command": form.command.path, **form.options()} for form in forms]
    return site().graph.report_on(listed, title=title)
