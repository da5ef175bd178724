"""The picture of chains: on the page, as a PNG and in a report."""

import base64

import pytest
from playwright.sync_api import expect

from tests.pages import COFFEE, PICTURE, download, drawn, listed, open_report, press
from tests.pages import COFFEE_ASKED as ASKED

ARROWS = f"""{PICTURE}.edges().flatMap(edge => {{
    const ends = [edge.source(), edge.target()].map(node => node.data('label'));
    const has = end => edge.style(`${{end}}-arrow-shape`) !== 'none';
    return [has('target') && ends, has('source') && ends.toReversed()].filter(Boolean);
}})"""
COLOURS_OF_THE_RIM = """async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), letter => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const [{ width, height }, rim] = [image, 20];
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    const strips = [[0, 0, width, rim], [0, height - rim, width, rim]];
    strips.push([0, 0, rim, height], [width - rim, 0, rim, height]);
    const pixels = strip => [...new Uint32Array(context.getImageData(...strip).data.buffer)];
    return new Set(strips.flatMap(pixels)).size;
}"""


def pick(page, label):
    page.locator("#pick").select_option(label=label)
    return page.locator("#inspector")


def test_the_list_and_the_picture_agree(load_pages, page):
    load_pages(COFFEE)
    page.goto(ASKED)
    hop = page.locator(".hop", has_text="Haiti is linked from French Revolution")
    expect(hop.locator("mark")).to_have_text("Haiti")
    expect(hop.locator("blockquote a")).to_have_attribute(
        "href", "https://wiki.example/wiki/French_Revolution"
    )
    assert sorted(page.evaluate(ARROWS)) == [
        ["Coffee", "Coffeehouse"],
        ["Coffee", "Haiti"],
        ["Coffeehouse", "French Revolution"],
        ["French Revolution", "Haiti"],
    ]
    places = dict(page.evaluate(f"{PICTURE}.nodes().map(n => [n.id(), n.renderedPosition()])"))
    assert places["w:Coffee"]["x"] < places["w:Haiti"]["x"] < places["w:French Revolution"]["x"]

    hop.hover()
    assert drawn(page, ".lit") == ["Coffee", "French Revolution", "Haiti"]
    page.locator("#picture").click(position=places["w:Coffeehouse"])
    expect(page.locator(".chain.lit h3")).to_have_text("Coffee – Coffeehouse – French Revolution")
    png = download(page, "PNG", "button").read_bytes()
    assert png.startswith(b"\x89PNG")
    assert page.evaluate(COLOURS_OF_THE_RIM, base64.b64encode(png).decode()) == 1


def test_expanding_is_in_the_address_and_obeys_the_options(load_pages, page, audit):
    load_pages(COFFEE | {"Haiti": "An [[island]] with [[rum]].", "Rum": "A drink."})
    page.goto(f"{ASKED}&k=1&avoid=Rum")
    [[_, best, _]] = listed(page)
    before = drawn(page)
    assert drawn(page, ".around") == sorted({"Haiti", "Coffeehouse"} - {best})
    expect(pick(page, "Coffee – Haiti")).to_contain_text("It grows in Haiti.")
    press(page, "Expand", "link", pick(page, "Haiti"))
    page.reload()
    assert drawn(page) == sorted([*before, "Island"])
    page.locator(".options summary").click()
    audit()
    page.go_back()
    expect(page.locator("#picture canvas").first).to_be_visible()
    assert (len(listed(page)), drawn(page)) == (1, before)
    page.go_forward()
    press(page, "Collapse Haiti", "link")
    assert drawn(page) == before

    press(page, "Require", "link", pick(page, "Haiti"))
    assert listed(page) == [["Coffee", "Haiti", "French Revolution"]]
    press(page, "Avoid", "link", pick(page, "Haiti"))
    assert listed(page) == [["Coffee", "Coffeehouse", "French Revolution"]]


def test_a_report_has_the_pages_picture_of_a_tree(load_pages, page):
    ends = ["Ash", "Birch", "Cedar", "Elm"]
    pages = dict.fromkeys(ends, "In the [[forest]].") | {"Forest": "It has an [[ash]]."}
    load_pages(pages)
    page.goto("/?k=1&" + "&".join(f"topic={name}" for name in ends))
    assert (drawn(page, ".topic"), len(drawn(page)), len(page.evaluate(ARROWS))) == (ends, 5, 5)
    open_report(page, download(page, "Report", within=page.locator(".answer")))
    assert sorted(page.locator("svg .topic text").all_text_contents()) == ends
    expect(page.locator("svg g")).to_have_count(5)
    assert sum(page.locator(f"[marker-{end}]").count() for end in ("start", "end")) == 5


@pytest.mark.parametrize("width", [340, 1280])
def test_many_chains_can_be_read_zoomed_and_moved(load_pages, open_page, width):
    def state():
        return page.evaluate(f"[{PICTURE}.zoom(), {PICTURE}.pan().x]")

    ways = [[f"Stop number {step} of way {way}" for step in range(3)] for way in range(20)]
    pages = {"Start": " ".join(f"[[{way[0]}]]" for way in ways), "End": "The end."}
    load_pages(
        pages | {a: f"[[{b}]]" for w in ways for a, b in zip(w, [*w[1:], "End"], strict=True)}
    )
    page = open_page(viewport={"width": width, "height": 700})
    page.goto("/?topic=Start&topic=End&k=20")
    assert len(drawn(page)) == 62
    zoom, _ = state()
    assert zoom * page.evaluate(f"{PICTURE}.nodes().numericStyle('font-size')") > 11

    page.get_by_role("button", name="Zoom in").click()
    closer, left = state()
    assert closer > zoom
    page.locator("#picture").hover(position={"x": 100, "y": 100})
    page.mouse.down()
    corner = page.locator("#picture").bounding_box()
    page.mouse.move(corner["x"] + 180, corner["y"] + 100, steps=4)
    page.mouse.up()
    assert state() == [closer, pytest.approx(left + 80, abs=25)]
    expect(page.get_by_text("Drag to see the rest.")).to_be_visible()
    page.get_by_role("button", name="Fit the whole picture").click()
    expect(page.get_by_text("Drag to see the rest.")).to_be_hidden()
