"""One module or folder a question: a function from a snapshot to a result.

`questions.NAME` imports a module on first use, so that no command waits for another's libraries.
"""

from typing import TYPE_CHECKING

from clew.lazy import submodules_of

if TYPE_CHECKING:
    from clew.questions import ask as ask
    from clew.questions import batch as batch
    from clew.questions import chains as chains
    from clew.questions import class_tree as class_tree
    from clew.questions import classification as classification
    from clew.questions import classify as classify
    from clew.questions import concept as concept
    from clew.questions import console as console
    from clew.questions import discovery as discovery
    from clew.questions import document as document
    from clew.questions import export as export
    from clew.questions import find as find
    from clew.questions import ontology as ontology
    from clew.questions import overview as overview
    from clew.questions import profiles as profiles
    from clew.questions import related as related
    from clew.questions import relatedness as relatedness
    from clew.questions import suggestions as suggestions
    from clew.questions import verdicts as verdicts

__getattr__ = submodules_of(__name__)
