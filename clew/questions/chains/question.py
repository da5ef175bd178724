"""A chain question. `Graph.chains` says what its options mean, and has checked them."""

from dataclasses import dataclass

from clew.errors import InputError
from clew.results.chains import DEFAULT_HOPS


@dataclass(frozen=True, kw_only=True)
class ChainQuestion:
    topics: tuple[str, ...]
    k: int
    method: str
    max_hops: int | None = None
    hops: int | None = None
    directed: bool = False
    avoid: tuple[str, ...] = ()
    via: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    skip_relations: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    diverse: bool = False
    specific: bool = False
    threshold: float = 0.0
    top: int = 0
    kernel: str | None = None

    def __post_init__(self) -> None:
        if self.hops is not None and self.max_hops is not None:
            raise InputError("Give either an exact number of hops or a limit, not both.")

    @property
    def hop_limit(self) -> int:
        return self.hops or self.max_hops or DEFAULT_HOPS

    @property
    def lengths(self) -> range:
        return range(self.hops or 1, self.hop_limit + 1)
