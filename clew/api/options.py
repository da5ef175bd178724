"""Options, declared once: in the signature and the docstring of a method of `Graph`.

The signature gives an option's name, type and default, `Annotated[..., Option(...)]` its limits,
and the docstring's `Args:` its help. The checks, the command line, HTTP, OpenAPI, MCP and the
forms are all derived from that.
"""

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from clew.errors import METHOD_PREFIX, InputError, advice, check_choice, check_range

Method = TypeVar("Method", bound=Callable[..., Any])

Names = str | Iterable[str] | None
"""One name or several. A method receives them as a tuple."""

REQUIRED = inspect.Parameter.empty

_ENTRY = re.compile(r"^    ([\w*, ]+): (.+(?:\n        .+)*)", re.MULTILINE)
_SAME_AS = re.compile(r"As for `(\w+)`\.")


@dataclass(frozen=True, kw_only=True, repr=False)
class Option:
    """What a type and a default do not say."""

    limits: tuple[float, float] | None = None
    """The least and the most of a number, or of how many values are given."""
    served_most: float | None = None
    """A lower limit for requests over HTTP."""
    choices: Collection[str] = ()
    methods: Collection[str] = ()
    """The values of the option `method` that it goes with, if not all."""
    assumed: Any = None
    """What the method receives instead of None."""
    name: str = ""
    """Outside Python. By default the keyword, without its plural s if it can be repeated."""
    type: Any = None
    """Of one value, where the annotation does not tell. With neither, it is for Python alone."""
    many: bool = False
    is_local: bool = False
    """It writes, or names a file or a host, so that no request may set it."""

    # These come from the method itself.
    keyword: str = ""
    help: str = ""
    default: Any = REQUIRED
    is_variadic: bool = False
    annotation: Any = None

    def __repr__(self) -> str:
        """Short, since `help` shows it within a signature."""
        return f"Option({self.limits or ', '.join(self.choices)})"

    @property
    def is_served(self) -> bool:
        return self.type is not None and self.type is not Path and not self.is_local

    @property
    def most_over_http(self) -> float | None:
        """The highest value that a request may give."""
        return self.served_most or (self.limits[1] if self.limits and not self.many else None)

    def checked(self, value: Any, method: str | None) -> Any:
        """The value as the method receives it."""
        if self.default is None and (value is None or (self.choices and value == "")):
            return () if self.annotation == Names else self.assumed
        value = self._converted(value)
        if self.methods and method not in self.methods and value not in (self.default, ()):
            verb = "let you turn off" if self.default is True else "take"
            raise InputError(
                f"The method {method} does not {verb} {self.label()}. "
                f"These do: {', '.join(self.methods)}."
            )
        if self.choices:
            check_choice(self.name, value, self.choices)
        if self.limits and self.many:
            counted = self.keyword if self.is_variadic else f"names in {self.label()}"
            check_range(f"The number of {counted}", len(value), *self.limits)
        elif self.limits:
            check_range(self.label(), value, *self.limits)
        return value

    def _converted(self, value: Any) -> Any:
        """Of the declared type, since an answer may repeat it and numpy's types are no JSON."""
        if self.annotation == Names:
            return as_names(value)
        if self.annotation is str:
            return tuple(map(self._text, value)) if self.is_variadic else self._text(value)
        if self.annotation is bool:
            return bool(value)
        if self.type in (int, float) and not self.many:
            if not isinstance(value, Real) or (self.type is int and value % 1):
                kind = "a whole number" if self.type is int else "a number"
                raise InputError(f"{self.label()} must be {kind}, not {value!r}.")
            return self.type(value)
        return value

    def _text(self, value: object) -> str:
        if not isinstance(value, str):
            subject = f"each of the {self.keyword}" if self.is_variadic else self.label()
            raise InputError(f"Give {subject} as a text of its own, not {value!r:.80}.")
        return str.__str__(value)  # `str` would give the name of an enum's member.

    def label(self) -> str:
        """Its name in the interface that is being used."""
        in_words = self.name.replace("_", " ")
        return advice(f"{{{self.keyword}}}", otherwise=f"“{in_words}”").strip("`")


@dataclass(frozen=True)
class Command:
    """A method of `Graph`, as every interface sees it."""

    method: Callable[..., Any]
    path: str = ""
    """`ontology/search` is both `clew ontology search` and `/api/ontology/search`."""
    example: str = ""
    """Arguments for the command line's help."""
    is_question: bool = False
    """It only reads, so HTTP offers it."""
    queue: str | None = None
    """Requests that can take long wait in a queue of this name."""
    passes_to: Collection[str] = ()
    """The methods whose options it takes too, as `**options`."""

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.method)

    @cached_property
    def options(self) -> dict[str, Option]:
        """By keyword."""
        _, *parameters = self.signature.parameters.values()
        own = (p for p in parameters if p.kind is not p.VAR_KEYWORD)
        return {p.name: _option(p, self._helps.get(p.name, "")) for p in own}

    @cached_property
    def all_options(self) -> dict[str, Option]:
        """With those that it passes on."""
        options = dict(self.options)
        for other in self.passes_to:
            for keyword, option in COMMANDS[other].options.items():
                if not option.is_variadic:
                    options.setdefault(keyword, option)
        return options

    @property
    def summary(self) -> str:
        return " ".join((self.method.__doc__ or "").partition("\n\n")[0].split())

    @cached_property
    def _helps(self) -> dict[str, str]:
        section = inspect.cleandoc(self.method.__doc__ or "").partition("\nArgs:\n")[2]
        helps = {}
        for keywords, text in _ENTRY.findall(section.partition("\n\n")[0]):
            text = " ".join(text.split())
            same = _SAME_AS.fullmatch(text)
            for keyword in keywords.replace("*", "").split(", "):
                helps[keyword] = COMMANDS[same[1]]._helps[keyword] if same else text
        return helps

    def call(self, target: Callable[..., Any], values: Mapping[str, Any]) -> Any:
        """Call the bound method, or another that takes the same options, with values by keyword."""
        named = dict(values)
        variadic = next((o.keyword for o in self.options.values() if o.is_variadic), "")
        positional = named.pop(variadic, ())
        return target(*positional, **named)

    def ask(self, graph: object, values: Mapping[str, Any]) -> Any:
        return self.call(getattr(graph, self.method.__name__), values)


COMMANDS: dict[str, Command] = {}
"""By the name of the method, in the order of `Graph`."""


def command_named(keyword: str) -> Command | None:
    """The one that `advice` means by `graph.METHOD`. None for an option's keyword."""
    is_method = keyword.startswith(METHOD_PREFIX)
    return COMMANDS[keyword.removeprefix(METHOD_PREFIX)] if is_method else None


def question(path: str, example: str = "", queue: str | None = None) -> Callable[[Method], Method]:
    """For a method that only reads. It becomes a command and an HTTP route."""
    return lambda method: _declared(Command(method, path, example, True, queue), method)


def command(
    path: str, example: str = "", passes_to: Collection[str] = ()
) -> Callable[[Method], Method]:
    """For a method that changes the graph or writes a file. It becomes a command."""
    return lambda method: _declared(Command(method, path, example, passes_to=passes_to), method)


def checked(method: Method) -> Method:
    """For a method that is for Python alone."""
    return _declared(Command(method), method)


def as_names(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(() if names is None else names)


def reusable(options: Mapping[str, Any]) -> dict[str, Any]:
    """An iterator of names can be neither read twice nor sent to a worker."""
    found = dict(options)
    for keyword, value in options.items():
        if isinstance(value, Iterable) and not isinstance(value, str | list | Mapping):
            found[keyword] = tuple(value)
    return found


def _declared(declaration: Command, method: Method) -> Method:
    @wraps(method)
    def with_checks(*args: Any, **kwargs: Any) -> Any:
        try:
            bound = declaration.signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{method.__qualname__}() {error}") from None
        bound.apply_defaults()
        values = bound.arguments
        # The other options are checked against the method, so a wrong one is reported first.
        for option in sorted(declaration.options.values(), key=lambda o: o.keyword != "method"):
            values[option.keyword] = option.checked(values[option.keyword], values.get("method"))
        return method(*bound.args, **bound.kwargs)

    if declaration.path:
        COMMANDS[method.__name__] = declaration
    return cast(Method, with_checks)


def _option(parameter: inspect.Parameter, help: str) -> Option:
    annotation, option = parameter.annotation, Option()
    if get_origin(annotation) is Annotated:
        annotation, option = get_args(annotation)
    is_variadic = parameter.kind is parameter.VAR_POSITIONAL
    many = option.many or is_variadic or annotation == Names
    plain = (t for t in (str, int, float, bool) if annotation in (t, t | None))
    return replace(
        option,
        name=option.name or (parameter.name.removesuffix("s") if many else parameter.name),
        type=option.type or (str if annotation == Names else next(plain, None)),
        many=many,
        keyword=parameter.name,
        help=help,
        default=parameter.default,
        is_variadic=is_variadic,
        annotation=annotation,
    )
