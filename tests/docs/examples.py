"""The examples of a page of the manual: how they are written, and how they are checked.

A page is run from top to bottom, in a folder that holds copies of the bundled samples. The README
tells a reader how to get there, so a page needs only one of these lines:

    The examples run [on the demo](../README.md#following-the-examples).
    The examples start from [an empty home](../README.md#following-the-examples).

A comment in a page's first lines says where it starts. Without one, the database is empty.

    <!-- examples: on the demo -->           with the demo's four sources
    <!-- examples: on a private server -->   without NEO4J_URI, for `clew db`; each start is slow
    <!-- examples: not run: REASON -->       for a page of measurements

Fences:

    sh                  runs in bash. Variables and the working folder last for the page
    python              runs with the variables of the page's earlier blocks, and no others
    cypher              runs as in Cypher Shell, so it may write. If it has columns, it needs rows
    text                right after one of those: its output, notices included. White space is
                        folded. `…` alone stands for any lines, and within a line for any text
    csv title="a.csv"   is written to that file, whatever its language

A comment on the line before a fence:

    <!-- fails -->              it must end with an error
    <!-- not run: REASON -->    for what no test can do. Its commands and flags are still checked

`terminal.py` says what stands in for `pip`, for port 8000 and for a reader's own Neo4j.
`pytest -n0 tests/docs -k PAGE` runs a page. With CLEW_RECORD_DOCS=1, it rewrites the `text` fences
that do not match, so an empty one is filled. What was left out stays out if that can be done.
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from textwrap import indent

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
RUN_LANGUAGES = ("sh", "python", "cypher")


@dataclass
class Fence:
    language: str
    text: str
    lines: range
    """Of its text in the page, from 0."""
    file: str | None
    comment: str
    output: "Fence | None" = None

    @property
    def is_run(self):
        is_code = self.language in RUN_LANGUAGES and not self.file
        return is_code and not self.comment.startswith("not run: ")


@dataclass
class Page:
    path: Path
    text: str

    @cached_property
    def setting(self):
        found = re.search(r"<!-- examples: (.+?) -->", "\n".join(self.text.splitlines()[:10]))
        return found[1] if found else ""

    @cached_property
    def fences(self):
        """Without those that are another's output."""
        fences, before = [], None
        for token in MarkdownIt().parse(self.text):
            if token.type == "fence":
                fence = _fence(token, before)
                follows_code = before and before.type == "fence" and _can_have_output(fences[-1])
                if follows_code and fence.language == "text" and not fence.file:
                    fences[-1].output = fence
                else:
                    fences.append(fence)
            before = token
        return fences

    def with_outputs(self, outputs):
        """The page's text, with a new text for each of some fences."""
        lines = self.text.splitlines(keepends=True)
        for fence, text in reversed(outputs):
            margin = re.match(" *", lines[fence.lines.start - 1])[0]
            trimmed = "".join(f"{line.rstrip()}\n" for line in text.strip("\n").splitlines())
            lines[fence.lines.start : fence.lines.stop] = [indent(trimmed, margin)]
        return "".join(lines)


def _can_have_output(fence):
    return fence.language in RUN_LANGUAGES and not fence.file and not fence.output


def _fence(token, before):
    comment = before and before.type == "html_block" and re.match(r"<!-- (.+) -->", before.content)
    file = re.search(r'title="(.+?)"', token.info)
    return Fence(
        language=token.info.partition(" ")[0],
        text=token.content,
        lines=range(token.map[0] + 1, token.map[1] - 1),
        file=file[1] if file else None,
        comment=comment[1] if comment else "",
    )


def matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
        for line in _folded(expected)
    )
    return bool(re.fullmatch(pattern, "".join(f"{line}\n" for line in _folded(output))))


def recorded(expected, output):
    """`expected` with each outdated line replaced by the likeliest, or else all of the output."""
    real = output.splitlines()

    def renewed(line):
        if line.strip() in ("", "…") or any(matches(line, each) for each in real):
            return line
        return next(iter(get_close_matches(line, real, cutoff=0.4)), line)

    text = "\n".join(map(renewed, expected.splitlines()))
    return text if matches(text, output) else output


def _folded(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def run_examples(page, terminal):
    """Each `text` fence that does not match, with the real output."""
    differing = []
    for fence in page.fences:
        if fence.file:
            Path(fence.file).parent.mkdir(parents=True, exist_ok=True)
            Path(fence.file).write_text(fence.text, "utf-8")
        elif fence.is_run:
            has_failed, output = terminal.run(fence.language, fence.text)
            where = f"{page.path.name}:{fence.lines.start}"
            assert has_failed == (fence.comment == "fails"), f"{where}\n{fence.text}\n{output}"
            if fence.output and not matches(fence.output.text, output):
                differing.append((fence.output, output))
    return differing


PAGES = {
    path.stem: Page(path, path.read_text("utf-8"))
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
