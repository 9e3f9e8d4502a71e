"""Connected components of a graph, by union-find."""

from collections.abc import Iterable, Sequence


def groups_of(count: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """Return the connected components of the nodes 0 to `count` - 1. Each link is a pair of nodes."""
    parents = list(range(count))

    def root(member: int) -> int:
        while parents[member] != member:
            parents[member] = member = parents[parents[member]]
        return member

    for one, other in links:
        parents[root(one)] = root(other)
    groups: dict[int, list[int]] = {}
    for member in range(count):
        groups.setdefault(root(member), []).append(member)
    return list(groups.values())
