"""Fit the constants of the chain ranking or of the ontology search, on the tuning halves alone.

python -m benchmarks.fit chains
python -m benchmarks.fit ontology [--rounds N] [--questions N] [--wiki] [--embeddings]

It prints the fitted values beside those in the code, and changes nothing.
"""

import argparse
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from benchmarks import ontology as lc_quad
from benchmarks.chain_quality import read_games
from benchmarks.common import print_table
from benchmarks.stores import open_with_wiki
from clew.analytics.chains import wiki
from clew.analytics.chains.texts import fact_cosines
from clew.analytics.ontology import best, matching, search
from clew.index.kinds import kind_of
from clew.index.ontology import ontology_of
from clew.index.words import text_space

SHARPENING = 1.8
"""Players also click at random, which flattens a fit to their clicks. A ranking should not."""
EXPONENTS = {
    "A link's rank": wiki.RANK,
    "The cosine of its two texts": wiki.SHARED_TEXT,
    "A page's number of links": wiki.CHOICE,
    "Its cosine with the goal": 2,
    "That of the pages it links to": 0.75,
    "Reaching the goal from it": 0.25,
    "Reaching it from the goal": 0.25,
}
"""The last four are square roots in `wiki._relevance`."""

CONSTANTS = {
    best: "DAMPING DEFINITION DEFINITION_POWER PROMINENCE_POWER PROMINENCE_OF_SEEDS CLASS "
    "INDIVIDUAL DESCRIPTION_PRIOR BREADTH_POWER WITHOUT_CLASS_RANGE INHERITANCE OF_ANYTHING",
    matching: "SAME_START DIVERGING BESIDE_EXACT MISSPELLING MEANING LEAST_COSINE COVERAGE_POWER "
    "MASS_POWER USUAL_MASS FULL_QUERY PHRASE WITHIN_PHRASE PROPER_NAME REQUEST VERB_FOR_CLASS",
    search: "GROUNDING EMBEDDING",
}
"""With `best.STEPS`. Those that rank triples are not here, since LC-QuAD has no right triples."""
STEP = 1.4
HIGHEST_DAMPING = 0.95


def clicks(index):
    """For each click, the logarithms of the factors of its page's links, and the chosen link."""
    structure, words = index.structure, text_space(index)
    is_link = structure.facts.of_type("LINKS_TO")
    tails, heads = structure.facts.tails[is_link], structure.facts.heads[is_link]
    ranks = structure.facts.columns["rank"][is_link]
    of_links = np.column_stack([ranks + 2, fact_cosines(words, tails, heads) + wiki.LEAST_COSINE])
    offsets = np.searchsorted(tails, np.arange(index.size + 1))
    # The last three factors follow links by their present weights.
    model = wiki.LinkModel.of(structure, kind_of(index).strengths())
    floors = wiki.LEAST_COSINE, wiki.LEAST_LINKED, wiki.LEAST_LEADING, wiki.LEAST_REACHED
    articles = np.flatnonzero(~structure.concepts.is_auxiliary).tolist()
    rows = {structure.concepts.names[row]: row for row in articles}
    for (_, goal), games in read_games(rows, tuning=True).items():
        factors = np.column_stack(model.features(words, [goal])) + floors
        of_pages = np.column_stack([np.diff(offsets) + 1, factors])
        for page, clicked in (step for game in games for step in pairwise(game)):
            links = slice(offsets[page], offsets[page + 1])
            # The goal has a relevance of its own, so a page that links to it teaches nothing.
            if goal not in heads[links] and clicked in heads[links]:
                table = np.log(np.hstack([of_links[links], of_pages[heads[links]]]))
                yield table, int(np.argmax(heads[links] == clicked))


def fit_choices(choices):
    """A conditional logit: a row's chance is in proportion to exp(row @ weights)."""
    table = np.vstack([rows for rows, _ in choices])
    sizes = [len(rows) for rows, _ in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    chosen = table[starts + [row for _, row in choices]].sum(axis=0)

    def loss(weights):
        scores = table @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        expected = np.exp(scores - np.repeat(totals, sizes)) @ table
        return (totals.sum() - chosen @ weights) / len(sizes), (expected - chosen) / len(sizes)

    return minimize(loss, np.zeros(table.shape[1]), jac=True).x


def fit_chains(_):
    with open_with_wiki() as graph:
        choices = list(clicks(graph.index("schools")))
    rows = [
        [name, f"{fitted:.2f}", f"{SHARPENING * fitted:.2f}", used]
        for (name, used), fitted in zip(EXPONENTS.items(), fit_choices(choices), strict=True)
    ]
    print(f"{len(choices):,} clicks of the tuning half\n")
    print_table(["Factor", "Fitted", f"Times {SHARPENING}", "In the code"], rows)


def fit_ontology(options):
    """A coordinate search: each constant goes up or down for as long as that clearly helps."""
    with lc_quad.open_with_ontology(options.wiki) as graph:
        ontology = ontology_of(graph.index(lc_quad.SOURCE))
        ranked = lc_quad.candidates(graph, ontology.schema)
        asked = lc_quad.questions(ontology.schema, ranked, tuning=True)[: options.questions]
        grounded = ontology.searcher(graph.index("schools") if options.wiki else None)
        embedded = {q: ontology.embedded([q]) for q, _ in asked if options.embeddings}

        def reciprocal_ranks():
            # A searcher keeps what it has built from the constants, so each trial needs a new one.
            searcher = replace(grounded)

            def scores_of(question):
                found = searcher.search([question], 1, embedded=embedded.get(question))
                return found.ranking.scores

            return 1 / np.concatenate(lc_quad.ranks_of(scores_of, asked, ranked))

        settings = [(vars(m), name) for m, names in CONSTANTS.items() for name in names.split()]
        settings += [(best.STEPS, name) for name in best.STEPS]
        before = [table[name] for table, name in settings]
        first = current = reciprocal_ranks()
        for _ in range(options.rounds):
            for table, name in settings:
                current = improve(table, name, reciprocal_ranks, current)
    print(f"{len(asked):,} questions of the tuning half")
    print(f"Mean reciprocal rank: {first.mean():.3f} as in the code, {current.mean():.3f} fitted\n")
    rows = [[n, f"{t[n]:.3g}", old] for (t, n), old in zip(settings, before, strict=True)]
    print_table(["Constant", "Fitted", "In the code"], rows)


def improve(table, name, measure, current):
    """Move one value while the gain is over two standard errors, and return the last measures."""
    for factor in (STEP, 1 / STEP):
        start = kept = table[name]
        while name != "DAMPING" or kept * factor <= HIGHEST_DAMPING:
            table[name] = kept * factor
            gains = (trial := measure()) - current
            if gains.mean() <= 2 * gains.std() / np.sqrt(len(gains)):
                break
            kept, current = table[name], trial
        table[name] = kept
        if kept != start:
            break
    return current


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    models = parser.add_subparsers(required=True)
    models.add_parser("chains").set_defaults(fit=fit_chains)
    ontology = models.add_parser("ontology")
    ontology.set_defaults(fit=fit_ontology)
    ontology.add_argument("--rounds", type=int, default=1, help="passes over all constants")
    ontology.add_argument("--questions", type=int, help="only the first so many")
    ontology.add_argument("--wiki", action="store_true", help="grounded in the schools wiki")
    ontology.add_argument("--embeddings", action="store_true", help="with the sentence model")
    options = parser.parse_args()
    options.fit(options)


if __name__ == "__main__":
    main()
