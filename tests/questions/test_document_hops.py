"""Hops in documents: what they rest on, how they read, and which may stand in a chain."""

import pytest

from clew.errors import InputError
from tests.documents import write_folder


def routes(answer):
    return [chain.names for chain in answer.chains]


def test_a_hop_that_rests_on_a_pronoun_says_whom_it_takes_it_for(graph, cli):
    text = "Odo II was king of Lorn. He was the second son of Irmgard of Tours. Taxes rose in Vell."
    graph.load_text([{"title": "Odo II", "text": text}], name="kings")
    (hop,) = graph.chains("Odo II", "Irmgard of Tours", k=1).chains[0].hops
    assert (hop.basis, hop.phrase) == ("subject", "was the second son of")
    assert hop.evidence[0].to_dict()["references"] == [{"words": "He", "name": "Odo II"}]
    assert "Taken to mean: “He” is Odo II." in cli("chains", "Odo II", "Irmgard of Tours").output
    assert "“He” is Odo II" in graph.report("Odo II", "Irmgard of Tours").to_html()
    answer = graph.chains("Vell", "Odo II", k=1)
    assert answer.chains[0].hops[0].evidence[0].reading == "the passage is about Odo II"
    assert graph.query(*graph.as_cypher(answer))[0]["facts"]
    assert "Vell" not in [link.name for link in graph.between("Odo II", "Vell").concepts]


def test_the_sentence_that_states_the_relation_is_quoted_first(graph, cli, run):
    graph.load_text(
        [
            "Guests included Ida Marsh, Acme Steel and others. Ida Marsh lives in Riga.",
            "In 1990, Acme Steel was founded by Ida Marsh with a loan from the Oslo Bank.",
        ]
    )

    def hop(*topics):
        return graph.chains(*topics, hops=1).chains[0].hops[0]

    forward, back = hop("Acme Steel", "Ida Marsh"), hop("Ida Marsh", "Acme Steel")
    assert (forward.phrase, back.phrase, forward.basis) == ("was founded by", "founded", "sentence")
    assert str(forward.statement) == str(back.statement) == "Acme Steel was founded by Ida Marsh"
    assert hop("Riga", "Ida Marsh").phrase == "shares a sentence with"
    assert "Ida Marsh lives in Riga in 1 document" in cli("chains", "Riga", "Ida Marsh").output
    run("MATCH (s:Sentence) WHERE s.text CONTAINS 'founded' SET s.text = 'Edited: ' + s.text")
    assert hop("Acme Steel", "Ida Marsh").statement is None


def test_a_denial_says_so_and_ranks_behind_what_is_affirmed(graph, cli):
    graph.load_text(
        ["Ida Marsh never met Owen Pike.", "Ida Marsh paid Karl Lund.", "Karl Lund paid Owen Pike."]
    )
    affirmed, denied = graph.chains("Ida Marsh", "Owen Pike").chains
    assert [hop.denied for hop in (*affirmed.hops, *denied.hops)] == [False, False, True]
    assert (
        "Ida Marsh never met Owen Pike (a denial)" in cli("chains", "Owen Pike", "Ida Marsh").output
    )
    graph.load_text(["Ida Marsh met Owen Pike in May."], name="text", add=True)
    (hop,) = graph.chains("Ida Marsh", "Owen Pike").chains[0].hops
    assert (hop.denied, [quote.denied for quote in hop.evidence]) == (False, [False, True])


@pytest.mark.parametrize("method", ["best", "shortest", "spc"])
def test_a_common_noun_joins_no_two_hops_unless_it_is_asked_for(graph, method):
    graph.load_text(["Ida Marsh has a son.", "Owen Pike lost his son.", "Karl Lund sold tea."])
    assert not graph.chains("Ida Marsh", "Owen Pike", method=method).chains
    assert not graph.between("Ida Marsh", "Owen Pike").concepts
    through = graph.chains("Ida Marsh", "Owen Pike", via="son", method=method)
    assert routes(through) == [["Ida Marsh", "son", "Owen Pike"]]


def test_a_name_that_several_have_stands_for_each_but_joins_none(graph):
    graph.load_text(["Ida Marsh left Portland, Maine.", "Owen Pike left Portland, Oregon."])
    assert not graph.chains("Ida Marsh", "Owen Pike").chains
    assert routes(graph.chains("Portland", "Owen Pike", k=1)) == [["Portland, Oregon", "Owen Pike"]]


def test_types_need_no_list_and_a_network_is_a_vocabulary(graph, tmp_path):
    files = {
        "proteins.csv": "id,type\nTP53,Protein\nInsulin,Protein\n",
        "binds.csv": "source,target\nTP53,Insulin\n",
    }
    graph.load_network(write_folder(tmp_path / "net", files))
    texts = [f"{who} wrote of {what}." for who in ("Ida Marsh", "Owen Pike") for what in WHAT]
    graph.load_text(texts, name="notes")

    def inner(type_):
        found = graph.chains("Ida Marsh", "Owen Pike", types=type_, hops=2, sources="notes")
        return {chain.names[1] for chain in found.chains}

    assert (inner("Person"), inner("Place")) == ({"Karl Lund"}, {"Riga"})
    assert inner("Organisation") == inner("organization") == {"Oslo Bank"}
    assert inner("Protein") == {"TP53", "insulin"}


WHAT = ("Karl Lund", "Riga", "the Oslo Bank", "TP53", "insulin")


def test_a_short_note_joins_a_wiki_where_its_concepts_are_linked_there(graph, load_pages):
    load_pages(
        {
            "Coffee": "A drink like [[Tea]]. The plant, coffee, comes from [[Ethiopia]].",
            "Tea": "A leaf.",
            "Ethiopia": "Land in [[Africa]].",
            "Africa": "A continent.",
            "Ship": "A ship sails to [[Africa]].",
        }
    )
    note = (
        "Orla Venn buys coffee beans from growers in Ethiopia each year. "
        "Orla Venn ships roasted coffee from Ethiopia to shops in Africa and Europe."
    )
    graph.load_text([note], name="note")
    chains = graph.chains("Orla Venn", "Tea").chains
    assert chains[0].outline == ["Orla Venn", "coffee", "Tea"]
    assert not graph.concept("w:Ship").same


def message(number, sender, recipients, date, body="Please call."):
    return (
        f"From: {sender}\nTo: {recipients}\nSubject: Note {number}\nMessage-ID: <{number}@x.org>\n"
        f"Date: {date} 10:00:00 +0000\n\n{body}\n"
    )


class TestMail:
    @pytest.fixture(autouse=True)
    def _mail(self, graph, tmp_path):
        mails = [
            ("Ann Ash <ann@x.org>", "Bo Birk <bo@y.org>", "3 Feb 2020"),
            ('"Birk, Bo" <BO@y.org>', "cy.cole@z.org, Eva Elm <e@z.org>", "4 Mar 2021"),
            ("Dag Dahl <dag@x.org>", "Annie <ann@x.org>", "5 Apr 2022", "I met Karl Lund."),
        ]
        files = {f"{number}.eml": message(number, *mail) for number, mail in enumerate(mails)}
        files["note.txt"] = "Eva Elm works in Riga."
        graph.load_text(write_folder(tmp_path / "mail", files))

    def test_a_message_is_a_dated_hop(self, graph):
        (chain,) = graph.chains("Ann Ash", "cy.cole@z.org").chains
        assert chain.names == ["Ann Ash", "Bo Birk", "cy.cole@z.org"]
        assert [(h.basis, h.phrase, h.evidence[0].date) for h in chain.hops] == [
            ("header", "wrote to", "2020-02-03"),
            ("header", "wrote to", "2021-03-04"),
        ]
        assert graph.chains("Bo Birk", "ann@x.org").chains[0].hops[0].phrase == "had a message from"

    def test_the_header_is_quoted_with_single_spaces(self, graph):
        (hop,) = graph.chains("Ann Ash", "Bo Birk").chains[0].hops
        assert hop.evidence[0].text == "From: Ann Ash <ann@x.org>; To: Bo Birk <bo@y.org>"

    def test_it_runs_from_the_sender_and_not_between_recipients(self, graph):
        assert graph.chains("Dag Dahl", "Eva Elm", directed=True).chains
        assert not graph.chains("Eva Elm", "Dag Dahl", directed=True).chains
        assert routes(graph.chains("Eva Elm", "cy.cole@z.org"))[0][1] == "Bo Birk"

    def test_correspondents_are_the_people_of_the_text(self, graph):
        assert routes(graph.chains("Bo Birk", "Riga")) == [["Bo Birk", "Eva Elm", "Riga"]]
        (hop,) = graph.chains("Dag Dahl", "Karl Lund").chains[0].hops
        assert (hop.phrase, hop.evidence[0].reading) == ("met", "“I” is Dag Dahl")

    def test_dates_choose_the_messages(self, graph, cli):
        assert graph.chains("Ann Ash", "Eva Elm", after="2019", before="2021-04").chains
        assert graph.chains("Ann Ash", "Eva Elm", before="2021").reason.endswith("dates were used.")
        assert (
            cli("chains", "Dag Dahl", "Bo Birk", "--after", "2020", "--json").data["chains"] == []
        )
        with pytest.raises(InputError, match="Write a date as"):
            graph.chains("Ann Ash", "Eva Elm", before="May")

    def test_extracting_again_changes_nothing(self, graph, run):
        stored = "MATCH (n) WHERE n:Sentence OR n:Term RETURN n.key, n._hash ORDER BY n.key"
        before = run(stored)
        graph.refresh()
        assert run(stored) == before


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Helen Park <news@hub.org>", "Raj Patel <news@hub.org>", False),
        ("Ed Holm <holm@x.org>", "Eva Holm <holm@x.org>", False),
        ("Support <support@shop.com>", "Support <support@bank.com>", False),
        ("John Smith <john@pipes.com>", "John Smith <john@senate.gov>", False),
        ("John Smith <jsmith@pipes.com>", "John Smith <jsmith@home.org>", True),
        ("Ann Ash <ann@x.org>", "Annie Ash <ann@x.org>", True),
    ],
)
def test_two_senders_are_one_only_on_evidence(graph, one, other, is_same):
    recipients = {one: "Ulla Nord <u@a.org>", other: "Nils Ek <n@b.org>"}
    graph.load_text([{"from": a, "to": b, "text": f"Hello {b[0]}."} for a, b in recipients.items()])
    assert bool(graph.chains("Ulla Nord", "Nils Ek").chains) == is_same
    assert graph.suggestions().total == (not is_same)
    if not is_same:
        graph.correct(same=graph.suggestions().suggestions[0].names)
        assert graph.chains("Ulla Nord", "Nils Ek").chains
    elif "home.org" in other:
        graph.correct(different=["jsmith@pipes.com", "jsmith@home.org"])
        assert not graph.chains("Ulla Nord", "Nils Ek").chains


def test_dates_need_documents_that_have_them(graph):
    graph.load_text(["Ida Marsh met Owen Pike."])
    with pytest.raises(InputError, match="No document has a date"):
        graph.chains("Ida Marsh", "Owen Pike", after="2000")


def test_a_table_of_messages_is_mail_too_and_one_of_journeys_is_not(graph):
    graph.load_text([{"from": "a@x.org", "to": "b@x.org", "text": "Hello."}], name="mail")
    graph.load_text([{"from": "Oslo", "to": "Riga", "text": "Ida Marsh flew."}], name="trips")
    assert graph.chains("a@x.org", "b@x.org").chains[0].hops[0].basis == "header"
    assert not graph.find("Oslo").concepts
