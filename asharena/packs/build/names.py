"""The ids that a reference may name."""

from asharena.packs.problems import advice, fold, quoted
from asharena.packs.yaml.nodes import Mapping, Node, Scalar, Sequence, is_null
from asharena.wording import listed
from sim.specs.content import Content

SECTIONS = tuple(Content.model_fields)


def singular(section: str) -> str:
    """`class` for `classes`."""
    if section.endswith("ies"):
        return f"{section.removesuffix('ies')}y"
    return section.removesuffix("es" if section.endswith("ses") else "s")


class KnownIds:
    """Ids by section, or by part of a scenario. A group that is not listed goes unchecked."""

    def __init__(self, groups: dict[str, list[str]], unread_text: str = "") -> None:
        self._groups = {group: {fold(name): name for name in names} for group, names in groups.items()}
        self._unread_text = fold(unread_text)

    def within(self, scenario: Mapping) -> "KnownIds":
        """These names, and those of a scenario's own sides, camps, zones and units."""
        names = KnownIds({part: _keys(scenario.get(part)) for part in ("sides", "camps", "zones")}, self._unread_text)
        names._groups |= self._groups | {"units": {fold(name): name for name in _ids_under(scenario)}}
        return names

    def within_campaign(self, campaign: Mapping, battles: list[Mapping | None]) -> "KnownIds":
        """These names, those of a campaign's own characters and missions, and the sides of its battles."""
        groups = {part: _keys(campaign.get(part)) for part in ("characters", "missions")}
        if all(battles):
            groups["sides"] = [side for battle in battles if battle for side in _keys(battle.get("sides"))]
        names = KnownIds(groups, self._unread_text)
        names._groups |= self._groups
        return names

    def has(self, name: str, groups: tuple[str, ...]) -> bool:
        return any(fold(name) in self._groups.get(group, ()) for group in groups)

    def find(self, name: str, groups: tuple[str, ...]) -> str | None:
        """The id as its definition spells it, or None if there is no such thing."""
        if any(group not in self._groups for group in groups):
            return name
        return next((self._groups[group][fold(name)] for group in groups if fold(name) in self._groups[group]), None)

    def may_be_unread(self, name: str) -> bool:
        """Whether a file that could not be read mentions the name. If so, missing it is no second mistake."""
        return bool(name) and fold(name) in self._unread_text

    def missing(self, name: str, groups: tuple[str, ...]) -> str:
        known = [known for group in groups for known in self._groups[group].values()]
        return f"there is no {listed(map(singular, groups))} {quoted(name)}; {advice(name, known)}"


def _keys(node: Node | None) -> list[str]:
    entries = node.entries.values() if isinstance(node, Mapping) else ()
    return [key.text for key, value in entries if not is_null(value)]


def _ids_under(node: Node) -> list[str]:
    if isinstance(node, Mapping) and isinstance(name := node.get("id"), Scalar):
        return [name.text.strip()]
    if isinstance(node, Mapping):
        return [name for _, value in node.entries.values() for name in _ids_under(value)]
    return [name for item in node.items for name in _ids_under(item)] if isinstance(node, Sequence) else []
