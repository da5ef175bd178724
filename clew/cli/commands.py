"""A command for each method of `Graph` that is declared as one, with a flag for each option."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperGroup

from clew.api.graph import Graph
from clew.api.options import COMMANDS, REQUIRED, Command, Option
from clew.cli.common import Csv, Debug, Home, Json, Output, flag_of, opened
from clew.results.base import ListResult, Result

_GROUPS = {
    "load": "Load a source, or bring one up to date. `clew load PATH` tells the kind by itself.",
    "export": "Write a source to a file.",
    "ontology": "Search and browse the loaded ontologies.",
}
_OTHER_FLAGS = {"colour": ["--color"], "yes": ["-y"]}
_METAVARS = {str: "TEXT", int: "N", float: "NUMBER", Path: "PATH", bool: None}
"""For each type of option that a flag can set."""


@dataclass
class Invocation:
    """One run of a command."""

    graph: Graph
    command: Command
    options: dict[str, Any]
    output: Output

    def result(self, **options: Any) -> Any:
        return self.command.ask(self.graph, self.options | options)

    def show_result(self, **options: Any) -> None:
        self.output.show(self.result(**options))


class Runner(NamedTuple):
    """For a command that does more than to show its method's result."""

    run: Callable[..., None]
    """It takes an `Invocation`, and then typer parameters. Those come on top of the derived ones,
    and replace any of the same name."""
    hides: Collection[str] = ()


class _LoadGroup(TyperGroup):
    """`clew load PATH` is `clew load auto PATH`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["auto", *args]
        return super().parse_args(ctx, args)


def add_commands(app: typer.Typer, runners: Mapping[str, Runner]) -> None:
    groups = {"": app}
    for name, help in _GROUPS.items():
        group_class = _LoadGroup if name == "load" else None
        groups[name] = typer.Typer(cls=group_class, no_args_is_help=True, help=help)
        app.add_typer(groups[name], name=name)
    for command in COMMANDS.values():
        group, _, name = command.path.rpartition("/")
        # `cypher/saved` has no command of its own, since `cypher` is one and not a group.
        if group in groups:
            example = f"Example: clew {command.path.replace('/', ' ')} {command.example}"
            help = f"{command.summary}\n\n{example}" if command.example else command.summary
            groups[group].command(name, help=help)(_callback(command, runners.get(command.path)))


def _callback(command: Command, runner: Runner | None) -> Callable[..., None]:
    own = list(inspect.signature(runner.run).parameters.values())[1:] if runner else []
    replaced = {*(parameter.name for parameter in own), *(runner.hides if runner else ())}
    derived = [
        o for o in command.all_options.values() if o.type in _METAVARS and o.keyword not in replaced
    ]

    def callback(
        home: Path | None, debug: bool, as_json: bool = False, as_csv: bool = False, **values: Any
    ) -> None:
        given = ((option.keyword, values.pop(option.keyword)) for option in derived)
        options = {keyword: value for keyword, value in given if value is not None}
        with opened(home, as_json, debug, command) as graph:
            invocation = Invocation(graph, command, options, Output(as_json, as_csv))
            if runner:
                runner.run(invocation, **values)
            else:
                invocation.show_result()

    parameters = [_derived_parameter(option, bool(runner)) for option in derived]
    parameters += [*own, *_shared_parameters(command)]
    by_keyword = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in parameters]
    vars(callback).update(__signature__=inspect.Signature(by_keyword))
    callback.__annotations__ = {}
    return callback


def _derived_parameter(option: Option, has_runner: bool) -> Parameter:
    """A runner may take from a file what would otherwise be arguments."""
    type_ = list[option.type] if option.many else option.type  # type: ignore[name-defined]
    default = None if option.is_variadic and has_runner else option.default
    if option.default is REQUIRED:
        about = typer.Argument(help=option.help)
    else:
        flag = flag_of(option.name)
        flags = [f"{flag}/--no-{flag[2:]}" if option.default is True else flag]
        flags += _OTHER_FLAGS.get(option.name, ())
        about = typer.Option(*flags, metavar=_METAVARS[option.type], help=_help(option))
    return _parameter(
        option.keyword, Annotated[type_ | None if default is None else type_, about], default
    )


def _help(option: Option) -> str:
    notes = [
        f"One of: {', '.join(option.choices)}." if option.choices else "",
        f"For: {', '.join(option.methods)}." if option.methods else "",
        f"Default: {option.assumed}." if option.assumed is not None else "",
        "Repeatable." if option.many else "",
    ]
    return " ".join([option.help, *filter(None, notes)])


def _shared_parameters(command: Command) -> Iterator[Parameter]:
    result = command.signature.return_annotation
    if issubclass(result, Result):
        yield _parameter("as_json", Json, False)
    if issubclass(result, ListResult):
        yield _parameter("as_csv", Csv, False)
    yield _parameter("home", Home, None)
    yield _parameter("debug", Debug, False)


def _parameter(name: str, annotation: Any, default: Any) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
