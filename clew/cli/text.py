"""Each result as text for a terminal."""

import sys
from collections.abc import Sequence
from functools import singledispatch
from itertools import groupby

from clew.cli.terminal import print_data, print_table, say, shell_line, warn
from clew.results.base import ListResult, Result
from clew.results.chains import ChainAnswer
from clew.results.classification import Classification, Evaluation, MetaPathReport, Prediction
from clew.results.clusters import Clustering
from clew.results.concepts import ConceptList, Profiles, RelatednessScore
from clew.results.description import Description
from clew.results.discovery import Discoveries, Links, Side
from clew.results.documents import CorrectionReport, DocumentText, Suggestions
from clew.results.hops import Chain, Evidence, Hop
from clew.results.ontology import OntologyMatches, RankedTerm, RankedTermTriple
from clew.results.overview import Overview
from clew.results.query import QueryResult, with_patterns
from clew.results.sources import (
    Alignment,
    AttachReport,
    DropReport,
    Kept,
    LoadReport,
    SourceList,
)
from clew.results.text import counted, plain_number, standing
from clew.results.trails import Trail
from clew.results.verdicts import VerdictList

_MOST_IN_DRY_RUN = 1_000
_MOST_SHOWN = 20
_LINKS_NAMED = 5
_PATTERNS_SHOWN = 5
_LONGEST_PATH = 120
_SINGULARS = {"properties": "property", "indexes": "index"}


@singledispatch
def print_result(result: Result) -> None:
    """A result with no form of its own is printed as its table, or else field by field."""
    if reason := getattr(result, "reason", None):
        say(reason)
    elif isinstance(result, ListResult):
        print_table(*result.table())
    else:
        print_table(("field", "value"), list(result.to_dict().items()))


@print_result.register
def _print_concepts(found: ConceptList) -> None:
    if not found.concepts:
        say(getattr(found, "reason", None) or "No concept found.")
        return
    rows = [
        (f"{c.name} (also: {c.alias})" if c.alias else c.name, plain_number(c.score), c.type, c.key)
        for c in found.concepts
    ]
    print_table(("name", "score", "type", "key"), rows)


def print_overview(found: Overview, options: Sequence[str]) -> None:
    """`options` end each command that it suggests."""
    for each in found.sources:
        say((each.source, "bold underline"), (f"  {each.summary}", "dim"))
        for main in each.main:
            say(
                (main.title, "bold"),
                f" ({main.total:,}): ",
                "; ".join(c.name for c in main.concepts),
                indent=2,
            )
        if each.groups:
            say(("Groups", "bold"), indent=2)
        for group in each.groups:
            members = "; ".join(member.name for member in group.members)
            say(f"{group.number}. {members}", (f" ({group.size:,})", "dim"), indent=4)
        if each.brokers:
            say(("Brokers", "bold"), indent=2)
        for broker in each.brokers:
            say((broker.name, "cyan"), f" joins {broker.groups_in_words}", indent=4)
        if each.questions:
            say(("Questions to try", "bold"), indent=2)
        for question in each.questions:
            sources = [word for name in question.sources for word in ("--source", name)]
            words = ["clew", question.command, *question.topics, *sources, *options]
            # Not `say`, which would wrap the command.
            print(f"    {shell_line(words)}")
        say()


@print_result.register
def _print_chains(answer: ChainAnswer) -> None:
    if not answer.chains:
        say(f"No chain. {answer.reason}")
    if answer.verdict:
        say((answer.verdict, "yellow" if answer.weak else ""))
        say()
    for rank, chain in enumerate(answer.chains, 1):
        size = f"  {answer.extent(chain)}"
        say((f"{rank}. {' – '.join(chain.outline)}", "bold"), (size, "dim"))
        _print_hops(chain)
        say()
    _print_patterns(answer)


@print_result.register
def _print_trail(trail: Trail) -> None:
    if trail.reason:
        say(trail.reason)
    for number, passage in enumerate(trail, 1):
        about = f"  {passage.source}, {standing(passage, trail)}"
        say((f"{number}. {passage.citation}", "bold"), (about, "dim"))
        if way := trail.way_to(passage):
            say((way, "cyan"), indent=3)
        if sys.stdout.isatty():
            say(*((text, "yellow" * is_marked) for text, is_marked in passage.pieces), indent=3)
        else:
            say(passage.marked_text, indent=3)
        say()
    if trail.lacking:
        say((trail.lacking, "dim"))


def _print_hops(chain: Chain) -> None:
    for hop in chain.hops:
        _print_hop(hop, names_source=len({c.source for c in chain.concepts}) > 1)


def _print_patterns(answer: ChainAnswer) -> None:
    if answer.patterns:
        say(("Patterns", "bold"))
    for pattern in answer.patterns[:_PATTERNS_SHOWN]:
        say((pattern.meta_path, "cyan"), (f"  {pattern.summary}", "dim"), indent=3)
    if rest := answer.patterns[_PATTERNS_SHOWN:]:
        say(f"… and {counted(len(rest), 'more pattern')}; --json lists them.", indent=3)
    if answer.uncounted:
        say(answer.uncounted, indent=3)


@print_result.register
def _print_description(about: Description) -> None:
    say((about.concept.name, "bold"), (f"  {about.concept.type}, {about.concept.key}", "dim"))
    if about.summary:
        say(about.summary)
    for neighbour in about.neighbours:
        _print_hop(neighbour.hop, names_source=neighbour.hop.source != about.concept.source)
    if rest := about.neighbour_count - len(about.neighbours):
        say(f"… and {counted(rest, 'more neighbour')}.", indent=3)
    for hop in about.wrong:
        say((f"marked as wrong: {hop}", "dim"), indent=3)


def _print_hop(hop: Hop, *, names_source: bool) -> None:
    note = " (added by hand)" if hop.added else " (inferred)" if hop.inferred else ""
    note += " (a denial)" if hop.denied else ""
    note += f" in {counted(hop.documents, 'document')}" if hop.documents else ""
    note += f" [{hop.source}]" if names_source else ""
    told, evidence = hop.told, hop.evidence[0]
    claim = (told.subject, "cyan"), f" {told.words} ", (told.object, "cyan")
    if hop.details is not None:
        place = f" ({evidence.place})" if evidence.place else ""
        say(*claim, hop.details, (place + note, "dim"), indent=3)
        return
    say(*claim, (note, "dim"), indent=3)
    text = evidence.text if hop.inferred or hop.crossing else f"“{evidence.text}”"
    say(text, (f" ({evidence.citation})", "dim"), indent=6)
    _print_reading(evidence, indent=6)


def _print_reading(evidence: Evidence, indent: int) -> None:
    if evidence.reading:
        say((f"Taken to mean: {evidence.reading}.", "dim"), indent=indent)


@print_result.register
def _print_profiles(found: Profiles) -> None:
    rows = [
        (p.topic, c.name, plain_number(c.score), c.type) for p in found.profiles for c in p.concepts
    ]
    print_table(("topic", "name", "score", "type"), rows)


@print_result.register
def _print_links(found: Links) -> None:
    if found.reason:
        say(found.reason)
    for type_, links in found.by_type().items():
        say((type_, "bold underline"))
        for rank, link in links:
            say((f"{rank}. {link.name}", "bold"), (f"  {standing(link, found.concepts)}", "dim"))
            for side in link.sides:
                _print_side(side)
        say()


def warn_of_cuts(result: Result) -> None:
    """Say what an answer leaves out, or may have wrong."""
    if isinstance(result, Links | Discoveries) and result.omitted:
        warn(f"{result.omitted} -k lists more.")
    if isinstance(result, Discoveries) and result.truncated:
        warn("Only the concepts closest to the topic were followed, so there may be others.")
    for warning in result.warnings if isinstance(result, QueryResult) else ():
        warn(warning)
    if isinstance(result, Trail) and result.caveat:
        warn(result.caveat)
    if isinstance(result, ChainAnswer) and result.truncated and result.chains:
        warn("The search did not cover the whole graph, so there may be other chains.")


@print_result.register
def _print_discoveries(found: Discoveries) -> None:
    if found.reason:
        say(found.reason)
    for rank, concept in enumerate(found.concepts, 1):
        about = f"  {concept.type}, {standing(concept, found.concepts)}, {concept.meetings}"
        say((f"{rank}. {concept.name}", "bold"), (about, "dim"))
        names = [link.name for link in concept.links[:_LINKS_NAMED]]
        more = concept.link_count - len(names)
        say(f"through {', '.join(names)}", f" and {more:,} more" if more > 0 else "", indent=3)
        if concept.chains:
            say(f"Best chain: {' – '.join(concept.chains[0].outline)}", indent=3)
            _print_hops(concept.chains[0])
        else:
            for side in concept.links[0].sides:
                _print_side(side)
        say()


def _print_side(side: Side) -> None:
    evidence = side.evidence[0]
    count = f", {counted(side.documents, 'document')}" if side.documents else ""
    # A row without a title is cited by its own opening.
    is_own = evidence.text.startswith(evidence.origin.removesuffix(" …"))
    where = evidence.citation.removeprefix(evidence.origin if is_own else "").lstrip(", ")
    say(
        (side.topic, "cyan"),
        (count, "dim"),
        f": “{evidence.text}”",
        (f" ({where})" if where else "", "dim"),
        indent=3,
    )
    _print_reading(evidence, indent=6)


@print_result.register
def _print_score(answer: RelatednessScore) -> None:
    pair = f"{answer.a} and {answer.b}: "
    if answer.score is None:
        say(pair, f"no score. {answer.reason}")
        return
    say(pair, (f"{answer.score:.3f}", "bold"), (f"  ({answer.method}, {answer.source})", "dim"))
    if answer.concepts:
        say("through ", ("; ".join(concept.name for concept in answer.concepts), "cyan"), indent=3)


@print_result.register
def _print_classification(found: Classification) -> None:
    if not found.predictions:
        say("Every vertex has a label. `clew evaluate` measures how well they can be predicted.")
        return
    for prediction in found.predictions[:_MOST_SHOWN]:
        _print_prediction(prediction, in_full=len(found.predictions) == 1)
    if len(found.predictions) > _MOST_SHOWN:
        say(f"These are the surest {_MOST_SHOWN} of {len(found.predictions):,}; --csv lists all.")
    if found.written:
        say(f"The labels are stored in the property {found.written}.")


def _print_prediction(prediction: Prediction, in_full: bool) -> None:
    has_own_id = prediction.id is not None and str(prediction.id) != prediction.name
    say((prediction.name, "bold"), (f" ({prediction.id})" if has_own_id else "", "dim"))
    for ranked in prediction.ranking:
        is_chosen = ranked.label in prediction.labels
        say((ranked.label, "cyan" if is_chosen else ""), f" {ranked.score:.2g}", indent=2)
        reasons = {"words": ranked.words, "neighbours": [n.name for n in ranked.neighbours]}
        for kind, names in reasons.items():
            if names and (is_chosen or in_full):
                say((f"{kind}: ", "dim"), "; ".join(names), indent=4)


@print_result.register
def _print_evaluation(found: Evaluation) -> None:
    protocol = f"{found.folds} folds" if found.folds > 1 else "one split"
    say(
        (found.source, "bold"),
        f": {found.method}, {counted(len(found.labels), 'label')}, ",
        f"{counted(found.tested, 'vertex', 'vertices')} tested in {protocol}. ",
        "Figures are percentages.",
    )
    columns, rows = found.table()
    percentages = [(name, *(f"{100 * x:.1f}" for x in row)) for name, *row in rows]
    print_table(columns, percentages, _LONGEST_PATH)
    if found.meta_paths:
        say()
        _print_paths(MetaPathReport(found.meta_paths, "", 0))
    if found.left_out:
        say(f"Left out of the features: {', '.join(found.left_out)}.")
    for leak in found.leaks:
        say(
            (f"The relation {leak.relation} nearly gives the label away", "bold"),
            f": alone it labels {leak.coverage:.0%} of the vertices, {leak.accuracy:.0%} of them "
            f"rightly. To leave it out, add --skip-relation {leak.relation}",
        )


@print_result.register
def _print_meta_paths(found: MetaPathReport) -> None:
    say(f"{counted(found.vertices, 'vertex', 'vertices')} of the type {found.type}.")
    if found.meta_paths:
        _print_paths(found)
    else:
        say("No meta-path joins them.")


@print_result.register
def _print_clustering(found: Clustering) -> None:
    for cluster in found.clusters:
        say((f"{cluster.number}. {cluster.name}", "bold"), f" ({cluster.size:,})")
        if cluster.keywords:
            say(("keywords: ", "dim"), ", ".join(cluster.keywords), indent=3)
        say(("typical: ", "dim"), "; ".join(cluster.typical), indent=3)


def _print_paths(report: MetaPathReport) -> None:
    print_table(*report.table(), _LONGEST_PATH)


@print_result.register
def _print_matches(found: OntologyMatches) -> None:
    if found.reason:
        say(found.reason)
    is_mixed = len({term.source for term in found.classes + found.relations}) > 1
    lists: dict[str, Sequence[RankedTerm | RankedTermTriple]] = {
        "Classes": found.classes,
        "Relations": found.relations,
        "Triples": found.triples,
    }
    for title, items in lists.items():
        if items:
            say((title, "bold"))
        for number, item in enumerate(items, 1):
            if isinstance(item, RankedTerm):
                name, source, origin = item.name, item.source, item.iri
            else:
                name, source, origin = item.text, item.relation.source, item.axiom
            tag = f"  [{source}]" if is_mixed else ""
            say(f"{number:>3}. ", (name, "cyan"), f"{tag}  {plain_number(item.score)}  {item.why}")
            if origin != name.replace(" – ", " "):
                say((origin, "dim"), indent=5)


@print_result.register
def _print_corrections(report: CorrectionReport) -> None:
    lines = [
        *(f"same: {' = '.join(group)}" for group in report.same),
        *(f"different: {' ≠ '.join(group)}" for group in report.different),
        *(f"ignore: {name}" for name in report.ignore),
        *(f"wrong: {hop} [{hop.sources}]" for hop in report.wrong),
    ]
    nothing = (
        f"{report.source} has no corrections." if report.source else "No hop is marked as wrong."
    )
    for line in lines or [nothing]:
        say(line)


@print_result.register
def _print_verdicts(found: VerdictList) -> None:
    lines = [f"{verdict.told_among(found.verdicts)}." for verdict in found.verdicts]
    for line in lines or ["There is no verdict."]:
        say(line)


def print_suggestions(found: Suggestions, options: Sequence[str]) -> None:
    """`options` go into each command that it suggests."""
    for rank, suggestion in enumerate(found.suggestions, 1):
        title = " and ".join(side.concept.name for side in suggestion.sides)
        say((f"{rank}. {title}", "bold"), (f"  {suggestion.reason}", "dim"))
        for side in suggestion.sides:
            count = (f", {counted(side.sentences, 'sentence')}", "dim")
            citation = (f" ({side.evidence.citation})", "dim")
            say((side.concept.name, "cyan"), count, f": “{side.evidence.text}”", citation, indent=3)
            _print_reading(side.evidence, indent=6)
        accept = ["clew", "correct", "same", "--source", suggestion.source, *options]
        print(f"   {shell_line([*accept, '--', *suggestion.names])}")
        say()
    if not found.total:
        say("No merge is in doubt.")
        return
    say("To accept one, run its command. To reject it, put `different` for `same`.")
    if found.total > len(found.suggestions):
        say(f"`clew suggestions -k N` lists up to {found.total:,}.")


@print_result.register
def _print_document(found: DocumentText) -> None:
    say((found.title, "bold"))
    about = {"id": found.id, "date": found.date, "url": found.url, "file": found.file}
    for name, value in (about | found.columns).items():
        if value:
            say((f"{name}: {value}", "dim"))
    for _, sentences in groupby(found.sentences, lambda sentence: sentence.paragraph):
        say()
        say(" ".join(sentence.text for sentence in sentences))


@print_result.register
def _print_rows(result: QueryResult) -> None:
    if result.plan:
        print_data(result.plan.strip() + "\n")
    if result.columns and (result.rows or not result.plan):
        print_table(result.columns, with_patterns(result.rows))
    for change, count in result.changes.items():
        say(_change_in_words(change, count))


def _change_in_words(change: str, count: int) -> str:
    """Neo4j names a change as in `nodes_created`."""
    words = change.split("_")
    if count == 1:
        words = [_SINGULARS.get(word, word.removesuffix("s")) for word in words]
    return f"{count:,} {' '.join(words)}"


@print_result.register
def _print_sources(listed: SourceList) -> None:
    if not listed.sources:
        say("Nothing is loaded. Try `clew demo`, `clew load --help` or `clew attach --help`.")
    for source in listed.sources:
        loaded = source.loaded.astimezone().strftime("%Y-%m-%d %H:%M")
        state = "" if source.is_attached else f", {source.state}, loaded"
        say((source.name, "bold"), f"  {source.kind}{state} {loaded}")
        say(source.contents, indent=2)
        for origin in source.origin:
            say((f"from {origin}", "dim"), indent=2)
        for reason in source.skipped:
            say(f"skipped: {reason}", indent=2)


@print_result.register
def _print_report(report: LoadReport) -> None:
    say((report.source.name, "bold"), f": {report.source.contents}")
    _print_files(report)
    say(f"Nodes: {report.nodes}.")
    say(f"Relationships: {report.relationships}.")
    say(f"Values: {report.values}.")
    _print_kept(report.kept)
    _print_some([str(clash) for clash in report.clashes], "value")
    _print_shared(report.alignment)
    if report.would_stop:
        say(f"The load would stop: {report.would_stop}")
    if report.dry_run:
        say("This was a dry run, so nothing was written.")


def _print_files(report: LoadReport) -> None:
    """A dry run is for checking them, so it shows more."""
    most = _MOST_IN_DRY_RUN if report.dry_run else _MOST_SHOWN
    files = report.files_to_check if report.files[most:] else report.files
    if report.files[_MOST_SHOWN:]:
        say(f"{counted(len(files), 'file')}: {report.formats}.", indent=2)
    for file in files[:most]:
        say((file.file, "bold"), f": {file.summary}", indent=2)
        for skipped in file.skipped[:most]:
            say(f"skipped: {skipped}", indent=4)
        if (rest := file.skipped_count - most) > 0:
            say(f"… and {rest:,} more", indent=4)
    if rest := len(files[most:]):
        say(f"… and {counted(rest, 'more file')}; --json lists them all.", indent=2)


@print_result.register
def _print_attached(report: AttachReport) -> None:
    say((report.source.name, "bold"), f": {report.source.contents}")
    _print_some(report.choices, "type")
    if any(type_.unkeyed for type_ in report.types):
        say("Nodes without a key are in answers, but cannot be joined or given a verdict.")
    _print_shared(report.alignment)


def _print_some(lines: list[str], noun: str) -> None:
    for line in lines[:_MOST_SHOWN]:
        say(line, indent=2)
    if rest := lines[_MOST_SHOWN:]:
        say(f"… and {counted(len(rest), f'more {noun}')}; --json lists them all.", indent=2)


@print_result.register
def _print_drop(report: DropReport) -> None:
    removed = f"{counted(report.removed, 'node')} removed"
    say(f"Dropped {report.name}: {'its graph is unchanged' if report.was_attached else removed}.")
    _print_kept(report.kept)


@print_result.register
def _print_alignment(alignment: Alignment) -> None:
    _print_shared(alignment)
    say(f"{counted(alignment.added, 'link')} added, {alignment.removed:,} removed.")


def _print_shared(alignment: Alignment) -> None:
    for shared in alignment.shared:
        say(f"{' and '.join(shared.sources)} share {counted(shared.concepts, 'concept')}.")


def _print_kept(kept: Kept) -> None:
    if kept.keys:
        keys = ", ".join(kept.keys[:5]) + (", …" if len(kept.keys) > 5 else "")
        say(f"Kept {counted(len(kept.keys), 'node')} with your additions, as :Retired: {keys}")
    if kept.relationships:
        say(f"Kept {counted(kept.relationships, 'relationship')} with your properties.")
