"""A sentence's own words for the relation of two things that it mentions.

The patterns are those of ReVerb (Fader, Soderland and Etzioni 2011), over the tags of
`TaggedSentence`. They give nothing unless the first is the subject and the second the whole object.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from clew.analytics.extraction.english import word_set
from clew.analytics.text.words import split_tokens

_NAME = r'd?"?[PAUIp9&]+"?(?:\([^()]*\))?'
_ASIDE = r'"?(?:\([^()]*\))?(?:,[^,]{1,25},)?'
_BEFORE_SUBJECT = re.compile(r'(?:^|[;:,k(]|^(?:[^VDb]*,)?[^VDbor,]*c)d?[xJNPAI]{0,6}"?$')
_NO_PLAIN_CLAIM = re.compile(r"\?\W*$|\brespectively\b|(?:\bnot|n['’]t|\bnever) .{1,200} until\b")
_NOT_STATED = re.compile("[?zn]")
_PREDICATE = re.compile(
    rf'{_ASIDE}(?:[yn]*[bVD][^;:z?wk"]*?,?(?<!J)c(?=y*[bD]))??'
    rf"(?P<words>[yn]*[bVD](?:[ynbVDGNJUPAIdgrot9x\-]|(?<=D)c(?=[DG])){{0,11}}?)"
    rf'(?P<list>(?:{_NAME},)*(?:{_NAME}c|(?<=,)c)?)"?'
)
_APPOSITION = re.compile(r'"?(?:\([^()]*\))?[,(](?P<words>d?[xJN]{0,3}N[or]d?|y*D[rt]d?)"?')
_BEFORE_SOURCE = re.compile(r"(?i)according to (?:\w+ ){0,3}$")
"""In "According to Ann, an aide of Bo left", Ann is no aide."""
_PASSIVE_WORDS = {"by", "as", "based", "born", "headquartered", "located", "situated"}
_TWO_CLAUSES = re.compile("[VD].*[NPA]y*[bV]|[VD]d?[PA]+y*D")
_AFTER_OBJECT = re.compile(r"""'|[NPAJUIdgnx9&\-]|"?(?:c[PA]+)?y*[bVDG]""")
_BEFORE_INFINITIVE = re.compile("ty*[VbN]")
_DIRECTIVE = re.compile(
    "asked|told|instructed|urged|ordered|directed|hired|sent|invited|encouraged|called|met|"
    "to|with|in|at|from|by"
)
_LONGEST, _FARTHEST = 10, 60
"""In words."""

_FIRST_PERSON = re.compile(r"(?i)i(?:['’](m|ve|ll|d))?")
_CONTRACTED = {"m": "is", "ve": "has", "ll": "will", "d": "would"}
_THIRD_PERSON = {"am": "is", "have": "has", "haven": "hasn", "do": "does", "don": "doesn"}
_SAME_IN_PAST = word_set("beat bet bid cost cut hit hurt let put quit read set shut split spread")

_MUTUAL = re.compile(
    r"(?:(?:\w+ly|never|not|also|later|first|then|twice|is|was|has|had|did|didn['’]t) ){0,3}"
    r"(?:met|meet|meets|married|marry|marries|borders"
    r"|(?:met|meet|spoke|spoken|speak|talked|worked|merged|collaborated) with|married to)"
)
_PASSIVE = re.compile(r"(?:was|were) ((?:\w+ly |never |later |also )?)(\w+) by")
_ACTIVE = re.compile(r"((?:\w+ly |never |later |also )?)(\w+)")
_PARTICIPLES = {"wrote": "written", "saw": "seen", "took": "taken", "knew": "known"}
_PARTICIPLES |= {verb: verb for verb in ("paid", "bought", "sold", "built", "led", "sent", "told")}
_PASTS = {participle: past for past, participle in _PARTICIPLES.items()}


def words_between(text: str, tags: str, first: range, second: range) -> str | None:
    """What reads as `first WORDS second`. Both are spans of characters, in their order."""
    tokens = split_tokens(text)
    if len(tokens) < len(tags) or _NO_PLAIN_CLAIM.search(text):
        return None
    ends = list(accumulate(map(len, tokens)))
    (start, after), (before, end) = (
        (bisect_right(ends, span.start), bisect_left(ends, span.stop) + 1)
        for span in (first, second)
    )
    if not 0 < before - after <= _FARTHEST or _AFTER_OBJECT.match(tags, end):
        return None
    if tags[:start].rstrip("d").endswith("o") or _NOT_STATED.search(tags, 0, start):
        return None
    # An item of a list, or the region in "Riga, Latvia, was"
    if tags[:start].endswith(("P,", "A,")) and tags[after] == ",":
        return None
    words = None
    if _BEFORE_SUBJECT.search(tags[:start][-40:]):
        writer = _FIRST_PERSON.fullmatch(text, first.start, first.stop)
        words = _predicate(tokens, tags, after, before, writer)
    if not words and not _BEFORE_SOURCE.search(text, 0, first.start):
        words = _apposition(tokens, tags, after, before)
    if not words or len(words) > _LONGEST:
        return None
    # "Ann asked Bo to leave" says that she asked him. "Ann saw Bo as a rival" says less.
    goes_on = _BEFORE_INFINITIVE.match(tags, end) or "".join(tokens[end : end + 1]) == " as"
    if goes_on and not _DIRECTIVE.fullmatch(words[-1]):
        return None
    return " ".join(words)


def _predicate(
    tokens: list[str], tags: str, start: int, end: int, writer: re.Match[str] | None
) -> list[str] | None:
    """`writer` is the subject, if that is "I"."""
    found = _PREDICATE.fullmatch(tags, start, end)
    if not found or _TWO_CLAUSES.search(found["words"]):
        return None
    skipped, words = tags[start : found.start("words")], _words(tokens, found)
    # "became a close and trusted friend of"
    if "n" in skipped or re.search("d.c$", skipped) or words[0].endswith("ing"):
        return None
    if found["list"] and (found["words"][-1] not in "VDrto" or words[-1] in ("between", "among")):
        return None
    # "was written by Ann and directed by Bo"
    is_passive = "b" in skipped and words[-1] == "by" and re.fullmatch("y*Dr", found["words"])
    if is_passive:
        return ["was", *words]
    return _in_third_person(words, found["words"], skipped, writer[1]) if writer else words


def _in_third_person(
    words: list[str], tags: str, skipped: str, contraction: str | None
) -> list[str] | None:
    """What follows "I", as it follows the writer's name. None where that takes a guess."""
    verb_tag = tags.lstrip("yn")[0]
    # In "I will leave Riga and join", the verb depends on a word that was skipped.
    is_dependent = skipped and (contraction or ("b" in skipped and verb_tag == "V"))
    if is_dependent or not {"my", "our"}.isdisjoint(words):
        return None
    if contraction:
        auxiliary = _CONTRACTED[contraction.lower()]
        return ["had" if auxiliary == "would" and verb_tag == "D" else auxiliary, *words]
    for at, (word, tag) in enumerate(zip(words, tags, strict=False)):
        if tag != "y" and word != "never":
            return [*words[:at], _conjugated(word, tag), *words[at + 1 :]]
    return None


def _conjugated(verb: str, tag: str) -> str:
    stem = re.split("['’]", verb)[0]
    if stem in _THIRD_PERSON:
        return verb.replace(stem, _THIRD_PERSON[stem])
    if tag != "V" or verb in _SAME_IN_PAST:
        return verb
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else f"{verb}s"


def _apposition(tokens: list[str], tags: str, start: int, end: int) -> list[str] | None:
    found = _APPOSITION.fullmatch(tags, start, end)
    if not found:
        return None
    words = _words(tokens, found)
    if "D" in found["words"]:
        # In "Ann left Riga, moved to Oslo and", Riga has not moved.
        is_passive = not _PASSIVE_WORDS.isdisjoint(words)
        return ["is" if "as" in words else "was", *words] if is_passive else None
    # "Without Ann, agents of Acme" describes nobody.
    noun = tokens[start + found[0].rindex("N")]
    is_plural = noun.endswith("s") and not noun.endswith(("ss", "us"))
    return None if is_plural or noun.endswith("ing") else ["is", *words]


def _words(tokens: list[str], found: re.Match[str]) -> list[str]:
    words = "".join(tokens[slice(*found.span("words"))]).split()
    return words[:-1] if words[1:] and words[-1].lower() == "the" else words


def inverse(words: str) -> str | None:
    """The same from the other end, where that takes no guess: "paid" and "was paid by"."""
    if _MUTUAL.fullmatch(words):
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
