"""The choices of the camp. Each is an offer that holds the warband as it would then be, so it can be shown first."""

import random
from dataclasses import dataclass

from asharena.packs.titles import title_of
from asharena.warband.progress import Member
from asharena.warband.warband import Warband
from sim.specs.training import HIGHEST_RANK


class Refused(Exception):
    """The camp does not allow this. The text says why, in a player's words."""


@dataclass(frozen=True)
class Offer:
    """`after` shows the effect even of what cannot be afforded yet; only `take` checks."""

    after: Warband
    price: str = ""
    why_not: str | None = None

    def take(self) -> Warband:
        if self.why_not:
            raise Refused(self.why_not)
        return self.after


def points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"


def level_up(warband: Warband, class_id: str) -> Offer:
    """Spend experience on a class's next level (W5)."""
    level, costs = warband.school(class_id).level, warband.campaign.levels.experience
    if level > len(costs):
        return Offer(warband, why_not="this is the highest level")
    return _priced(warband.with_school(class_id, level=level + 1), costs[level - 1], "experience")


def train(warband: Warband, class_id: str, ability: str) -> Offer:
    """Spend training points on an ability's next rank (W5)."""
    spec, own = warband.content.abilities[ability], warband.school(class_id).points
    rank = own.get(ability, 0) + 1
    if ability not in warband.abilities(class_id):
        return Offer(warband, why_not="the class does not have this ability")
    if spec.derived == "best":
        return Offer(warband, why_not="it follows other abilities, and is never trained")
    if rank > HIGHEST_RANK:
        return Offer(warband, why_not="this is the highest rank")
    cost, free = warband.training(class_id).cost(ability, rank), warband.free_points(class_id)
    why_not = None if cost <= free else f"that takes {points(cost)}, and the class has {free}; levels bring more"
    return Offer(warband.with_school(class_id, points={**own, ability: rank}), points(cost), why_not)


def research(warband: Warband, ability: str) -> Offer:
    """Pay for an ability that a mission or an enemy has revealed (W6)."""
    progress = warband.progress
    if ability in progress.researched:
        return Offer(warband, why_not="it is researched already")
    if ability not in progress.revealed:
        return Offer(warband, why_not="nothing has revealed it yet")
    return _priced(warband.but(researched=(*progress.researched, ability)), warband.content.abilities[ability].price)


def buy_skill(warband: Warband, class_id: str, skill: str) -> Offer:
    """Pay for a skill that has unlocked (W6)."""
    school, lesson = warband.school(class_id), warband.training(class_id).skills[skill]
    if skill in warband.skills(class_id):
        return Offer(warband, why_not="the class knows it already")
    offer = _priced(warband.with_school(class_id, bought=(*school.bought, skill)), lesson.price)
    if skill in school.unlocked:
        return offer
    met = warband.meets(class_id, skill)
    why_not = "it unlocks after the next mission" if met else f"it needs {needs_of(warband, class_id, skill)}"
    return Offer(offer.after, offer.price, why_not)


def needs_of(warband: Warband, class_id: str, skill: str) -> str:
    """Such as `Marksmanship 2 and level 3`."""
    lesson = warband.training(class_id).skills[skill]
    rank = f"{title_of(warband.content.abilities, lesson.ability)} {lesson.rank}"
    return f"{rank} and level {lesson.level}" if lesson.level > 1 else rank


def equip(warband: Warband, member_id: str, gear: str) -> Offer:
    """Give a member a piece from the stores, or else a new one. What it had of that kind goes to the stores."""
    member, stores = warband.members[member_id], list(warband.progress.stores)
    if why_not := why_not_carry(warband, member, gear):
        return Offer(warband, why_not=why_not)
    spare = gear in stores
    if not spare and gear not in warband.stock:
        return Offer(warband, why_not="there is none to spare, and none for sale")
    if spare:
        stores.remove(gear)
    replaced = [piece for piece in member.gear if warband.kind_of(piece) == warband.kind_of(gear)]
    carried = (*(piece for piece in member.gear if piece not in replaced), gear)
    after = warband.with_member(member.but(gear=carried)).but(stores=(*stores, *replaced))
    return Offer(after, "from the stores") if spare else _priced(after, warband.stock[gear])


def unequip(warband: Warband, member_id: str, gear: str) -> Offer:
    member = warband.members[member_id]
    if gear not in member.gear:
        return Offer(warband, why_not=f"{member.name} does not carry it")
    after = warband.with_member(member.but(gear=tuple(piece for piece in member.gear if piece != gear)))
    return Offer(after.but(stores=(*warband.progress.stores, gear)), "carried")


def why_not_carry(warband: Warband, member: Member, gear: str) -> str | None:
    content, kind = warband.content, warband.content.classes[member.class_id]
    if gear in (*member.gear, *member.keepsakes, kind.weapon, kind.sidearm, kind.thrown, kind.armour, kind.shield):
        return f"{member.name} has that already"
    if gear in content.items:
        return f"{member.name} does not use a shield" if warband.kind_of(gear) == "shield" and not kind.shield else None
    if any(gear in content.abilities[ability].weapons for ability in warband.abilities(member.class_id)):
        return None
    return f"{member.name}’s class has no ability with such a weapon"


def recruit_of(warband: Warband, class_id: str) -> Member:
    """Who would sign on in this class. It is settled by the warband's seed, so loading again brings nobody better."""
    progress, recruits = warband.progress, warband.campaign.recruits
    names = list(recruits.names)
    random.Random(f"{progress.seed} names").shuffle(names)
    taken = {member.name for member in (*progress.members, *progress.lost)}
    free = [name for name in names if name not in taken] or [f"{name} {progress.hired + 1}" for name in names]
    luck = random.Random(f"{progress.seed} {len(progress.victories)} {progress.hired} {class_id}")
    name = free[list(progress.schools).index(class_id) % len(free)]
    traits = (luck.choice(recruits.traits),) if recruits.traits else ()
    return Member(id=f"recruit #{progress.hired + 1}", name=name, class_id=class_id, traits=traits)


def hire(warband: Warband, class_id: str) -> Offer:
    """Take on a recruit of a class that the warband has had. It is as well trained as the rest of its class (W5)."""
    after = warband.joined_by(recruit_of(warband, class_id)).but(hired=warband.progress.hired + 1)
    if is_short_handed(warband):
        return Offer(after, "a volunteer")
    return _priced(after, warband.campaign.recruits.price)


def is_short_handed(warband: Warband) -> bool:
    """Whether it cannot fill a squad. Recruits are then free, so that no loss leaves a warband unable to go on."""
    return len(warband.available) < warband.squad_size


def _priced(after: Warband, cost: int, purse: str = "credits") -> Offer:
    held = getattr(after.progress, purse)
    if held < cost:
        return Offer(after, f"{cost} {purse}", f"that takes {cost} {purse}, and you have {held}")
    return Offer(after.but(**{purse: held - cost}), f"{cost} {purse}")
