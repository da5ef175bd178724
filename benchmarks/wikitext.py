"""The wikitext reader against wikiextractor and mwparserfromhell, and whole dumps against bzcat.

Needs `pip install wikiextractor mwparserfromhell`.
"""

import bz2
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import mwparserfromhell
from wikiextractor.extract import Extractor

from benchmarks.common import data_file, print_table
from clew.errors import InputError
from clew.loaders.wiki.content import read_pages
from clew.loaders.wiki.loader import WikiLoader
from clew.loaders.wiki.namespaces import ARTICLE
from clew.loaders.wiki.site import Titles
from clew.loaders.wiki.wikitext import parse
from clew.reading import Reading

BANDS = "wikipedia/bands-and-comics-multistream.xml.bz2"
SCHOOLS = "wikipedia/schools-multistream.xml.bz2"
SIGNPOSTS = re.compile(r"main( article)?|see ?also|further( information)?|details", re.IGNORECASE)


def main():
    read = list(read_pages(data_file(BANDS)))
    site = read[0].site
    pages = [page for page in read if page.namespace == ARTICLE and page.redirect is None]
    compare_parsers(site, pages)
    time_dumps()


def compare_parsers(site, pages):
    titles = Titles(site)
    seconds, counts, reasons = Counter(), Counter(), Counter()

    def timed(name, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        seconds[name] += time.process_time() - start
        return result

    # The parsers take turns, so that all meet the same changes in the machine's speed.
    for start in range(0, len(pages), 50):
        batch = pages[start : start + 50]
        parsed = [timed("clew", parse, page.text, page.title, titles) for page in batch]
        for page in batch:
            timed("wikiextractor", run_wikiextractor, page)
        for page, result in zip(batch, parsed, strict=True):
            code, links = timed("mwparserfromhell", run_mwparserfromhell, page)
            ours = {link.target for link in result.links}
            theirs = {target_of(link.title) for link in links} - {""}
            counts.update(both=len(ours & theirs), either=len(ours | theirs))
            reasons.update(explain(ours, theirs, code))

    megabytes = sum(len(page.text.encode()) for page in pages) / 1e6
    print_table(
        [f"Text and links of {megabytes:.0f} MB, one core", "MB/s", "clew is faster by"],
        [
            [name, f"{megabytes / spent:.1f}", f"{spent / seconds['clew']:.1f}"]
            for name, spent in seconds.items()
        ],
    )
    rows = [("Found by both", counts["both"]), *reasons.most_common()]
    print_table(
        ["Links (article, target) against mwparserfromhell", "Number", "Share"],
        [[name, f"{number:,}", f"{number / counts['either']:.3%}"] for name, number in rows],
    )


def run_wikiextractor(page):
    return Extractor(page.id, page.id, "", page.title, []).clean_text(page.text)


def run_mwparserfromhell(page):
    code = mwparserfromhell.parse(page.text)
    code.strip_code()
    return code, code.filter_wikilinks()


def target_of(title):
    """An English title's normal form, worked out apart from clew's; "" if it is no article's."""
    title = mwparserfromhell.parse(title).strip_code() if re.search("[&<]", str(title)) else title
    name = unquote(str(title)).partition("#")[0]
    name = " ".join(name.replace("_", " ").replace("\u200e", "").split())
    name = name.lstrip(": ")
    other = "category|draft|file|help|image|media|portal|special|talk|template|user|wikipedia"
    if re.match(rf"({other})( talk)? ?:", name, re.IGNORECASE):
        return ""
    return name[:1].upper() + name[1:]


def explain(ours, theirs, code):
    """A reason for each link that only one side has."""
    if ours == theirs:
        return
    templates = code.filter_templates()

    def targets_in(nodes):
        written = re.findall(r"\[\[([^\[\]|]+)", "".join(map(str, nodes)))
        return set(map(target_of, written))

    signposted = {
        target_of(re.sub(r"\{\{!\}\}.*", "", str(argument.value)))
        for template in templates
        if SIGNPOSTS.fullmatch(template.name.strip())
        for argument in template.params
    }
    galleries = targets_in(tag for tag in code.filter_tags() if tag.tag.lower() == "gallery")
    for target in ours - theirs:
        if target in signposted:
            yield "Only clew: made by {{Main}}, {{See also}} or {{Further}}"
        elif target in galleries:
            yield "Only clew: in a gallery's caption, which mwparserfromhell does not read"
        else:
            yield "Only clew: other, such as unbalanced quote marks or brackets"
    for target in theirs - ours:
        if re.match(r"[A-Z][a-z]{1,2}:\S", target):
            yield "Only mwparserfromhell: the same article in another language"
        else:
            yield "Only mwparserfromhell: other"


def time_dumps():
    rows = []
    variants = sorted(data_file("wikipedia/variants").iterdir())
    for path in [data_file(SCHOOLS), data_file(BANDS), *variants]:
        start = time.perf_counter()
        result = summary(path)
        spent = time.perf_counter() - start
        rows.append([path.name, result, f"{spent:.2f}", unpacking_time(path)])
    print_table(["Dump to records, all cores", "Result", "Seconds", "bzcat, seconds"], rows)


def summary(path):
    counts = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            for record in WikiLoader([path]).read(Reading(Path(scratch))):
                counts.update([record.labels[0], *(edge.type for edge in record.edges)])
        except InputError as error:
            return str(error).replace(str(path), path.name)
    return "{Article:,} articles, {LINKS_TO:,} links, {Category:,} categories".format_map(counts)


def unpacking_time(path):
    if path.suffix != ".bz2":
        return ""
    start = time.perf_counter()
    if shutil.which("bzcat"):
        subprocess.run(["bzcat", path], stdout=subprocess.DEVNULL, check=True)
    else:
        bz2.decompress(path.read_bytes())
    return f"{time.perf_counter() - start:.2f}"


if __name__ == "__main__":
    main()
