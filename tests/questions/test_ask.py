"""A question in plain words, of documents and wikis."""

import csv
import io
import json

import pytest

from clew.api.demo import example_questions, load_samples
from clew.errors import InputError
from tests.documents import pdf, write_folder

QUESTION = "Where was the director of Salt Road born?"
TEXTS = {
    "Salt Road": "Salt Road is a 1998 film. It was shot in a quarry. It was directed by Ida Marsh.",
    "Ida Marsh": "Ida Marsh is a painter. She keeps bees. She was born in Tartu.",
    "Owen Pike": "Owen Pike is a director. He was born in Riga.",
    "Karl Lund": "Karl Lund is a sailor. He was born on a road to Oslo.",
    "Night Tide": "Night Tide is a 2004 film. It was directed by Owen Pike.",
    **{f"Note {n}": f"Cargo number {n} of timber left the harbour in May." for n in range(40)},
}
FILMS = [{"id": f"d{n}", "title": t, "text": text} for n, (t, text) in enumerate(TEXTS.items())]
FILLER = "The wind blew over the dunes, and the gulls slept on the warm stones. "


def titles(trail):
    return [passage.title for passage in trail]


@pytest.fixture
def films(graph):
    graph.load_text(FILMS, name="films")
    return graph


def test_the_passages_come_in_reading_order_with_their_chain_and_marks(films):
    trail = films.ask(QUESTION, k=2)
    film, person = trail.passages
    assert (film.id, film.text, film.source) == ("d0", TEXTS["Salt Road"], "films")
    assert (person.id, person.follows, person.via) == ("d1", 0, "Ida Marsh")
    assert "It was directed by Ida Marsh." in film.sentences
    assert person.sentences == ["She was born in Tartu."]
    (hop,) = trail.chain_to(person).hops
    assert (str(hop.told), hop.evidence[0].id) == ("Salt Road was directed by Ida Marsh", "d0")
    assert (trail.reason, trail.unmatched) == (None, ())
    assert films.document(person.key).title == "Ida Marsh"


def test_case_and_missing_titles_make_no_difference(films):
    expected = films.ask(QUESTION).passages
    assert films.ask(QUESTION.lower()).passages == films.ask(QUESTION.upper()).passages == expected
    films.load_text([{"id": row["id"], "text": row["text"]} for row in FILMS], name="bare")
    assert [p.id for p in films.ask(QUESTION, k=2, sources="bare")] == ["d0", "d1"]


def test_a_comparison_gets_both_sides(films):
    trail = films.ask("Whose director was born first, Night Tide or Salt Road?", k=4)
    followed = {p.title: trail.passages[p.follows].title for p in trail if p.follows is not None}
    assert followed == {"Ida Marsh": "Salt Road", "Owen Pike": "Night Tide"}


def test_a_few_documents_are_enough(graph):
    graph.load_text(FILMS[:3])
    paraphrase = "In which town did the person who made Salt Road grow up?"
    assert titles(graph.ask(QUESTION))[:2] == titles(graph.ask(paraphrase)) == [*TEXTS][:2]
    assert graph.ask(paraphrase).unmatched == ("town", "person", "made", "grow")


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("Where was the director of Zorblax Quuxington born?", "“zorblax” or “quuxington”"),
        ("where was mozart born", "“mozart”"),
        ("Where was Bill Gates born?", "“bill” or “gates”"),
        ("How do I bake sourdough bread in a cold quarry kitchen?", "“bake”"),
        ("What is the best recipe for timber bread?", "“recipe”"),
        ("Who is it?", "no word to search for"),
    ],
)
def test_a_question_that_the_sources_do_not_bear_on_says_so(films, question, cause):
    trail = films.ask(question)
    assert (trail.passages, trail.chains, cause in trail.reason) == ((), (), True)


@pytest.mark.parametrize("question", ["", "  ", "x" * 2001, "caf\udce9", 7])
def test_what_is_no_question_is_refused(films, question):
    with pytest.raises(InputError, match="question"):
        films.ask(question)


def test_a_long_document_is_searched_by_passage_and_cited_by_page_or_section(graph, tmp_path):
    sections = {"Dunes": FILLER * 40, "Money": f"{FILLER * 20}\n\nIda Marsh paid the ransom."}
    pages = [[FILLER] * 30, [FILLER] * 30, ["Owen Pike hid the ledger in a barrel."]]
    files = {
        "report.md": "".join(f"## {title}\n\n{text}\n\n" for title, text in sections.items()),
        "annex.pdf": pdf(pages),
    }
    graph.load_text(write_folder(tmp_path / "in", files))
    paid, hidden = (graph.ask(q).passages[0] for q in ("Who paid the ransom?", "ledger barrel"))
    assert (paid.place, paid.text) == ("Money", "Ida Marsh paid the ransom.")
    assert hidden.sentences == ["Owen Pike hid the ledger in a barrel."]
    assert (hidden.title, hidden.place.endswith("3")) == ("annex.pdf", True)


def test_two_passages_that_share_a_name_are_joined_by_their_own_sentences(graph):
    texts = [
        "In May, the Brindle Fund paid Ida Marsh for a survey. " + FILLER,
        "Later that year, Ida Marsh bought a yacht from Karl Lund. " + FILLER,
    ]
    graph.load_text([{"title": f"Minutes {n}", "text": t} for n, t in enumerate(texts)] + FILMS[5:])
    trail = graph.ask("Who sold a yacht to the person that the Brindle Fund paid?", k=2)
    (chain,) = trail.chains
    assert chain.names == ["Brindle Fund", "Ida Marsh", "Karl Lund"]
    assert [hop.evidence[0].origin for hop in chain.hops] == ["Minutes 0", "Minutes 1"]


WIKI = {
    "Salt Road": "Salt Road is a film by the director [[Ida Marsh]].\n== Plot ==\n" + FILLER * 9,
    "Ida Marsh": f"Ida Marsh is a painter.\n== Work ==\n{FILLER * 9}\n== Youth ==\n"
    "She was born in [[Tartu]]. She kept bees.<ref>[[Gazette]], on hives</ref>\n"
    "== See also ==\n* [[Salt Road]]",
    "Tartu": "Tartu is a town on the river Ema.",
    "Gazette": "The Gazette is a paper.",
    **{f"Cargo {n}": "Timber left the harbour in May." for n in range(40)},
}


def test_a_wiki_is_followed_along_its_links_and_cited_by_section(graph, load_pages):
    load_pages(WIKI)
    trail = graph.ask(QUESTION, k=3)
    born = next(passage for passage in trail if passage.place == "Youth")
    assert (born.id, born.sentences, born.follows) == ("Ida Marsh", ["She was born in Tartu."], 0)
    assert born.url.endswith("/Ida_Marsh")
    assert trail.chain_to(born).names == ["Salt Road", "Ida Marsh"]
    assert graph.ask("hives").passages[0].place is None
    assert "See also" not in [passage.place for passage in graph.ask("Salt Road", k=20)]


def test_an_article_is_cited_truly_after_an_edit_and_without_stored_headings(
    graph, load_pages, run
):
    load_pages(WIKI)

    def cited():
        (passage,) = graph.ask("Who kept bees?", k=1)
        return passage.place, passage.sentences

    assert cited() == ("Youth", ["She kept bees."])
    run("MATCH (a:Article {name: 'Ida Marsh'}) SET a.text = $new + a.text", new=FILLER * 5)
    assert cited() == ("Youth", ["She kept bees."])
    run("MATCH (a:Article) REMOVE a._headings, a._references")
    graph.refresh()
    assert cited() == (None, ["She kept bees."])


def test_a_trail_leads_from_a_document_into_a_wiki(graph, load_pages):
    load_pages({title: text for title, text in WIKI.items() if title != "Salt Road"})
    graph.load_text(FILMS[:1], name="films", align=False)

    def link():
        trail = graph.ask(QUESTION, k=3)
        born = next((passage for passage in trail if passage.place == "Youth"), None)
        return born and born.chain is not None and trail.chain_to(born).hops[-1]

    graph.mark_different("films:Ida Marsh", "w:Tartu")
    assert (link().inferred, link().phrase) == (True, "may be")
    graph.mark_wrong("films:Ida Marsh", "w:Ida Marsh")
    assert not link()
    graph.unmark("films:Ida Marsh", "w:Ida Marsh")
    graph.mark_same("films:Ida Marsh", "w:Ida Marsh")
    assert (link().inferred, link().crossing) == (False, True)
    graph.mark_different("films:Ida Marsh", "w:Ida Marsh")
    assert not link()


def test_the_first_name_of_a_document_leads_into_a_wiki_too(graph, load_pages):
    load_pages(WIKI)
    graph.load_text(["The turbine audit was signed by Ida Marsh."], align=False)
    trail = graph.ask("Where was the signer of the turbine audit born?")
    assert ("Youth", "Ida Marsh") in [(passage.place, passage.via) for passage in trail]


def test_a_person_is_looked_up_under_a_fuller_name_until_a_user_objects(graph):
    texts = [
        "Salt Road is a film directed by Bob Smith.",
        "Robert Alan Smith (born 1950) is a vet.",
    ]
    graph.load_text([{"text": text} for text in texts] + FILMS[5:])
    assert graph.ask(QUESTION).way_to(graph.ask(QUESTION).passages[1]) == (
        "From 1: Salt Road – Bob Smith, perhaps Robert Alan Smith"
    )
    graph.correct(different=["Bob Smith", "Robert Alan Smith"])
    assert graph.ask(QUESTION).chains == ()


@pytest.mark.parametrize("kind", ["documents", "wiki"])
@pytest.mark.parametrize("verdict", ["wrong", "ignored"])
def test_no_trail_takes_a_wrong_hop_or_an_ignored_concept(graph, load_pages, kind, verdict):
    load_pages(WIKI) if kind == "wiki" else graph.load_text(FILMS)
    assert "Ida Marsh" in [passage.via for passage in graph.ask(QUESTION)]
    graph.mark_wrong("Salt Road", "Ida Marsh") if verdict == "wrong" else graph.ignore("Ida Marsh")
    trail = graph.ask(QUESTION)
    assert titles(trail)[0] == "Salt Road"
    assert not any({"Salt Road", "Ida Marsh"} <= {*chain.names} for chain in trail.chains)


def test_answers_follow_a_load_and_a_deletion(films, run):
    films.load_text([{"title": "Tartu", "text": "Tartu lies on the Ema."}], name="films", add=True)
    assert "Tartu" in titles(films.ask("What does the town where Ida Marsh was born lie on?"))
    run("MATCH (d:Document {title: 'Tartu'})-->(s) DETACH DELETE d, s")
    assert "Tartu" not in titles(films.ask("What does the town where Ida Marsh was born lie on?"))


def test_other_languages_and_sources_without_text(graph, load_pages):
    load_pages({"Leer": ""}, name="empty")
    assert graph.ask("Wer baute die Brücken?").reason
    texts = ["Die Brücke wurde von Anna Berg gebaut.", "Der Hafen ist alt.", "Es regnet im Mai."]
    graph.load_text(texts, language="de")
    assert graph.ask("Wer hat die Brücken gebaut?").passages[0].text == texts[0]


def test_a_source_in_another_language_takes_no_word_from_the_question(graph):
    graph.load_text(
        ["Die Brücke war alt.", "Ida Müller wurde in Bonn geboren."], language="de", name="de"
    )
    graph.load_text(["The war began in May.", "A dog barked."], name="en")
    assert graph.ask("When was the war?").passages[0].text == "The war began in May."
    assert graph.ask("Wo wurde Ida Müller geboren?").passages[0].source == "de"
    assert graph.ask("Wo wurde Angela Merkel geboren?").reason


@pytest.mark.parametrize(
    ("texts", "question"),
    [
        (["The pump failed on monday.", "A valve leaked."], "What failed?"),
        (["张伟出生在北京。", "今天下雨了。"], "张伟出生在哪里？"),
    ],
)
def test_documents_need_no_terms(graph, texts, question):
    graph.load_text([{"text": text} for text in texts])
    trail = graph.ask(question)
    assert ([passage.text for passage in trail], trail.unmatched) == (texts[:1], ())


def test_a_redirect_names_its_article(graph, load_pages):
    load_pages({**WIKI, "Dorpat": "#REDIRECT [[Tartu]]"})
    trail = graph.ask("Which river is Dorpat on?")
    assert (titles(trail)[0], trail.unmatched) == ("Tartu", ())


def test_a_message_is_found_by_its_people_and_date_and_quoted_by_its_body(graph, tmp_path):
    def message(sender, day, body):
        people = f"From: {sender} <{sender[:3]}@example.org>\nTo: Karl Lund <karl@example.org>"
        return f"{people}\nDate: {day} 2024 10:00 +0000\nSubject: Works\n\n{body}\n"

    files = {
        "a.eml": message("Ann Berg", "5 Mar", "The turbines are late."),
        "b.eml": message("Bob Holm", "9 Apr", "The turbines are fine."),
    }
    graph.load_text(write_folder(tmp_path / "mail", files))
    late, fine = graph.ask("What did Ann Berg write about turbines?")
    assert (late.text, fine.text) == ("The turbines are late.", "The turbines are fine.")
    assert late.place.startswith("From: Ann Berg")
    assert graph.ask("What did Karl Lund hear in April 2024?").passages[0].id == fine.id


def test_a_heading_is_seen_in_the_citation_or_as_a_passage(graph, tmp_path):
    text = "# Plan\nIt rains.\n## Hire Ida Marsh\n## Budget\nIt is large.\n## Ask Vera Stone\n"
    graph.load_text(write_folder(tmp_path / "in", {"plan.md": text}))
    assert graph.ask("Ida Marsh").passages[0].place == "Hire Ida Marsh › Budget"
    last = graph.ask("Vera Stone").passages[0]
    assert (last.text, last.place) == ("Ask Vera Stone", None)


def test_the_command_line_prints_marks_and_takes_a_file_of_questions(films, cli, tmp_path):
    printed = cli("ask", *QUESTION.split(), "-k", 2).stdout
    assert "2. Ida Marsh" in printed
    assert "From 1: Salt Road – Ida Marsh" in printed
    assert "»She was born in Tartu.«" in printed
    assert cli("ask", QUESTION, "--json").data == films.ask(QUESTION).to_dict()
    file = tmp_path / "questions.txt"
    file.write_text(f"{QUESTION}\r\n\r\nWho is Mozart?\r\n", encoding="utf-16")
    first, second = map(json.loads, cli("ask", "--questions", file).stdout.splitlines())
    assert (first["passages"][0]["id"], second["passages"]) == ("d0", [])
    rows = list(csv.DictReader(io.StringIO(cli("ask", "--questions", file, "--csv").stdout)))
    assert (rows[1]["follows"], rows[1]["marked"]) == ("1", "She was born in Tartu.")
    assert "do not bear" in rows[-1]["reason"]
    file.write_text(f"{QUESTION}\n{'x' * 2001}", encoding="utf-8")
    refused = cli("ask", "--questions", file, status=2)
    assert (refused.stdout, f"Question 2 of {file}" in refused.stderr) == ("", True)
    assert "--questions FILE" in cli("ask", status=2).output


def test_a_notebook_shows_users_text_as_text(graph):
    graph.load_text([{"title": "<b>Note</b>", "text": "Ida Marsh typed <script>x</script> here."}])
    html = graph.ask("What did Ida Marsh type?")._repr_html_()
    assert "<mark>Ida Marsh typed &lt;script&gt;" in html
    assert "<b>Note" not in html


def test_the_demo_s_questions_give_what_they_promise(graph):
    assert all(report.added for report in load_samples(graph))
    answers = "Lord Byron", "sister of Tobias Quill", "grows coffee", "Plasmodium causes"
    for (question,), answer in zip(example_questions()["ask"], answers, strict=True):
        assert any(answer in text for p in graph.ask(question) for text in p.sentences), question
