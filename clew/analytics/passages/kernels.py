"""The hot loops of the search for passages. `codes` has 0 for a stem that the question lacks."""

import numpy as np

from clew.analytics.arrays import Array
from clew.compiled import fastmath_kernel, kernel


@kernel
def count_words(
    tokens: Array,
    offsets: Array,
    passages: Array,
    codes: Array,
    words: Array,
    shares: Array,
    width: int,
) -> tuple[Array, Array]:
    """How often each passage has each word, and whether it has it right after the one before.

    A stem counts as `shares[code]` of a use of `words[code]`.
    """
    counts = np.zeros((len(passages), width), np.float32)
    follows = np.zeros((len(passages), width), np.float32)
    for row, passage in enumerate(passages):
        last = -2
        for stem in tokens[offsets[passage] : offsets[passage + 1]]:
            code = codes[stem]
            word = words[code] if code else -2
            if code:
                counts[row, word] += shares[code]
                if word == last + 1:
                    follows[row, word] = 1
            last = word
    return counts, follows


@kernel
def have_cues(tokens: Array, firsts: Array, positions: Array, codes: Array, reach: int) -> Array:
    """Whether a word of the question is among the tokens before each position of a passage."""
    found = np.zeros(len(positions), np.bool_)
    for row, position in enumerate(positions):
        for stem in tokens[firsts[row] + max(position - reach, 0) : firsts[row] + position]:
            found[row] |= codes[stem] != 0
    return found


@fastmath_kernel
def gains(weights: Array, covered: Array) -> Array:
    """Rows of `covered` by rows of `weights`: by how much the second exceeds the first, summed."""
    found = np.empty((len(covered), len(weights)), np.float32)
    for trail in range(len(covered)):
        for passage in range(len(weights)):
            total = np.float32(0)
            for feature in range(weights.shape[1]):
                total += max(weights[passage, feature] - covered[trail, feature], np.float32(0))
            found[trail, passage] = total
    return found
