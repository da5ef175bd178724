"""The page for a question in plain words."""

from playwright.sync_api import expect

from tests.questions.test_ask import FILMS, QUESTION


def test_a_question_gets_passages_with_marks_chains_and_context(graph, page, audit):
    graph.load_text([*FILMS, {"title": "<i>Tag</i>", "text": "Salt Road has a <b>bold</b> end."}])
    page.goto("/")
    page.get_by_role("link", name="Ask", exact=True).click()
    page.get_by_label("Question").fill(QUESTION)
    page.keyboard.press("Enter")
    person = page.locator(".passage", has_text="She keeps bees.")
    expect(person.locator(".text mark")).to_have_text("She was born in Tartu.")
    expect(page.get_by_label("Question")).to_have_value(QUESTION)
    expect(page.locator(".passage", has_text="<i>Tag</i>")).to_contain_text("<b>bold</b>")
    person.get_by_text("From 1: Salt Road – Ida Marsh").click()
    expect(person.locator(".claim")).to_contain_text("was directed by")
    audit()
    person.get_by_role("link", name="in context").first.click()
    expect(page.locator("#evidence")).to_have_text("Ida Marsh is a painter.")
    page.goto("/ask?question=Who+is+Mozart")
    expect(page.locator(".empty")).to_contain_text("do not bear on this question")


def test_the_api_gives_the_same_answer_within_its_limits(graph, client):
    graph.load_text(FILMS)
    answer = client.get("/api/ask", query_string={"question": QUESTION, "k": 2})
    assert answer.json == graph.ask(QUESTION, k=2).to_dict()
    for values in ({}, {"question": QUESTION, "k": 51}, {"question": "x" * 2001}):
        assert client.get("/api/ask", query_string=values).status_code == 400
