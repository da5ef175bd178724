"""The hot loops of the scanner. A chunk is a run of bytes between spaces."""

import numpy as np

from clew.analytics.arrays import Array
from clew.compiled import kernel

_SPACE = ord(" ")


@kernel
def hash_chunks(data: Array, text_ends: Array) -> tuple[Array, Array, Array]:
    """Each chunk's 64-bit FNV-1a hash and end, and each text's first chunk.

    Every text must end in a space.
    """
    hashes = np.empty(len(data) // 2 + 1, np.uint64)
    chunk_ends = np.empty(len(data) // 2 + 1, np.int64)
    offsets = np.zeros(len(text_ends) + 1, np.int64)
    basis, prime = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
    value, count, start, inside = basis, np.uint64(0), 0, False
    for text, end in enumerate(text_ends):
        # Without branches, since no processor can guess where a word ends.
        for position in range(start, end):
            byte = data[np.uint64(position)]
            hashes[count], chunk_ends[count] = value, position
            count += np.uint64(inside & (byte == _SPACE))
            inside = byte != _SPACE
            value = (value ^ np.uint64(byte)) * prime if inside else basis
        start, offsets[text + 1] = end, count
    return hashes[:count], chunk_ends[:count], offsets


@kernel
def number_chunks(
    data: Array, hashes: Array, ends: Array, table: Array, count: int
) -> tuple[Array, Array]:
    """Look chunks up in an open hash table of `count` (hash, number + 1) rows, and add new ones.

    Returns each chunk's number, and the bytes of the new chunks with a space after each.
    """
    numbers = np.empty(len(hashes), np.int32)
    new = np.empty(len(data), np.uint8)
    mask, size = np.uint64(len(table) - 1), 0
    for index, value in enumerate(hashes):
        slot = (value * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)) & mask
        while table[slot, 0] != value and table[slot, 1]:
            slot = (slot + np.uint64(1)) & mask
        if not table[slot, 1]:
            count += 1
            table[slot, 0], table[slot, 1] = value, count
            start = ends[index]
            while start > 0 and data[start - 1] != _SPACE:
                start -= 1
            for byte in data[start : ends[index] + 1]:
                new[size] = byte
                size += 1
        numbers[index] = np.int64(table[slot, 1]) - 1
    return numbers, new[:size]


@kernel
def expand_chunks(
    chunks: Array, offsets: Array, bounds: Array, words: Array, stems: Array, word_counts: Array
) -> tuple[Array, Array]:
    """Turn chunks into stems, leaving out stop words (stem -1) and counting each word.

    Chunk c holds `words[bounds[c]:bounds[c + 1]]`.
    """
    size = 0
    for chunk in chunks:
        size += bounds[chunk + 1] - bounds[chunk]
    tokens = np.empty(size, np.int32)
    token_offsets = np.zeros(len(offsets), np.int64)
    size = 0
    for text in range(len(offsets) - 1):
        for chunk in chunks[offsets[text] : offsets[text + 1]]:
            for index in range(bounds[chunk], bounds[chunk + 1]):
                word = words[index]
                word_counts[word] += 1
                tokens[size] = stems[word]
                size += stems[word] >= 0
        token_offsets[text + 1] = size
    return tokens[:size].copy(), token_offsets


@kernel
def count_rows(terms: Array, offsets: Array, width: int) -> tuple[Array, Array, Array]:
    """How often each text holds each term, as CSR data, indices and row lengths. -1 is no term."""
    counts = np.empty(len(terms), np.float32)
    columns = np.empty(len(terms) + 1, np.int32)
    lengths = np.empty(len(offsets) - 1, np.int64)
    tally = np.zeros(width, np.int32)
    size = 0
    for text in range(len(lengths)):
        first = size
        for term in terms[offsets[text] : offsets[text + 1]]:
            if term >= 0:
                columns[size] = term
                size += tally[term] == 0
                tally[term] += 1
        for index in range(first, size):
            counts[index] = tally[columns[index]]
            tally[columns[index]] = 0
        lengths[text] = size - first
    return counts[:size].copy(), columns[:size].copy(), lengths
