"""Common given names and surnames, and well-known places, from the word lists that Faker ships.

They only hint at what a name is. All are folded, and a name's words are joined by spaces.
"""

from collections.abc import Iterable, Mapping, Set
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from clew.analytics.extraction import english
from clew.analytics.names import fold

MALE, FEMALE, EITHER = "m", "f", ""

_PEOPLE_LOCALES = """
    en_US en_GB en_IE en_NZ en_IN en de_DE de_CH fr_FR fr_BE fr_DZ es_ES it_IT pt_BR nl_NL sv_SE
    da_DK no_NO fi_FI pl_PL cs_CZ hu_HU ro_RO hr_HR lv_LV tr_TR
"""
"""Where two disagree on a name's gender, the earlier decides."""
_REGIONS = {"en_US": "states", "en_CA": "provinces", "en_AU": "states", "en_IN": "states"}
_REGIONS |= {"en_GB": "counties"}
_NATIONALITY_ENDINGS = ("ian", "ean", "ese", "ish", "ino", "an", "i", "n")


class Places(NamedTuple):
    countries: frozenset[str]
    regions: dict[str, str]
    """States, provinces and counties, each with its country. A continent has none."""
    capitals: frozenset[str]
    cities: frozenset[str]
    all: frozenset[str]


def _provider(name: str) -> Any:
    return import_module(f"faker.providers.{name}").Provider


def _folded(names: Iterable[str]) -> frozenset[str]:
    return frozenset(fold(name).replace("-", " ").removeprefix("the ") for name in names)


@cache
def given_names() -> dict[str, str]:
    """Each with its usual gender."""
    genders: dict[str, str] = {}
    for locale in reversed(_PEOPLE_LOCALES.split()):
        people = _provider(f"person.{locale}")
        male, female = _folded(people.first_names_male), _folded(people.first_names_female)
        genders |= dict.fromkeys(male, MALE) | dict.fromkeys(female, FEMALE)
        genders |= dict.fromkeys(male & female, EITHER)
    return genders


@cache
def plain_given_names() -> frozenset[str]:
    """Without the rare ones that are mostly something else: Royal, Paris, Texas."""
    common = _folded(
        name for locale in _PEOPLE_LOCALES.split()[:2] for name in _first_names(locale)
    )
    return frozenset(
        name
        for name in given_names()
        if not english.is_function_word(name)
        and (name in common or not (english.is_ordinary(name) or name in places().all))
    )


def _first_names(locale: str) -> Iterable[str]:
    names: Iterable[str] = _provider(f"person.{locale}").first_names
    return names


@cache
def _nicknames() -> Mapping[str, Set[str]]:
    lookup: Mapping[str, Set[str]] = import_module("nicknames").NickNamer().nickname_lookup
    return lookup


@lru_cache(1 << 14)
def nicknames_of(given_name: str) -> Set[str]:
    """Bob for Robert. One that is longer than the name, or hardly shorter, is another name."""
    return {name for name in _nicknames().get(given_name, ()) if len(name) < len(given_name) - 1}


@cache
def surnames() -> frozenset[str]:
    lists = (_provider(f"person.{locale}").last_names for locale in _PEOPLE_LOCALES.split())
    return _folded(name for names in lists for name in names)


@cache
def people() -> frozenset[str]:
    """Given names and surnames."""
    return surnames().union(given_names())


@cache
def places() -> Places:
    nations = _provider("date_time").countries
    countries = _folded([*_provider("address.en").countries, *(n.name for n in nations)])
    by_code = {nation.alpha_2_code: fold(nation.name) for nation in nations}
    regions = dict.fromkeys(_folded(nation.continent for nation in nations), "")
    for locale, kind in _REGIONS.items():
        names = _folded(getattr(_provider(f"address.{locale}"), kind))
        regions |= dict.fromkeys(names, by_code[locale[-2:]])
    capitals = _folded(nation.capital for nation in nations)
    # A time zone is named after the largest city in it.
    cities = [zone.rpartition("/")[2] for nation in nations for zone in nation.timezones]
    cities += [city for _, _, city, _, _ in _provider("geo").land_coords]
    large = capitals | _folded(cities)
    return Places(countries, regions, capitals, large, countries.union(regions, large))


def is_place(words: Iterable[str]) -> bool:
    return " ".join(words) in places().all


@lru_cache(1 << 14)
def is_nationality(word: str) -> bool:
    """Of a capitalised word: Swedish, Egyptian, Texan, Tamil."""
    folded = fold(word)
    if folded in places().all:
        return False
    if english.is_proper_adjective(word) or folded in _languages() or folded in english.PEOPLES:
        return True
    if folded not in people() and english.names_a_follower(word):
        return True
    stems = [folded.removesuffix(end) for end in _NATIONALITY_ENDINGS if folded.endswith(end)]
    return folded not in given_names() and not _place_stems().isdisjoint(stems)


@cache
def _languages() -> frozenset[str]:
    names = _folded(_provider("person").language_names)
    return frozenset(name for name in names if name not in people() or name.endswith(("ish", "ch")))


@cache
def _place_stems() -> frozenset[str]:
    names = places().countries.union(places().regions)
    return frozenset(stem for name in names for stem in (name, name[:-1], name[:-2]) if stem[3:])
