"""Every example of the manual runs, and prints what its page shows."""

import os
import shutil
from pathlib import Path

import pytest

import clew
from clew.api.database import stop_database
from clew.api.demo import load_samples
from clew.attachments import AttachmentFile
from tests.conftest import empty_database
from tests.docs.examples import PAGES, ROOT, Page, matches, recorded, run_examples
from tests.docs.terminal import Terminal

ON_THE_DEMO, PRIVATE = "on the demo", "on a private server"
RUN_PAGES = [
    name
    for name, page in PAGES.items()
    if any(fence.is_run for fence in page.fences) and not page.setting.startswith("not run: ")
]


class Demo:
    """The demo's sources, loaded again only after a page has changed them."""

    def __init__(self, home, driver):
        self.home, self._driver, self._loaded = home, driver, None

    def restore(self):
        if self._state() != self._loaded:
            empty_database(self._driver)
            shutil.rmtree(self.home)
            with clew.open(self.home, driver=self._driver) as graph:
                list(load_samples(graph))
            self._loaded = self._state()

    def _state(self):
        with self._driver.session() as session:
            session.run("RETURN 1").consume()
            return session.last_bookmarks().raw_values, AttachmentFile(self.home).content()


@pytest.fixture(scope="module")
def demo(shared_driver, tmp_path_factory):
    return Demo(tmp_path_factory.mktemp("demo"), shared_driver)


@pytest.fixture
def differences(shared_driver, address, demo, tmp_path, monkeypatch):
    """Run a page, and get each output that is not as shown."""

    def run(page):
        assert page.setting in ("", ON_THE_DEMO, PRIVATE)
        if page.setting == ON_THE_DEMO:
            demo.restore()
            home, folder = demo.home, demo.home / "samples"
            shutil.rmtree(folder)
        else:
            empty_database(shared_driver)
            home, folder = tmp_path / "home", tmp_path / "examples"
        shutil.copytree(ROOT / "clew" / "samples", folder, ignore=lambda *_: ["questions.json"])
        if page.setting != PRIVATE:
            monkeypatch.setenv("NEO4J_URI", address.uri)
            monkeypatch.setenv("NEO4J_PASSWORD", address.password)
        with Terminal(shared_driver, address, home, folder) as terminal:
            return run_examples(page, terminal)

    yield run
    for password in tmp_path.glob("**/neo4j/password"):
        stop_database(password.parents[1])


@pytest.mark.parametrize("name", sorted(RUN_PAGES, key=lambda name: PAGES[name].setting))
def test_page(name, differences):
    page = PAGES[name]
    differing = differences(page)
    if differing and os.environ.get("CLEW_RECORD_DOCS"):
        assert page.path.read_text("utf-8") == page.text, "The page was edited meanwhile."
        outputs = [(fence, recorded(fence.text, output)) for fence, output in differing]
        page.path.write_text(page.with_outputs(outputs), "utf-8")
    else:
        assert not differing, "\n".join(
            f"{page.path.name}:{fence.lines.start} shows\n{fence.text}but the output is\n{output}"
            for fence, output in differing
        )


@pytest.mark.parametrize(
    ("expected", "is_match"),
    [
        ("a  b\n\nc\nd", True),
        ("…\nd", True),
        ("a …\n…\nc\nd\n…", True),
        ("a b\nc", False),
        ("a b\nd\nc", False),
        ("a…d", False),
        ("", False),
    ],
)
def test_what_counts_as_the_same_output(expected, is_match):
    assert matches(expected, "a b\n  c\nd\n") == is_match


def test_recording_keeps_a_short_output_short():
    output = "Tea and more\nCoffee 2 hops\nMilk\n"
    assert recorded("Tea …\nCoffee 1 hop\n…", output) == "Tea …\nCoffee 2 hops\n…"
    assert recorded("Tea …\nCoffee 1 hop", output) == output


TRIAL = """
```csv title="in/edges.csv"
source,target
Ann,Bo
```
```sh
export NAME=Ann; cd in
clew load network edges.csv --name pair > report.txt
echo "RETURN '$NAME' AS name" | clew cypher - --csv | tail -1
```
```text
Bo
```
<!-- fails -->
```sh
clew chains $NAME Nobody
```
```text
Error: No concept is named 'Nobody'…
```
```python
print(open("report.txt").read()[:5])
```
```text
pair:
```
```cypher
MATCH (v:Vertex) RETURN count(v) AS vertices
```
```text
vertices
2
```
"""


def test_a_wrong_output_is_found_and_can_be_recorded(differences):
    page = Page(Path("trial.md"), TRIAL)
    assert page.with_outputs(differences(page)) == TRIAL.replace("text\nBo", "text\nAnn")


@pytest.mark.parametrize(
    "text",
    [
        "```sh\nclew find --no-such-flag | cat\ntrue\n```",
        "```sh\npip install no-such-package\n```",
        "```python\ngraph.sources()\n```",
        "```cypher\nMATCH (n) RETURN n\n```",
        "<!-- fails -->\n```sh\nclew --version\n```",
    ],
)
def test_an_example_that_goes_wrong_fails(differences, text):
    with pytest.raises(AssertionError, match=r"trial\.md:\d"):
        differences(Page(Path("trial.md"), text))
