"""Pairs of integers as single numbers, so that numpy can sort them and look them up."""

import numpy as np

from clew.analytics.arrays import Array


def pair_codes(tails: Array, heads: Array) -> Array:
    """They sort by tail and then by head."""
    codes: Array = (tails.astype(np.int64) << 32) + heads
    return codes


def unordered_pair_codes(tails: Array, heads: Array) -> Array:
    """Equal for a pair and its reverse."""
    return pair_codes(np.minimum(tails, heads), np.maximum(tails, heads))
