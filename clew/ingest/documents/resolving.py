"""Bringing the saved terms up to date: only the names that a change bears on are joined again."""

from collections import defaultdict
from collections.abc import Set
from contextlib import closing
from functools import cached_property
from itertools import compress

from clew.analytics.extraction.entities.affinity import Affinity, Hashes, hash_of, split_hashes
from clew.analytics.extraction.entities.blocking import KeyKind
from clew.analytics.extraction.entities.joining import Referents
from clew.analytics.extraction.mentions.referents import Referent
from clew.analytics.extraction.phrase_terms import Phrases
from clew.analytics.extraction.tagging import Words
from clew.analytics.extraction.term import Meaning
from clew.analytics.extraction.terms import resolve
from clew.analytics.text.words import language_code
from clew.ingest.documents.mentions import Differences, Settings
from clew.ingest.documents.reading_jobs import REFERENT_BITS, telling_run
from clew.ingest.documents.saved import SavedExtraction, SavedReferent
from clew.parallel import in_own_process
from clew.progress import stage

FEW_REFERENTS = 3_000
"""With no more than these in a source, all are joined each time."""
LARGEST_SHARE = 0.5
"""So they are, too, if a change needs more than this share of them."""
MANY_REFERENTS = 400_000
"""More are first joined in another process, since this one would not give the memory back."""


def resolve_changes(saved: SavedExtraction, changes: Differences, settings: Settings) -> None:
    """It adds the documents and terms that come out differently to the `changes`."""
    if changes.names == set():
        return
    with stage("Extracting terms"):
        if changes.names is None and saved.count_referents(None) > MANY_REFERENTS:
            saved.commit()
            needed = Settings(settings.language, corrections=settings.corrections)
            in_own_process(_resolve_all, (saved.path, needed))
        else:
            run = _run_around(saved, changes.names, changes, settings) if changes.names else None
            (run or _Run(saved, settings, None, None)).save(changes)


def _resolve_all(job: tuple[str, Settings]) -> None:
    with closing(SavedExtraction(job[0])) as saved:
        _Run(saved, job[1], None, None).save(Differences(names=None))
        saved.commit()


def _run_around(
    saved: SavedExtraction, names: Set[str], changes: Differences, settings: Settings
) -> "_Run | None":
    """Join as few names as will give the outcome of joining all. None if that takes most of them.

    The `changed` names differ from the last extraction. The `affected` ones are all that they bear
    on, and the `needed` ones all that bear on those. A run may change more, which widens all three.
    """
    total, changed = saved.count_referents(None), set(names)
    run, affected = None, set[str]()
    while total > FEW_REFERENTS:
        changed = _with_terms(saved, changed)
        wider = _sharing(saved, changed) | saved.keys_of(changed, KeyKind.ONE_WAY)
        wider = _with_terms(saved, wider)
        if run and wider <= affected:
            return run
        affected |= wider
        needed = _sharing(saved, affected) | saved.names_with(affected, KeyKind.ONE_WAY)
        needed = _with_terms(saved, needed)
        if saved.count_referents(needed) > LARGEST_SHARE * total:
            break
        run = _Run(saved, settings, affected, needed)
        changed |= run.changed_names(changed, changes)
    return None


def _sharing(saved: SavedExtraction, names: Set[str]) -> set[str]:
    keys = saved.keys_of(names, KeyKind.SHARED) | names
    return keys | saved.names_with(keys, KeyKind.SHARED)


def _with_terms(saved: SavedExtraction, names: set[str]) -> set[str]:
    """With all the names of their terms."""
    new = names
    while new := saved.names_with(saved.keys_of(new, KeyKind.TERM), KeyKind.TERM) - names:
        names = names | new
    return names


class _Run:
    """Joins the `needed` names. The outcome counts for the `affected` ones. None stands for all."""

    def __init__(
        self,
        saved: SavedExtraction,
        settings: Settings,
        affected: Set[str] | None,
        needed: Set[str] | None,
    ) -> None:
        self._saved, self._affected = saved, affected
        self._documents = [saved.documents[id_] for id_ in sorted(saved.documents)]
        self._numbers = [document.number for document in self._documents]
        self._counted: dict[int, list[SavedReferent]] = defaultdict(list)
        """The affected referents of each document."""
        self._telling: dict[int, Hashes] = {}
        """Where it differs from the saved one."""
        referents = self._referents(needed)
        phrases = Phrases(saved.phrase_forms(needed), lambda key: saved.phrase_forms([key]))
        codes = {own: language_code(own) for own in {d.language for d in self._documents}}
        languages = [codes[document.language] for document in self._documents]
        known, words = saved.state.known, Words(settings.language)
        self._resolution = resolve(
            referents, phrases, known, settings.corrections, words, languages
        )

    def _is_affected(self, name: str) -> bool:
        return self._affected is None or name in self._affected

    def _referents(self, needed: Set[str] | None) -> Referents:
        pairs = self._saved.also_called()
        paired: dict[int, Referent | None] = dict.fromkeys(id_ for pair in pairs for id_ in pair)
        by_number: dict[int, list[Referent]] = defaultdict(list)
        for row in self._saved.referents(needed):
            id_, name, referent = row
            by_number[id_ >> REFERENT_BITS].append(referent)
            if self._is_affected(name):
                self._counted[id_ >> REFERENT_BITS].append(row)
            if id_ in paired:
                paired[id_] = referent
        places = {number: place for place, number in enumerate(self._numbers)}
        pairs.sort(key=lambda pair: places[pair[0] >> REFERENT_BITS])
        return Referents(
            {places[n]: by_number[n] for n in sorted(by_number, key=places.__getitem__)},
            [(a, b) for one, other in pairs if (a := paired[one]) and (b := paired[other])],
            [document.label for document in self._documents],
            lambda place: self._saved.wording(self._numbers[place]),
            self._affinity_with,
        )

    def _affinity_with(self, telling: Set[Referent]) -> Affinity:
        saved = self._saved.telling()
        for document in self._documents:
            number = document.number
            if number in self._counted or number not in saved:
                old = split_hashes(saved.get(number, b""))
                counted = self._counted.get(number, ())
                own = [(hash_of(name), referent in telling) for _, name, referent in counted]
                new = old - {hash_ for hash_, _ in own} | {hash_ for hash_, counts in own if counts}
                # Documents with one label are parts of one text.
                new.add(hash_of(f"\0{document.label or document.id}"))
                if new != old:
                    self._telling[number] = saved[number] = b"".join(new)
        self._affinity = Affinity([saved[number] for number in self._numbers])
        return self._affinity

    @cached_property
    def _meanings(self) -> tuple[dict[int, list[Meaning]], set[str]]:
        """Those of the documents in which any differs from the saved one, and those names."""
        saved, differing, names = self._saved.meanings(self._counted), {}, set()
        of_referent = self._resolution.of_referent
        for number, counted in self._counted.items():
            if (meanings := saved.get(number)) is None:
                differing[number] = [of_referent(referent) for _, _, referent in counted]
                continue
            for id_, name, referent in counted:
                own = id_ - (number << REFERENT_BITS)
                if meanings[own] != of_referent(referent):
                    meanings[own], differing[number] = of_referent(referent), meanings
                    names.add(name)
        return differing, names

    @cached_property
    def _phrase_meanings(self) -> dict[str, Meaning | None]:
        """Those that differ from the saved ones."""
        old, new = self._saved.phrase_meanings(self._affected), self._resolution.of_phrases
        keys = filter(self._is_affected, old.keys() | new.keys())
        return {key: new.get(key) for key in keys if old.get(key) != new.get(key)}

    @cached_property
    def _names_of_terms(self) -> dict[str, list[str]]:
        """For the terms of the affected names."""
        names = self._resolution.names.items()
        return {term: own for term, own in names if any(map(self._is_affected, own))}

    @cached_property
    def _terms(self) -> dict[str, bytes]:
        """Those that differ from the saved ones."""
        terms = self._resolution.terms
        return self._saved.differing({t: terms[t] for t in self._names_of_terms if t in terms})

    def changed_names(self, changed: Set[str], changes: Differences) -> set[str]:
        """Those that came out differently, that are of one term with a `changed` one, or whose
        documents now have other rare names."""
        names = self._meanings[1] | self._phrase_meanings.keys()
        for term, own in self._names_of_terms.items():
            is_partly_affected = not all(map(self._is_affected, own))
            if term in self._terms or is_partly_affected or not changed.isdisjoint(own):
                names.update(own)
        earlier = Affinity(
            [changes.telling.get(n, b"") for n in (*self._numbers, *changes.removed)]
        )
        differ = earlier.digests()[: len(self._numbers)] != self._affinity.digests()
        return names | self._saved.names_in(compress(self._numbers, differ))

    def save(self, changes: Differences) -> None:
        saved, (meanings, _), phrases = self._saved, self._meanings, self._phrase_meanings
        changes.documents |= meanings.keys()
        changes.terms |= self._terms.keys()
        if changes.names is not None:
            changes.documents |= saved.documents_with({telling_run(key.split()) for key in phrases})
        saved.put_resolved(self._telling, meanings, phrases, self._terms)
        several = ((term, own) for term, own in self._names_of_terms.items() if len(own) > 1)
        saved.add_keys(sorted((name, term, KeyKind.TERM) for term, own in several for name in own))
