"""Which referents of different documents are one entity. They are joined only on evidence.

A full name is evidence, unless something tells two bearers apart. Less than that, such as a
surname, counts only between documents that have other rare names in common.
"""
