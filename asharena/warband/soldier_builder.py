"""Members as soldiers. Training becomes ordinary items, weapons and skills, so a battle knows nothing of campaigns."""

from typing import Any

from asharena.packs.titles import title_of
from asharena.warband.progress import Member
from asharena.warband.warband import Warband
from sim.specs.content import Content
from sim.specs.effects import Attributes
from sim.specs.gear import Item
from sim.specs.soldier import Soldier
from sim.specs.steel import MOST_SKILL


class SoldierBuilder:
    """Ask for each `soldier`, and then for the `content` that they need. What is made here has an `@` in its id."""

    def __init__(self, warband: Warband) -> None:
        self._warband = warband
        self._made: dict[str, dict[str, Any]] = {"classes": {}, "items": {}, "skills": {}, "weapons": {}}

    def soldier(self, member: Member) -> Soldier:
        warband, class_id = self._warband, member.class_id
        kind, gear = warband.content.classes[class_id], {warband.kind_of(piece): piece for piece in member.gear}
        self._made["classes"][class_id] = kind.model_copy(update={"skills": ()})
        own = [weapon for weapon in (kind.weapon, kind.sidearm, kind.thrown) if weapon]
        held: dict[str, str] = {warband.content.weapons[weapon].kind: weapon for weapon in own}
        held |= {slot: piece for slot, piece in gear.items() if slot in ("ranged", "melee", "thrown")}
        slots = iter(("weapon", "sidearm"))
        wound = warband.campaign.wound if member.wounded else None
        carried = (*member.keepsakes, gear.get("trinket"), wound)
        return Soldier.model_validate(
            {
                "id": member.id,
                "name": member.name,
                "class": class_id,
                **{
                    "thrown" if slot == "thrown" else next(slots): self._weapon(class_id, weapon)
                    for slot, weapon in held.items()
                },
                "armour": gear.get("armour"),
                "shield": gear.get("shield"),
                "items": [*filter(None, carried), self._growth(member), *self._ranks(class_id)],
                "skills": [self._skill(class_id, skill) for skill in warband.skills(class_id)],
                "traits": member.traits,
            }
        )

    def outsider(self, soldier: Soldier) -> Soldier:
        """Anyone else in the battle. The warband's classes lose their usual skills, so it must name its own."""
        usual = self._warband.content.classes[soldier.class_id].skills
        return soldier.model_copy(update={"skills": (*usual, *soldier.skills)})

    def content(self) -> Content:
        base = self._warband.content
        return base.model_copy(update={name: getattr(base, name) | made for name, made in self._made.items()})

    def _make(self, section: str, name: str, spec: Any) -> str:
        self._made[section][name] = spec
        return name

    def _weapon(self, class_id: str, weapon: str) -> str:
        warband, content = self._warband, self._warband.content
        trained = [
            (content.abilities[ability], warband.rank(class_id, ability))
            for ability in warband.abilities(class_id)
            if weapon in content.abilities[ability].weapons
        ]
        spec = content.weapons[weapon]
        damage = round(spec.damage * (1 + sum(ability.damage * rank for ability, rank in trained)))
        proficiency = min(spec.proficiency + sum(ability.proficiency * rank for ability, rank in trained), MOST_SKILL)
        if (damage, proficiency) == (spec.damage, spec.proficiency):
            return weapon
        changes = {"damage": damage, "proficiency": proficiency, "name": title_of(content.weapons, weapon)}
        changes["model"] = spec.model or weapon
        return self._make("weapons", f"{weapon}@{class_id}", spec.model_copy(update=changes))

    def _skill(self, class_id: str, skill: str) -> str:
        skills, share = self._warband.content.skills, self._warband.share(class_id, skill)
        if share == skills[skill].share:
            return skill
        changes = {"share": share, "name": title_of(skills, skill)}
        return self._make("skills", f"{skill}@{class_id}", skills[skill].model_copy(update=changes))

    def _growth(self, member: Member) -> str:
        item = Item(name="Growth", attributes=Attributes(**self._warband.growth(member)))
        return self._make("items", f"growth@{member.id}", item)

    def _ranks(self, class_id: str) -> list[str]:
        warband, items = self._warband, []
        for ability in warband.abilities(class_id):
            spec = warband.content.abilities[ability]
            if rank := warband.rank(class_id, ability):
                item = Item(name=spec.name, attributes=spec.attributes, modifiers=spec.modifiers)
                items += [self._make("items", f"rank@{ability}", item)] * rank
        return items
