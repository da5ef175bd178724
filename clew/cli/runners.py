"""The commands that do more than to show a result: batches, files, and questions to the user."""

import io
import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from clew.api.options import COMMANDS
from clew.api.reports import Question
from clew.cli.commands import Invocation, Runner
from clew.cli.terminal import print_data, print_json, say, warn
from clew.cli.text import print_overview, print_result, print_suggestions
from clew.errors import AmbiguousKindError, ConsentError, InputError
from clew.folders import home_folder
from clew.results.base import Result
from clew.results.chains import ChainAnswer, FailedPair
from clew.results.documents import Suggestions
from clew.results.sources import KINDS, Alignment
from clew.results.text import counted

_VERDICTS = ("same", "different", "ignore", "wrong", "forget")

PairsFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Ask about each pair in a CSV or TSV file.")
]
ReportFile = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Also write a self-contained report."),
]
ReportTitle = Annotated[str | None, typer.Option("--title", help="The title of that report.")]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help=COMMANDS["load_wiki"].options["scheduler"].help),
]


def _agreed(invocation: Invocation, **options: Any) -> Any:
    """The result. At a terminal, it asks for a yes where one is needed."""
    try:
        return invocation.result(**options)
    except ConsentError as error:
        if not sys.stdin.isatty():
            raise
        warn(str(error))
        typer.confirm("Write to this server?", abort=True, err=True)
        return invocation.result(**options, yes=True)


def _load(invocation: Invocation) -> None:
    """At a terminal, it asks for the kind where the files do not show it."""
    try:
        report = _agreed(invocation)
    except AmbiguousKindError as error:
        if not sys.stdin.isatty():
            raise
        warn(error.cause)
        while (kind := typer.prompt(f"Load as {' or '.join(error.kinds)}", err=True)) not in KINDS:
            pass
        report = _agreed(invocation, kind=kind)
    invocation.output.show(report)


def _load_with_columns(
    invocation: Invocation,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=NAME",
            help=f"{COMMANDS['load_network'].options['columns'].help} Repeatable.",
        ),
    ] = None,
) -> None:
    for assignment in column or ():
        role, equals, name = assignment.partition("=")
        if not equals:
            raise InputError(f"--column takes ROLE=NAME, as in text=abstract, not {assignment!r}.")
        invocation.options.setdefault("columns", {}).setdefault(role, []).append(name)
    _load(invocation)


def _drop(
    invocation: Invocation,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    name = invocation.options["name"]
    loaded = [
        source.name for source in invocation.graph.sources().sources if not source.is_attached
    ]
    if not yes and name in loaded:
        if not sys.stdin.isatty():
            raise InputError(f"Dropping {name!r} cannot be undone. To go ahead, pass --yes.")
        typer.confirm(f"Drop the source {name!r}?", abort=True, err=True)
    invocation.show_result()


def _align(invocation: Invocation) -> None:
    def print_with_join(alignment: Alignment) -> None:
        if alignment.join:
            for line in str(alignment.join).split("\n"):
                say(line)
            if alignment.join.is_shortened:
                warn("--json lists them all.")
        else:
            print_result(alignment)

    invocation.output.show(_agreed(invocation), print_with_join)


def _overview(
    invocation: Invocation,
    name: Annotated[
        str | None,
        typer.Argument(metavar="[SOURCE]", help=COMMANDS["overview"].options["source"].help),
    ] = None,
) -> None:
    found = invocation.result(source=name) if name else invocation.result()
    invocation.output.show(found, partial(print_overview, options=_home_option(invocation)))


def _suggestions(invocation: Invocation) -> None:
    _show_suggestions(invocation, invocation.result())


def _show_suggestions(invocation: Invocation, found: Suggestions) -> None:
    invocation.output.show(found, partial(print_suggestions, options=_home_option(invocation)))


def _home_option(invocation: Invocation) -> list[str]:
    """For the commands that an answer suggests."""
    home = invocation.graph.home
    return [] if home == home_folder(None) else ["--home", str(home)]


def _find(
    invocation: Invocation,
    text: Annotated[list[str], typer.Argument(help=COMMANDS["find"].options["text"].help)],
) -> None:
    invocation.show_result(text=" ".join(text))


def _ask(
    invocation: Invocation,
    question: Annotated[
        list[str] | None, typer.Argument(help=COMMANDS["ask"].options["question"].help)
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--questions", metavar="FILE", help="Ask each line of a text file."),
    ] = None,
    html: ReportFile = None,
    title: ReportTitle = None,
) -> None:
    if bool(question) == bool(file):
        raise InputError("Give a question, or else --questions FILE.")
    if file:
        asked = []
        for trail in invocation.graph.ask_each(file, **invocation.options):
            _show_as_one_of_many(invocation, trail)
            asked.append(trail.question)
        _save_report(invocation, asked, html, title)
    else:
        invocation.options["question"] = " ".join(question or ())
        _show_and_report(invocation, html, title)


def _show_as_one_of_many(invocation: Invocation, result: Result) -> None:
    """As a line of JSON, or as rows of one CSV table."""
    invocation.output.as_json |= not invocation.output.as_csv
    invocation.output.show(result)


def _show_and_report(
    invocation: Invocation, html: ReportFile = None, title: ReportTitle = None
) -> None:
    invocation.show_result()
    _save_report(invocation, [{"command": invocation.command.path}], html, title)


def _save_report(
    invocation: Invocation, questions: Sequence[Question], html: Path | None, title: str | None
) -> None:
    if html:
        invocation.graph.report_on(questions, title=title, **invocation.options).save(html)
        warn(f"The report is in {html}.")
    elif title:
        warn("No report was written. --title needs --html FILE.")


def _chains(
    invocation: Invocation,
    pairs: PairsFile = None,
    scheduler: Scheduler = None,
    html: ReportFile = None,
    title: ReportTitle = None,
) -> None:
    if bool(invocation.options.get("topics")) == bool(pairs):
        raise InputError("Give two or more topics, or --pairs FILE.")
    if scheduler and not pairs:
        raise InputError("--scheduler runs a batch, so it needs --pairs FILE.")
    if not pairs:
        _show_and_report(invocation, html, title)
        return
    asked, has_failed = _chains_of_pairs(invocation, pairs, scheduler)
    _save_report(invocation, asked, html, title)
    if has_failed:
        raise typer.Exit(2)


def _chains_of_pairs(
    invocation: Invocation, pairs: Path, scheduler: str | None
) -> tuple[list[Question], bool]:
    """Every pair gets its turn. Returns them, and whether any was a mistake."""

    def print_titled(answer: ChainAnswer) -> None:
        say((" and ".join(answer.names), "bold underline"))
        print_result(answer)

    asked: list[Question] = []
    has_failed = False
    for answer in invocation.graph.chains_of_pairs(
        pairs, scheduler=scheduler, **invocation.options
    ):
        asked.append(answer.topics)
        if isinstance(answer, FailedPair):
            has_failed = True
            warn(f"Error for {' and '.join(answer.topics)}: {answer.error['message']}")
            if invocation.output.as_json:
                print_json(answer.to_json())
        else:
            invocation.output.show(answer, print_titled)
    return asked, has_failed


def _relatedness(
    invocation: Invocation,
    topics: Annotated[
        list[str] | None, typer.Argument(help="Two words, phrases, names or keys.")
    ] = None,
    pairs: PairsFile = None,
    scheduler: Scheduler = None,
) -> None:
    if len(topics or ()) != (0 if pairs else 2):
        raise InputError("Give two topics, or --pairs FILE. Put a phrase in quotation marks.")
    if topics:
        invocation.show_result(a=topics[0], b=topics[1])
    elif pairs:
        for answer in invocation.graph.relatedness_of_pairs(
            pairs, scheduler=scheduler, **invocation.options
        ):
            invocation.output.show(answer)


def _search_ontology(
    invocation: Invocation,
    file: Annotated[
        Path | None,
        typer.Option("--queries", metavar="FILE", help="Search for each line of a text file."),
    ] = None,
) -> None:
    if bool(invocation.options.get("queries")) == bool(file):
        raise InputError("Give a text to search for, or else --queries FILE.")
    if file:
        for answer in invocation.graph.search_ontology_for_each(file, **invocation.options):
            _show_as_one_of_many(invocation, answer)
    else:
        invocation.show_result()


def _classify(
    invocation: Invocation,
    write: Annotated[bool, typer.Option("--write", help="Store the labels in the graph.")] = False,
    property: Annotated[
        str | None, typer.Option(metavar="NAME", help="Where. Default: predicted_labels.")
    ] = None,
) -> None:
    invocation.output.show(_agreed(invocation, write=write and (property or True)))


def _map(
    invocation: Invocation,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The picture. Default: SOURCE-map.svg."
        ),
    ] = None,
) -> None:
    if not (output or invocation.output.as_json or invocation.output.as_csv):
        output = Path(f"{invocation.options['source']}-map.svg")
    if output and output.suffix.lower() != ".svg":
        raise InputError(f"The picture is SVG, so {output} should end in .svg.")
    found = invocation.result()
    try:
        if output:
            output.write_text(found.to_svg(), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror}.") from error
    shown = f"{len(found.points):,} of {counted(found.vertices, 'vertex', 'vertices')}"
    invocation.output.show(found, lambda _: say(f"{output}: {shown}, coloured by {found.colour}."))


def _export_rdf(
    invocation: Invocation,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
) -> None:
    if output is not None and str(output) != "-":
        invocation.result(output=output)
    elif sys.stdout.isatty():
        invocation.result(output=(written := io.BytesIO()))
        print_data(written.getvalue().decode())
    else:
        invocation.result(output=sys.stdout.buffer)


def _correct(
    invocation: Invocation,
    verdict: Annotated[
        str | None,
        typer.Argument(help=f"One of {', '.join(_VERDICTS)}, or suggest. Without it: list."),
    ] = None,
    names: Annotated[list[str] | None, typer.Argument(help="As the text spells them.")] = None,
) -> None:
    if verdict == "suggest" and not names:
        source = invocation.options.get("source")
        _show_suggestions(invocation, invocation.graph.suggestions(sources=source))
        return
    if verdict is not None:
        if not (verdict in _VERDICTS and names):
            raise InputError(
                f"Give one of {', '.join(_VERDICTS)}, and then the names. Or give suggest."
            )
        invocation.options[verdict] = names
    invocation.output.show(_agreed(invocation))


def _cypher(
    invocation: Invocation,
    query: Annotated[
        str | None, typer.Argument(help="A Cypher query, or - to read standard input.")
    ] = None,
    saved: Annotated[str | None, typer.Option(metavar="NAME", help="Run a saved query.")] = None,
    list_saved: Annotated[bool, typer.Option("--list", help="List the saved queries.")] = False,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter: JSON, or else text. Repeatable."),
    ] = None,
) -> None:
    if (query is not None) + (saved is not None) + list_saved != 1:
        raise InputError("Give one of a query, --saved NAME and --list.")
    if list_saved:
        invocation.output.show(invocation.graph.saved_queries())
        return
    text = sys.stdin.buffer.read().decode("utf-8-sig") if query == "-" else query
    parameters = dict(map(_parameter, param or []))
    if saved is not None:
        example = invocation.graph.saved_query(saved)
        text, parameters = example.query, example.parameters | parameters
        invocation.options.setdefault("source", example.source)
    result = invocation.result(query=text, parameters=parameters)
    invocation.output.show(result)
    if result.truncated:
        shown = counted(len(result.rows), "row")
        warn(f"The answer is cut after {shown}. --max-rows raises the cap.")


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not (name and equals):
        raise InputError(f"A parameter is written NAME=VALUE, not {assignment!r}.")
    try:
        return name, json.loads(value, parse_constant=str)
    except ValueError:
        return name, value


RUNNERS = {
    "load/auto": Runner(_load_with_columns),
    "load/wiki": Runner(_load),
    "load/text": Runner(_load),
    "load/rdf": Runner(_load),
    "load/network": Runner(_load_with_columns),
    "drop": Runner(_drop),
    "align": Runner(_align),
    "overview": Runner(_overview),
    "suggestions": Runner(_suggestions),
    "find": Runner(_find),
    "ask": Runner(_ask),
    "chains": Runner(_chains),
    "between": Runner(_show_and_report),
    "discover": Runner(_show_and_report),
    "relatedness": Runner(_relatedness, hides=("a", "b")),
    "ontology/search": Runner(_search_ontology),
    "classify": Runner(_classify),
    "map": Runner(_map),
    "export/rdf": Runner(_export_rdf),
    "correct": Runner(_correct, hides=_VERDICTS),
    "cypher": Runner(_cypher),
}
