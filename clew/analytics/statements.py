"""A sentence's own words for the relation of two things that it mentions.

The patterns are those of ReVerb (Fader, Soderland and Etzioni 2011), over the tags of
`TaggedSentence`. They give nothing unless the first is the subject and the second the whole object.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from clew.analytics.text.words import split_tokens

_NAME = r'd?"?[PAUIp9&]+"?(?:\([^()]*\))?'
_ASIDE = r'"?(?:\([^()]*\))?(?:,[^,]{1,25},)?'
_BEFORE_SUBJECT = re.compile(r'(?:^|[;:,k(]|^[^VDb]*c)d?[xJNPAI]{0,6}"?$')
_NOT_STATED = re.compile("[?zn]")
_PREDICATE = re.compile(
    rf'{_ASIDE}(?:[^;:z?wk"]*?,?c(?=y*[bVD]))??'
    rf"(?P<words>[yn]*[bVD](?:[ynbVDGNJUPAIdgrot9x\-]|(?<=D)c(?=[DG])){{0,11}}?)"
    rf'(?P<list>(?:{_NAME},)*(?:{_NAME}c|(?<=,)c)?)"?'
)
_APPOSITION = re.compile(r'"?(?:\([^()]*\))?[,(](?P<words>d?[xJN]{0,3}N[or]d?|y*D[rt]d?)"?')
_BEFORE_SOURCE = re.compile(r"(?i)according to (?:\w+ ){0,3}$")
_TWO_CLAUSES = re.compile("[VD].*[NPA]y*[bV]|[VD]d?[PA]+y*D")
_AFTER_OBJECT = re.compile(r"""'|[NPAJUIdg&\-]|"?y*[bVDG]""")
_BEFORE_INFINITIVE = re.compile("ty*[VbN]")
_DIRECTIVE = re.compile(
    r"\b(?:asked|told|instructed|urged|ordered|directed|hired|sent|invited|encouraged|called|met"
    r"|to|with|in|at|from|by)$"
)
"""After these, "to" and a verb leave the object whole. After "believed", they do not."""
_LONGEST, _FARTHEST = 10, 60
"""In words."""

_MUTUAL = re.compile(
    r"(?:\w+ ){0,3}(?:met|meet|meets|married|marry|marries|borders"
    r"|(?:met|meet|spoke|spoken|speak|talked|worked|merged|collaborated) with|married to)"
)
_PASSIVE = re.compile(r"(?:was|were) ((?:\w+ly |never |later |also )?)(\w+) by")
_ACTIVE = re.compile(r"((?:\w+ly |never |later |also )?)(\w+)")
_PARTICIPLES = {
    "wrote": "written",
    "saw": "seen",
    "took": "taken",
    "knew": "known",
    "gave": "given",
}
_PARTICIPLES |= {
    verb: verb
    for verb in ["paid", "bought", "sold", "built", "led", "sent", "told", "taught", "made"]
}
_PASTS = {participle: past for past, participle in _PARTICIPLES.items()}


def words_between(text: str, tags: str, first: range, second: range) -> str | None:
    """What reads as `first WORDS second`. Both are spans of characters, in their order."""
    tokens = split_tokens(text)
    if len(tokens) < len(tags):
        return None
    ends = list(accumulate(map(len, tokens)))
    (start, after), (before, end) = (
        (bisect_right(ends, span.start), bisect_left(ends, span.stop) + 1)
        for span in (first, second)
    )
    if after >= before or _AFTER_OBJECT.match(tags, end) or before - after > _FARTHEST:
        return None
    if tags[:start].rstrip("d").endswith("o") or _NOT_STATED.search(tags, 0, start):
        return None
    is_subject = _BEFORE_SUBJECT.search(tags[:start][-40:])
    predicate = _PREDICATE.fullmatch(tags, after, before) if is_subject else None
    found = predicate or _APPOSITION.fullmatch(tags, after, before)
    # "According to Ann, an aide of Bo left"
    if not predicate and _BEFORE_SOURCE.search(text, 0, first.start):
        return None
    if not found or _TWO_CLAUSES.search(found["words"]):
        return None
    # "became a close and trusted friend of"
    if predicate and re.search("d.c$", tags[after : found.start("words")]):
        return None
    if predicate and "n" in tags[after : found.start("words")]:
        return None
    words = "".join(tokens[slice(*found.span("words"))]).split()
    if found["words"].endswith("d") and words[-1].lower() == "the":
        words.pop()
    # "In Lorn, agents of Acme" is no apposition.
    if not predicate and "N" in found["words"] and _is_plural(words):
        return None
    if predicate and predicate["list"] and found["words"][-1] not in "VDrto":
        return None
    if _BEFORE_INFINITIVE.match(tags, end) and not _DIRECTIVE.search(" ".join(words)):
        return None
    # "was written by Ann and directed by Bo"
    if not predicate or (words[-1] == "by" and re.fullmatch("y*Dr", found["words"])):
        words.insert(0, "was" if "D" in found["words"] and "as" not in words else "is")
    return " ".join(words) if 0 < len(words) <= _LONGEST else None


def _is_plural(words: list[str]) -> bool:
    return any(word.endswith("s") and not word.endswith(("ss", "us")) for word in words[-2:-1])


def inverse(words: str) -> str | None:
    """The same from the other end, where that takes no guess: "paid" and "was paid by"."""
    if _MUTUAL.fullmatch(words) and " to meet" not in words:
        return words
    if passive := _PASSIVE.fullmatch(words):
        adverb, verb = passive.groups()
        past = verb if verb.endswith("ed") else _PASTS.get(verb)
        return past and f"{adverb}{past}"
    if active := _ACTIVE.fullmatch(words):
        adverb, verb = active.groups()
        participle = verb if verb.endswith("ed") else _PARTICIPLES.get(verb)
        return participle and f"was {adverb}{participle} by"
    return None
