"""Strength, patterns and missing links on the pages, in Chromium."""

from playwright.sync_api import expect

from tests.networks import pharmacy


def test_a_pattern_leads_to_its_chains_and_a_weak_answer_says_so(graph, page, audit):
    graph.load_network(**pharmacy(), name="pharmacy")
    page.goto("/?topic=drug+0.0&topic=disease+0.1")
    expect(page.locator("#strength")).to_contain_text("strong: stronger than")
    audit()
    page.get_by_role("link", name="Drug-treats-Disease-resembles-Disease", exact=True).click()
    expect(page.locator(".chain h3")).to_have_text(["drug 0.0 – disease 0.0 – disease 0.1"])
    page.get_by_role("link", name="Show all patterns").click()
    expect(page.locator(".chain")).to_have_count(5)
    page.goto("/?topic=drug+0.0&topic=disease+3.1")
    expect(page.locator("#strength")).to_contain_text("weak: chance would do as well")
    page.goto("/?topic=drug+0.0&topic=disease+3.1&max_hops=1")
    expect(page.get_by_role("heading", name="No chain")).to_be_visible()


def test_discover_shows_chains_and_how_many_it_leaves_out(graph, page, audit):
    graph.load_network(**pharmacy(), name="pharmacy")
    page.goto("/links?topic=drug+0.0&type=Disease&k=2")
    expect(page.locator("#omitted")).to_contain_text("the best 2 of 15 candidates")
    first = page.locator(".link").first
    expect(first.locator("summary").first).to_have_text("through target 0 – gene 0.1")
    expect(first).to_contain_text("drug 0.0 binds target 0")
    audit()
    first.get_by_role("link", name="more chains").click()
    expect(page.locator(".chain")).to_have_count(5)
