"""The reasons for which a load stops before it writes."""

from clew.cypher.comparison import Comparison
from clew.cypher.database import Database
from clew.cypher.neighbours import overlap
from clew.cypher.shapes import Shape
from clew.cypher.store import HOW_TO_CONSENT, Source
from clew.errors import ConflictError, ConsentError, advice
from clew.identity import Identity
from clew.inputs import MEMORY, Inputs, is_within

_CHOICES = "Use {add} to add to it, {replace} to replace it, or {name} to load under another name."


def check_origin(old: Source, kind: str, inputs: Inputs) -> None:
    """Without `add` or `replace`, every input must be one that the source has."""
    if old.kind != kind:
        raise ConflictError(
            f"The source {old.name!r} is of the kind {old.kind}, and only that kind can be added. "
            + advice("Use {replace} to replace it, or {name} to load under another name.")
        )
    if inputs.adding or {*inputs.named} - {MEMORY} == {*old.origin}:
        return
    if not all(is_within(path, inputs.known) for path in inputs.named):
        raise name_is_taken(old)


def name_is_taken(old: Source) -> ConflictError:
    earlier = ", ".join(old.origin) or "other data in memory"
    return ConflictError(f"The source {old.name!r} was loaded from {earlier}. {advice(_CHOICES)}")


def check_not_emptied(old: Source, new: Source, comparison: Comparison) -> None:
    if comparison.nodes.stored and not new.counts["nodes"]:
        raise ConflictError(
            f"There is nothing in {', '.join(new.origin) or 'this data'}, so the source "
            f"{old.name!r} stays as it is. To remove it, run `clew drop`."
        )


def check_removals(name: str, comparison: Comparison) -> None:
    tallies = {
        "nodes": comparison.nodes,
        "relationships": comparison.relationships,
        "values": comparison.values,
        "values on relationships": comparison.edge_values,
    }
    losses = [
        f"{tally.removed:,} of the {tally.stored:,} {noun}"
        for noun, tally in tallies.items()
        if tally.loses_most
    ]
    if losses:
        raise ConflictError(
            f"This load would remove {' and '.join(losses)} of the source {name!r}. "
            + advice(_CHOICES)
        )


def check_neighbours(
    database: Database,
    old: Source | None,
    new: Source,
    shapes: list[Shape],
    identity: Identity,
    has_consent: bool,
) -> None:
    """Names that the source has already are no news to the user's queries."""
    had = {label for labels, _ in old.shapes.to_lists() for label in labels} if old else set()
    labels = {label for shape in shapes for label in shape.labels} - had
    types = new.counts["relationships"].keys() - (old.counts["relationships"] if old else ())
    if not (labels or types):
        return
    found = overlap(database, labels, types, shapes)
    shared = list(dict.fromkeys([*found.labels, *found.types, *found.constraints]))
    where = f"Your own data in Neo4j at {database.host}"
    if chosen := [name for name in shared if identity.is_named_by_input(name)]:
        raise ConflictError(
            f"{where} has the labels or relationship types {', '.join(chosen)} too, so your "
            "queries would count this source's as well. Nothing was written. "
            + advice("To keep them apart, give its types a prefix such as clew_ with {prefix}.")
        )
    if found.constraints:
        name, constraint = next(iter(found.constraints.items()))
        raise ConflictError(
            f"{where} has the constraint {constraint} on {name}, which a source of this kind "
            "uses too. Nothing was written. To use clew's private server, unset NEO4J_URI."
        )
    if shared and not has_consent:
        raise ConsentError(
            f"{where} has the labels or relationship types {', '.join(shared)}, which a source of "
            "this kind uses too. Your queries would have to leave out the nodes with the label "
            "Clew. " + advice(HOW_TO_CONSENT)
        )
