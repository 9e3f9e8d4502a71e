"""Gather things that are linked, directly or through others."""

from collections.abc import Iterable


def groups_of(count: int, links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in groups."""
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
