"""What the search knows of English questions and verbs."""

import re

REQUEST = re.compile(
    r"\s*(count|find|give|list|name|show|tell) (me|us|the|an?|all|some|every)\b", re.IGNORECASE
)

_IRREGULAR_VERBS = """
    begin began begun; bind bound; break broke broken; breed bred; bring brought; build built;
    buy bought; catch caught; choose chose chosen; draw drew drawn; drink drank drunk;
    drive drove driven; eat ate eaten; feed fed; fight fought; fly flew flown; freeze froze frozen;
    give gave given; grow grew grown; hear heard; hide hid hidden; hold held; keep kept;
    know knew known; lead led; lend lent; lose lost; make made; meet met; pay paid;
    ride rode ridden; run ran; see saw seen; seek sought; sell sold; send sent; shoot shot;
    show shown; sing sang sung; sink sank sunk; speak spoke spoken; spend spent; stand stood;
    steal stole stolen; strike struck; swim swam swum; take took taken; teach taught; tell told;
    think thought; throw threw thrown; wear wore worn; win won; write wrote written"""
PLAIN_VERBS = {
    form: plain for plain, *forms in map(str.split, _IRREGULAR_VERBS.split(";")) for form in forms
}
"""The English forms that no stemmer leads back to their verb."""

ASKS_WHO = re.compile(r"\b(who|whom|by)\b", re.IGNORECASE)
"""Such a query speaks of who does something, and not of when or where it is done."""

_REGULAR_PAST = re.compile(r"[a-z]{2,}[a-df-z]ed")


def is_verb(word: str, before: str) -> bool:
    """Whether a word is a past form, or follows "who"."""
    return before == "who" or word in PLAIN_VERBS or bool(_REGULAR_PAST.fullmatch(word))


def agent_nouns(verb: str) -> list[str]:
    """How one who does it may be spelled: "editor" for "edited", and "writer" for "wrote"."""
    root = re.sub(r"(ed|es|s|e)$", "", PLAIN_VERBS.get(verb, verb))
    return [root + ending for ending in ("er", "or", root[-1:] + "er")]
