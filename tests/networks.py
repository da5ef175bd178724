"""Small generated networks: papers in three fields, and drugs in families."""

import numpy as np
import pandas

FIELDS = {
    "botany": ["fern", "moss", "root", "seed"],
    "geology": ["basalt", "fault", "magma", "quartz"],
    "music": ["chord", "fugue", "tempo", "violin"],
}
COMMON = ["study", "method", "result", "theory", "model", "survey"]


def field_of(paper):
    return list(FIELDS)[paper % 3]


def library(size=90, unlabelled=15):
    """Arguments for `load_network`. Ids repeat between types; the first papers have no label."""
    rng = np.random.default_rng(0)
    papers = pandas.DataFrame(
        {
            "id": paper,
            "text": " ".join([*rng.choice(FIELDS[field_of(paper)], 2), *rng.choice(COMMON, 4)]),
            "label": field_of(paper) if paper >= unlabelled else None,
        }
        for paper in range(size)
    )
    authors = pandas.DataFrame({"id": range(18), "name": [f"Author {a}" for a in range(18)]})
    wrote = [(3 * a + p % 3, p) for p in range(size) for a in rng.choice(6, 2, replace=False)]
    # A few papers cross fields, so that authors do not give the label away.
    wrote += [((p + 1) % 18, p) for p in range(size - 9, size)]
    edges = {
        ("author", "wrote", "paper"): wrote,
        ("paper", "appeared_in", "venue"): [(p, rng.integers(4)) for p in range(size)],
        ("paper", "cites", "paper"): [(p, rng.integers(size)) for p in range(0, size, 2)],
    }
    return {
        "vertices": {"paper": papers, "author": authors},
        "edges": {key: pandas.DataFrame(pairs) for key, pairs in edges.items()},
        "name": "library",
    }


def pharmacy(families=8):
    """In each family, four drugs bind one target and treat two diseases that resemble each other.

    The first drug is not known to treat the second. All drugs bind one enzyme, as do all first
    diseases, so anything is near anything.
    """
    types, edges = {"enzyme": "Gene"}, []
    for f in range(families):
        target, gene, diseases = f"target {f}", f"gene {f}.1", [f"disease {f}.{i}" for i in (0, 1)]
        types |= {target: "Gene", gene: "Gene"} | dict.fromkeys(diseases, "Disease")
        edges += [(diseases[0], target, "linked_with"), (diseases[0], "enzyme", "linked_with")]
        edges += [(diseases[1], gene, "linked_with"), (target, gene, "interacts_with")]
        edges.append((*diseases, "resembles"))
        for number in range(4):
            types[drug := f"drug {f}.{number}"] = "Drug"
            edges += [(drug, target, "binds"), (drug, "enzyme", "binds")]
            edges += [(drug, disease, "treats") for disease in diseases[: 2 if number else 1]]
    return {
        "vertices": pandas.DataFrame(types.items(), columns=["id", "type"]),
        "edges": pandas.DataFrame(edges, columns=["source", "target", "type"]),
    }
