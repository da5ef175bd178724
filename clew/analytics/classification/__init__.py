"""TEHmINe (Grčar ch. 5 and 7): labels, clusters and maps from texts and links together.

The estimators follow scikit-learn. Each is given the `Contexts` of a network, and its `X` is a
column of vertex numbers.
"""

from clew.analytics.classification.contexts import Contexts
from clew.analytics.classification.fusion import (
    CentroidClassifier,
    DiffusionClassifier,
    FusedClassifier,
    FusedVectors,
    PageRankCentroidClassifier,
)
from clew.analytics.classification.stacked import StackedClassifier

__all__ = [
    "CentroidClassifier",
    "Contexts",
    "DiffusionClassifier",
    "FusedClassifier",
    "FusedVectors",
    "PageRankCentroidClassifier",
    "StackedClassifier",
]
