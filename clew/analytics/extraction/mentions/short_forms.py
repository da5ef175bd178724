"""Whom a document's surnames, given names and other short forms stand for."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from clew.analytics.extraction import english, gazetteer, name_words, variants
from clew.analytics.extraction.mentions.names import Name, has_article
from clew.analytics.extraction.mentions.referents import (
    BEYOND_DOUBT,
    Referent,
    genders_agree,
    held_before,
)
from clew.analytics.extraction.mentions.register import Register
from clew.analytics.extraction.name_words import ORGANISATION, PERSON, PLACE, THING
from clew.analytics.extraction.tagging import (
    Key,
    TaggedSentence,
)

_MOST_SHORT_USES = 3
"""How many times as often as its full form a short one occurs, if it may be no person's."""
_JUST_NAMED, _STILL_MEANT = 4, 12
"""In sentences."""
_CLEARLY_MORE = 3
_SUBJECT_WEIGHT = 5
_MOST_CANDIDATES = 50

Candidates = dict[Referent, bool]
"""Those that a short form can mean, each with whether it is usual for them, as a surname is."""


def resolve_short_forms(register: Register, correspondents: Collection[Referent]) -> None:
    """A sender or recipient is whom the header names, even if only by a given name."""
    referents = register.referents()
    forms: dict[Key, Candidates] = defaultdict(dict)
    for referent in referents:
        for key in (referent.key, *referent.other_keys):
            for form, is_usual in _short_forms(referent, key):
                forms[form][referent] = is_usual
    # The longest first, so that "van Aken" has joined its full name before "Aken" chooses.
    for short in sorted(referents, key=lambda referent: -len(referent.key)):
        if short.key not in forms or short.listed is not None or short in correspondents:
            continue
        candidates = {
            full: is_usual
            for full, is_usual in forms[short.key].items()
            if not full.merged_into
            and register.may_merge(short, full)
            and _may_stand_for(short, full)
        }
        if candidates and _is_known_from_elsewhere(short, candidates):
            short.is_deferred = True
        elif candidates and not (short.qualifier or short.is_subject):
            _resolve(register, short, candidates)


def _short_forms(full: Referent, key: Key) -> Iterator[tuple[Key, bool]]:
    """Each with whether it is usual."""
    if len(key) < 2 or not full.is_certain or all(map(variants.is_one_word, full.spellings)):
        return
    if full.may_be_person():
        is_described = english.is_ordinary(key[0]) and english.is_ordinary(key[-1])
        if full.type == PERSON or full.is_subject or not is_described:
            yield from ((form, True) for form in variants.surname_forms(key))
        if full.type == PERSON and variants.personal_part(key)[1:]:
            yield key[:1], full.is_subject or bool(full.address)
            if key[-1] in name_words.GENERATIONS:
                yield key[-2:-1], False
    elif not variants.is_vague(key):
        head = variants.head_of(key)
        if name_words.type_of_noun(english.singular(head)) or full.is_subject:
            yield (head,), full.is_subject
        yield from ((form, True) for form in variants.without_company_words(key))
    initials = variants.initials(key)
    if len(initials) > 2 and (full.is_subject or full.type in (ORGANISATION, PERSON)):
        yield (initials,), True


def _may_stand_for(short: Referent, full: Referent) -> bool:
    """A name that is complete by itself is not short for a rare longer one."""
    if short.is_acronym or full.is_subject or full.address:
        return True
    is_rare = len(short.named_at) <= _MOST_SHORT_USES * len(full.named_at)
    if not full.may_be_person():
        is_first_word = short.key == full.key[:1] and "of" not in full.key
        return is_rare and not (is_first_word and variants.is_vague(short.key))
    if short.type == PERSON:
        return not held_before(full.offices, short.offices)
    word = short.key[-1]
    is_word = english.is_everyday(word)
    is_known = word in gazetteer.people()
    if (is_word and not is_known) or " ".join(short.key) in gazetteer.places().countries:
        return is_rare and full.key[0] in gazetteer.plain_given_names() and len(full.key) == 2
    if is_word and short.takes_article:
        return False
    return is_rare or full.votes.get(PERSON, 0) >= BEYOND_DOUBT or _is_unheard_of(word)


def _is_unheard_of(word: str) -> bool:
    """Such a surname is unlikely to be anything else, or anyone else's."""
    is_heard_of = english.everyday_count([word]) or english.is_usually_name(word.capitalize())
    return variants.is_rare_surname(word) and not is_heard_of


def _is_known_from_elsewhere(short: Referent, candidates: Candidates) -> bool:
    """Whether it is in use long before anyone is named in full."""
    is_subject = any(full.is_subject for full in candidates)
    if short.type != PERSON or is_subject or _is_unheard_of(short.key[-1]):
        return False
    first = min(full.named_at[0] for full in candidates)
    return bisect_left(short.named_at, first - _STILL_MEANT) >= _CLEARLY_MORE


def _resolve(register: Register, short: Referent, candidates: Candidates) -> None:
    """A use that could mean several is no mention, and one that fits none stays as it is."""
    occurrences = sorted(
        register.occurrences.pop(short), key=lambda occurrence: occurrence.sentence
    )
    is_place = gazetteer.is_place(short.key)
    is_place &= any(PLACE in (name.type, name.hint) for _, _, name in occurrences)
    unclear = Referent(short.key, votes=dict(short.votes), is_unclear=True)
    short.spellings, short.votes, short.named_at = {}, {}, []
    titles = {full: {word for office in full.offices for word in office} for full in candidates}
    weights = {full: _weight(full) for full in candidates}
    chosen: Counter[Referent] = Counter()
    meant, meant_at = None, 0
    for occurrence in occurrences:
        number, reference, name = occurrence
        sentence = register.sentences[number]
        if len(candidates) > _MOST_CANDIDATES:
            reference.referent = unclear
            continue
        fitting = {f: candidates[f] for f in candidates if _fits(f, sentence, name, is_place)}
        if name.title:
            holders = {f: fitting[f] for f in fitting if name.title.office[-1] in titles[f]}
            fitting = holders or fitting
        meant = meant if number - meant_at <= _STILL_MEANT else None
        if full := _likeliest(fitting, weights, number, meant):
            meant, meant_at = full, number
            register.assign(occurrence, full)
            full.note(sentence, name, is_short=True)
            chosen[full] += 1
        elif sum(fitting.values()) > 1:
            reference.referent = unclear
        else:
            register.assign(occurrence, short)
            short.note(sentence, name)
            short.named_at.append(number)
    if short.is_acronym and len(chosen) == 1:
        next(iter(chosen)).other_keys += (short.key,)
    if not short.named_at:
        short.merged_into = max(chosen, key=chosen.__getitem__, default=unclear)


def _fits(full: Referent, sentence: TaggedSentence, name: Name, is_also_place: bool) -> bool:
    """Whether this use of a short form can mean the full name."""
    word = sentence.words[name.start]
    if name.key == (variants.initials(full.key),):
        return word.shape == "A"
    if not full.may_be_person():
        is_head = name.key != full.key[: len(name.key)] or "of" in full.key
        if is_head:
            return sentence.word(name.start - 1).folded == "the" and name.type != PERSON
        return name.type in (None, full.type) and not gazetteer.is_place(name.key)
    if word.shape == "A" or gazetteer.is_nationality(word.bare.removesuffix("s")):
        return name.type == PERSON
    if PERSON in (name.type, name.hint):
        return not name.title or genders_agree(name.title.gender, full.gender)
    if gazetteer.is_place(name.key):
        return full.type == PERSON and not is_also_place
    if not name.is_certain and full.type != PERSON:
        return False
    is_thing = name.type not in (None, ORGANISATION) or name.hint == THING
    # "The Berg call" can pass for "the Berg", and so only a common word is judged by that.
    takes_article = has_article(sentence, name) and not _is_unheard_of(name.key[-1])
    return not (is_thing or takes_article)


def _likeliest(
    fitting: Candidates, weights: Mapping[Referent, int], sentence: int, meant: Referent | None
) -> Referent | None:
    """Writers keep a short form for the one they name most, or have just named.

    `meant` is whom it stood for a moment ago.
    """
    usual = [full for full, is_usual in fitting.items() if is_usual]
    # Beside a Berg, Berg Jr. keeps his suffix.
    rivals = [
        f for f in fitting if not usual or f in usual or f.key[-1] not in name_words.GENERATIONS
    ]
    if len(rivals) == 1 == len(usual):
        return usual[0]
    if not rivals:
        return None
    first, *others = sorted(usual or rivals, key=lambda full: (-weights[full], full.key))
    if first.is_subject:
        return first if usual else None
    near = [full for full in rivals if _sentences_since(full, sentence) <= _JUST_NAMED]
    if usual and not others:
        return first if not near or first in near or first is meant else None
    is_main = weights[first] >= _CLEARLY_MORE * max((weights[f] for f in others), default=1)
    is_main &= bool(usual) or not first.may_be_person()
    if near:
        if is_main and (first in near or first is meant):
            return first
        recent = [full for full in rivals if _sentences_since(full, sentence) <= _STILL_MEANT]
        is_free = not is_main and meant not in rivals and len(recent) == 1
        return near[0] if len(near) == 1 and (is_free or near[0] is meant) else None
    if meant in rivals and (meant is first or not is_main):
        return meant
    return first if is_main and (usual or weights[first] > _SUBJECT_WEIGHT) else None


def _sentences_since(full: Referent, sentence: int) -> float:
    before = bisect_right(full.named_at, sentence)
    return sentence - full.named_at[before - 1] if before else math.inf


def _weight(full: Referent) -> int:
    """One whose name is written in full at every turn does not have the short form."""
    introductions = 1 + sum(b - a > _STILL_MEANT for a, b in pairwise(full.named_at))
    return introductions + _SUBJECT_WEIGHT * (full.is_subject or bool(full.address))
