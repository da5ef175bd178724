"""English words that occur in and around names, and say what kind of thing is named."""

from clew.analytics.extraction.english import word_set

PERSON, ORGANISATION, PLACE = "Person", "Organisation", "Place"
THING = "Name"
"""The type of any other name: a work, a ship, an event."""

MALE_TITLES = word_set("mr sir lord king prince duke earl count baron emperor pope sheikh")
FEMALE_TITLES = word_set(
    "mrs ms miss dame lady queen princess duchess countess baroness empress chairwoman"
)
OFFICES = word_set(
    """president secretary minister senator governor mayor ambassador director chairman chairwoman
    advisor adviser commissioner congressman congresswoman representative chancellor premier
    admiral colonel lieutenant sergeant captain commander inspector detective officer agent judge
    attorney marshal archbishop counsel speaker prosecutor administrator treasurer ceo
    councillor councilor sheriff constable superintendent"""
)
STRONG_TITLES = OFFICES | word_set(
    """mr mrs ms miss dr doctor prof professor sir dame reverend rev mullah imam rabbi monsignor gen
    hon sen rep gov lt col capt sgt"""
)
"""What follows one of these is a person."""
NOBLE_TITLES = word_set(
    """king queen prince princess lord lady emperor empress duke duchess earl count countess baron
    baroness baronet viscount marquess margrave landgrave elector"""
)
TITLES = STRONG_TITLES | NOBLE_TITLES | word_set("general major chief leader pope bishop sheikh")
"""The added ones also start other names: General Assembly."""
SUBORDINATE = word_set("vice deputy assistant under associate acting former ex")
"""With one of these, a title names another office or another holder."""

PARTICLES = word_set(
    "al el bin ibn bint abu ap ben mac van von der den zu und de del della di da dos du la le sur"
)
GENERATIONS = word_set("jr sr")
LEGAL_FORMS = word_set("inc ltd llc llp plc corp co gmbh ag")
AFTER_COMMA = GENERATIONS | LEGAL_FORMS
"""These belong to the name before the comma: Acme, Inc."""
COMPANY_WORDS = LEGAL_FORMS | word_set(
    "company corporation group holding limited industry enterprise partner fc"
)

ORGANISATION_NOUNS = COMPANY_WORDS | word_set(
    """academy administration agency airline airway alliance army assembly association authority
    band bank board brigade bureau business cabinet campaign center centre charity church club
    coalition college command commission committee confederation conglomerate congress council
    court department directorate division embassy federation firm force forum foundation front fund
    government hospital house institute institution laboratory league manufacturer ministry movement
    museum navy newspaper office orchestra organisation organization parliament party police
    press publisher regiment school senate service society subsidiary team trust union unit
    university"""
)
PLACE_NOUNS = word_set(
    """airport archipelago avenue bay beach borough boulevard bridge canal canyon cape capital
    castle city coast continent country county creek desert district forest gulf harbor harbour
    hotel island isle kingdom lake mountain municipality neighborhood neighbourhood ocean palace
    parish park peak peninsula port province range region republic river road sea settlement
    square stadium state strait street suburb territory tower town township tributary valley
    village waterfall"""
)
PLACE_PREFIXES = word_set(
    """north south east west northern southern eastern western southeast southwest northeast
    northwest new central upper lower greater fort ft port lake mount mt cape san santa los las"""
)
"""With one of these before it, a name is another place: New Mexico."""
THING_NOUNS = word_set(
    """act album award battle book championship cup drama election episode festival film flight game
    journal language magazine movie musical novel opera operation plan play poem prize program
    programme project report season series ship show single sitcom song tournament treaty war"""
)
DIVISIONS = word_set(
    "appendix article chapter count exhibit figure note page paragraph part section table volume"
)
"""With a number or a letter, these point to a part of a text."""
RELATIVES = word_set("brother cousin daughter father grandfather grandson mother nephew son uncle")
_PARTIES = word_set(
    """accused appellant appellee applicant borrower claimant complainant contractor creditor
    customer debtor employer guarantor landlord lender lessee lessor licensee petitioner plaintiff
    purchaser respondent supplier tenant trustee vendor"""
)
"""Judgments and contracts write these with a capital."""
_OTHER_PEOPLE = word_set(
    """actor actress agent aide ally analyst architect assistant associate athlete aunt author baker
    banker boss boy boyfriend brother buyer candidate ceo chair chairperson child citizen cleric
    clerk client coach colleague composer conductor consultant contact cousin daughter dealer
    defendant deputy designer detainee diplomat driver drummer editor employee engineer entrepreneur
    envoy executive expert farmer father fighter filmmaker footballer founder friend girl girlfriend
    graduate granddaughter grandfather grandmother grandson guest head heir historian host husband
    individual informant instructor inventor investigator investor lawyer leader lecturer man
    manager member merchant mother musician national native nephew niece nurse official operative
    operator owner painter partner passenger patient performer person philosopher photographer
    physician pilot player poet politician priest producer rapper recruit relative reporter
    researcher resident roommate ruler scholar seller singer sister soldier son songwriter source
    spokesperson spouse staffer student successor supervisor supporter surgeon suspect teacher uncle
    veteran victim widow wife winner witness woman worker writer"""
)
PERSON_NOUNS = TITLES | _PARTIES | _OTHER_PEOPLE
SPEECH_VERBS = word_set(
    """said says told tells recalled recalls testified wrote writes asked replied explained
    remembered married died emailed texted phoned"""
)


def is_person_noun(key: str) -> bool:
    """Of a word in lower case and in the singular."""
    return key in PERSON_NOUNS or (len(key) > 6 and key.endswith(("ist", "man", "cian", "grapher")))


def type_of_definition(key: str) -> str | None:
    """What something is that is said to be "a poet" or "a poem". None if it may be a person."""
    if is_person_noun(key):
        return PERSON
    if key in ("community", "commune", "hamlet", "locality", "place"):
        return PLACE
    may_be_person = key.endswith(("er", "or", "an", "nt", "ess", "ic", "ee", "back", "figure"))
    return type_of_noun(key) or (None if may_be_person else THING)


def type_of_noun(key: str) -> str | None:
    """What a thing is, if it is called "a river" or "the Something River"."""
    for nouns, type_ in ((ORGANISATION_NOUNS, ORGANISATION), (PLACE_NOUNS, PLACE)):
        if key in nouns:
            return type_
    return THING if key in THING_NOUNS else None
