"""Which classes of an ontology are below this one?"""

from msgspec.structs import asdict

from clew.analytics.matrices import row_of
from clew.analytics.ontology.reasons import axiom_text
from clew.analytics.ontology.tree import Tree
from clew.index.ontology import ontology_of
from clew.index.triples import ready_rdf_source
from clew.index.workspace import Workspace
from clew.results.ontology import Branch, ClassTree

MAX_BRANCHES = 2_000


def class_tree(workspace: Workspace, below: str | None, source: str | None) -> ClassTree:
    snapshot = workspace.snapshot([ready_rdf_source(workspace.catalog(), source).name])
    (index,) = snapshot.indexes
    ontology = ontology_of(index)
    schema, term = ontology.schema, ontology.term
    tree = index.cache.get("class tree", lambda: Tree(schema))
    focus = [] if below is None else [ontology.find_class(below)]
    level = (tree.children(focus[0]) if focus else tree.roots).tolist()
    return ClassTree(
        source=ontology.name,
        focus=term(focus[0]) if focus else None,
        definition=schema.texts[focus[0]] if focus else "",
        path=tuple(term(above) for c in focus for above in tree.path(c)),
        parents=tuple(term(above) for c in focus for above in row_of(schema.parents, c).tolist()),
        classes=tuple(
            Branch(**asdict(term(c)), subclasses=len(tree.children(c)))
            for c in level[:MAX_BRANCHES]
        ),
        axioms=tuple(axiom_text(schema, axiom) for c in focus for axiom in tree.axioms(c)),
        truncated=len(level) > MAX_BRANCHES,
        stale=snapshot.stale,
    )
