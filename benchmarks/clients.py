"""Many HTTP clients ask for chains while their source is updated again and again.

A hop counts as a stored fact if its link is in a version of the wiki that was in the store at some
moment of the request, and so is each sentence that it quotes, in which one end names the other.
"""

import argparse
import http.client
import json
import math
import os
import random
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

import clew
from benchmarks.common import median_and_p95, print_table
from benchmarks.stores import temporary_home
from benchmarks.wiki_generator import HEADER, Wiki

REWRITTEN, MISSING = 0.1, 0.02
"""The shares of articles that each update rewrites, and that each version lacks."""
TOPIC_SHARE = 0.5
"""Topics come from this share of the articles, which no version lacks."""
SENTENCE = re.compile(r"The \[\[(.+?)\]\] (.+?\.)")


@dataclass
class Version:
    links: set[tuple[str, str]]
    sentences: dict[tuple[str, str], list[str]]
    """Those in which one article names another, which this version may lack."""
    arrives: float = 0.0
    leaves: float = math.inf


class Reply(NamedTuple):
    asked: float
    answered: float
    status: int
    body: dict


def write_versions(path, articles):
    """Write one version of the wiki after the other."""
    wiki, rng = Wiki(articles, seed=0), random.Random(0)
    pages = dict(enumerate(wiki.pages(0, articles)))
    while True:
        missing = rng.sample(range(int(TOPIC_SHARE * articles), articles), int(MISSING * articles))
        present = {wiki.titles[n]: pages[n] for n in sorted(pages.keys() - set(missing))}
        path.write_text(f"{HEADER}{''.join(present.values())}</mediawiki>", "utf-8")
        sentences = {}
        for name, page in present.items():
            for target, rest in SENTENCE.findall(page):
                sentences.setdefault((name, target), []).append(f"The {target} {rest}")
        yield Version({link for link in sentences if link[1] in present}, sentences)
        for n in rng.sample(range(articles), int(REWRITTEN * articles)):
            [pages[n]] = wiki.pages(n, n + 1)


@contextmanager
def served(home):
    """Run `clew serve` on a free port of loopback, and get the port."""
    command = [sys.executable, "-m", "clew", "serve", "--port", "0", "--home", home]
    own = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "CLEW_TOKEN"))}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=own) as process:
        try:
            yield int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


def ask_until(done, port, titles, seed):
    """The replies to one random question after the other."""
    rng, replies = random.Random(seed), []
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        while not done.is_set():
            question = {"topic": rng.sample(titles, 2), "directed": rng.choice([0, 1])}
            asked = time.monotonic()
            connection.request("GET", f"/api/chains?{urlencode(question, doseq=True)}")
            response = connection.getresponse()
            body = json.load(response)
            replies.append(Reply(asked, time.monotonic(), response.status, body))
    return replies


def is_stored(hop, reply, versions):
    link = (hop["to"], hop["from"]) if hop["reversed"] else (hop["from"], hop["to"])
    current = [v for v in versions if v.arrives <= reply.answered and reply.asked <= v.leaves]
    ways = (link, link[::-1])
    sentences = [s for v in current for way in ways for s in v.sentences.get(way, ())]
    # An article's text can be a version ahead of its links. The link is then its own evidence.
    sentences += [" links to ".join(way) for way in ways]
    is_quoted = all(any(s in evidence["text"] for s in sentences) for evidence in hop["evidence"])
    return any(link in v.links for v in current) and bool(hop["evidence"]) and is_quoted


def run(home, articles, clients, seconds):
    dump = home.with_name("changing.xml")
    upcoming = write_versions(dump, articles)
    versions, done = [next(upcoming)], threading.Event()
    titles = Wiki(articles, seed=0).titles[: int(TOPIC_SHARE * articles)].tolist()
    with clew.open(home, private=True) as graph:
        graph.load_wiki(dump)
        with served(home) as port, ThreadPoolExecutor(clients) as pool:
            asking = [pool.submit(ask_until, done, port, titles, n) for n in range(clients)]
            end = time.monotonic() + seconds
            try:
                while time.monotonic() < end:
                    versions.append(next(upcoming))
                    versions[-1].arrives = time.monotonic()
                    graph.load_wiki(dump)
                    versions[-2].leaves = time.monotonic()
            finally:
                done.set()
            return [reply for client in asking for reply in client.result()], versions


def main(articles, clients, seconds):
    with temporary_home() as home:
        replies, versions = run(home, articles, clients, seconds)
    errors = [reply.body for reply in replies if reply.status != 200]
    answers = [reply for reply in replies if reply.status == 200]
    hops = [(hop, a) for a in answers for chain in a.body["chains"] for hop in chain["hops"]]
    false = [hop for hop, answer in hops if not is_stored(hop, answer, versions)]
    median, p95 = median_and_p95([reply.answered - reply.asked for reply in replies])
    figures = {
        "Clients": clients,
        "Updates": len(versions) - 1,
        "Answers": len(answers),
        "Stale": sum(answer.body["stale"] for answer in answers),
        "Without a chain": sum(not answer.body["chains"] for answer in answers),
        "Errors": len(errors),
        "Hops": len(hops),
        "Hops that are no stored fact": len(false),
        "Median, ms": median,
        "95th percentile, ms": p95,
    }
    print_table(list(figures), [figures.values()])
    if errors or false:
        raise SystemExit("\n".join(map(json.dumps, errors[:5] + false[:5])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=2_000)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    main(**vars(parser.parse_args()))
