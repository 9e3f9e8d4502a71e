"""Gather things that are linked, directly or through others."""

from collections.abc import Iterable, Sequence


def groups_of(count: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """Return the numbers below `count` in groups. Each link is a pair of them."""
    leaders = list(range(count))

    def leader(member: int) -> int:
        while leaders[member] != member:
            leaders[member] = member = leaders[leaders[member]]
        return member

    for one, other in links:
        leaders[leader(one)] = leader(other)
    groups: dict[int, list[int]] = {}
    for member in range(count):
        groups.setdefault(leader(member), []).append(member)
    return list(groups.values())
