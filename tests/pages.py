"""What tests of pages do in a browser again and again."""

import csv
import io

PICTURE = "document.getElementById('picture')._cyreg.cy"
COFFEE = {
    "Coffee": "Coffee is served in a [[coffeehouse]]. It grows in [[Haiti]].",
    "Coffeehouse": "Crowds met in one before the [[French Revolution]].",
    "French Revolution": "It inspired a revolt in [[Haiti]].",
    "Haiti": "A country.",
    "Island": "It has no links.",
}
COFFEE_ASKED = "/?topic=Coffee&topic=French+Revolution"


def go(page, act):
    """Do what leads to another page, and wait for that."""
    with page.expect_navigation():
        act()


def press(page, name, role="button", within=None):
    go(page, (within or page).get_by_role(role, name=name).first.click)


def listed(page):
    return [title.split(" – ") for title in page.locator(".chain h3").all_inner_texts()]


def drawn(page, selector="*"):
    return sorted(page.evaluate(f"{PICTURE}.nodes('{selector}').map(node => node.data('label'))"))


def download(page, name, role="link", within=None):
    with page.expect_download() as started:
        (within or page).get_by_role(role, name=name, exact=True).click()
    return started.value.path()


def downloaded_rows(page, name="CSV"):
    text = download(page, name).read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def open_report(page, file):
    """A browser shows a downloaded file only by its ending."""
    page.goto(file.rename(file.with_suffix(".html")).as_uri())


def posted(client, address, **form):
    """Send a form, wait for any job that it starts, and get the page that follows."""
    response = client.post(address, data=form)
    for job in client.application.extensions["clew"].jobs.unfinished():
        job.ended.wait()
    if response.location:
        response = client.get(response.location, follow_redirects=True)
    return response.text
