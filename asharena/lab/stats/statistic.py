"""A statistic: one of a battle's counts over another."""

from typing import NamedTuple


class Statistic(NamedTuple):
    """One count over another. A count that starts with `/` is the whole battle's."""

    label: str
    above: str
    below: str
    is_share: bool = False
    scale: float = 1


def per_soldier(label: str, count: str) -> Statistic:
    return Statistic(label, count, "fielded")


def share(label: str, above: str, below: str) -> Statistic:
    return Statistic(label, above, below, is_share=True)
