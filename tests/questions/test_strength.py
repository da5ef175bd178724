"""`percentile` and `weak` in texts, and how each interface says them."""

import pytest

from clew.cli.mcp_tools import _answer
from tests.documents import write_folder

GIVEN = ["Ada", "Bruno", "Carla", "Dmitri", "Elena", "Farid"]
FAMILIES = ["Marsh", "Pike", "Holm", "Lund", "Venn", "Quill", "Blythe", "Berg"]


def circles():
    """Pairs of people who have met. Those of a family all have, but for its first two."""
    for number, family in enumerate(FAMILIES):
        names = [f"{given} {family}" for given in GIVEN]
        yield from ((a, b) for i, a in enumerate(names) for b in names[max(i + 1, 2) :])
        yield names[-1], f"{GIVEN[-2]} {FAMILIES[number - 1]}"


@pytest.fixture(params=["documents", "wiki", "rdf"])
def people(request, graph, load_pages, tmp_path):
    if request.param == "documents":
        rows = "".join(f"{n},{a} met {b} for lunch.\n" for n, (a, b) in enumerate(circles()))
        graph.load_text(write_folder(tmp_path, {"notes.csv": f"id,text\n{rows}"}) / "notes.csv")
    elif request.param == "wiki":
        pages = {name: "A person." for pair in circles() for name in pair}
        for a, b in circles():
            pages[a] += f" They met [[{b}]]."
        load_pages(pages)
    else:
        triples = (f"<urn:x:{a}> <urn:x:met> <urn:x:{b}> .\n" for a, b in circles())
        text = "".join(triples)
        for family in FAMILIES:
            text = text.replace(f" {family}", family)
        graph.load_rdf(write_folder(tmp_path, {"met.nt": text}) / "met.nt")
    return graph


def test_d7_a_chain_between_strangers_is_weak(people):
    close = people.chains("Ada Marsh", "Bruno Marsh")
    far = people.chains("Ada Marsh", "Bruno Venn", max_hops=12)
    assert (close.weak, far.weak) == (False, True)
    assert close.percentile > 90 > 60 > far.percentile
    assert len(far) > 0
    one_hop = people.chains("Farid Pike", "Elena Marsh", k=1)
    assert (one_hop[0].length, one_hop.weak) == (1, False)


@pytest.mark.parametrize("people", ["wiki"], indirect=True)
def test_the_terminal_reports_and_agents_say_it_in_words(people, cli):
    topics = "Ada Marsh", "Bruno Venn"
    answer = people.chains(*topics, max_hops=12)
    assert answer.verdict.startswith("This connection is weak: chance would do as well.")
    printed = " ".join(cli("chains", *topics, "--max-hops", 12).stdout.split())
    for text in (printed, people.report(*topics, max_hops=12).to_html(), _answer(answer)):
        assert answer.verdict in text
    data = cli("chains", *topics, "--max-hops", 12, "--json").data
    assert (data["percentile"], data["weak"], data["patterns"]) == (answer.percentile, True, [])
    assert people.chains("Ada Marsh", "Bruno Marsh", method="shortest").percentile > 90


def test_too_few_other_pairs_give_no_percentile(graph, load_pages):
    load_pages({"Tea": "[[Cup]]", "Cup": "[[Pot]]", "Pot": "A pot."})
    answer = graph.chains("Tea", "Pot")
    assert (len(answer), answer.percentile, answer.weak, answer.verdict) == (1, None, False, None)
