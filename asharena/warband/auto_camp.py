"""The computer's choices in camp, for simulating a campaign. It follows simple priorities and does not search."""

from collections.abc import Iterable

from asharena.warband import camp
from asharena.warband.camp import Offer
from asharena.warband.progress import Member
from asharena.warband.warband import Warband
from sim.specs.effects import Attributes, Modifiers
from sim.specs.gear import Item

MAIN_WEAPON_RANK = 3  # beyond it, other abilities give more for their points
BEARABLE_LOAD = 0.02  # that better armour may add


def prepare_for_mission(warband: Warband, trains: bool = True) -> Warband:
    """Replace the lost and pick a squad. If it `trains`, it also spends what it has on that squad."""
    while camp.is_short_handed(warband):
        sizes = [member.class_id for member in warband.progress.members]
        warband = camp.hire(warband, min(warband.progress.schools, key=sizes.count)).take()
    ranked = sorted(warband.available, key=lambda each: (each.wounded, -warband.school(each.class_id).level))
    chosen = {member.id for member in ranked[: warband.squad_size]}
    warband = warband.but(squad=tuple(name for name in warband.members if name in chosen))
    if trains:
        for offers in (_levels, _training, _skills, _gear, _research):
            while offer := next((offer for offer in offers(warband) if not offer.why_not), None):
                warband = offer.take()
    return warband


def _classes(warband: Warband) -> list[str]:
    return list(dict.fromkeys(warband.members[name].class_id for name in warband.squad))


def _levels(warband: Warband) -> Iterable[Offer]:
    return [camp.level_up(warband, min(_classes(warband), key=lambda class_id: warband.school(class_id).level))]


def _training(warband: Warband) -> Iterable[Offer]:
    """One offer for each class, so that it saves up for its main weapon."""
    abilities = warband.content.abilities
    for class_id in _classes(warband):
        points, main = warband.school(class_id).points, warband.content.classes[class_id].weapon
        own = [name for name in warband.abilities(class_id) if abilities[name].derived != "best"]
        weapon = [name for name in own if main in abilities[name].weapons and points.get(name, 0) < MAIN_WEAPON_RANK]
        useful = [
            name
            for name in own
            if (abilities[name].attributes, abilities[name].modifiers) != (Attributes(), Modifiers())
        ]
        if wanted := weapon or useful:
            cost = warband.training(class_id).cost
            yield camp.train(warband, class_id, min(wanted, key=lambda name: cost(name, points.get(name, 0) + 1)))


def _skills(warband: Warband) -> Iterable[Offer]:
    for class_id in _classes(warband):
        for skill in warband.school(class_id).unlocked:
            if skill in warband.training(class_id).skills:
                yield camp.buy_skill(warband, class_id, skill)


def _gear(warband: Warband) -> Iterable[Offer]:
    """The spoils first, and then the dearest that it can afford."""
    items, stock = warband.content.items, warband.stock
    for gear in (*warband.progress.stores, *sorted(stock, key=lambda gear: -stock[gear])):
        for name in warband.squad:
            if gear in items and _would_help(warband, warband.members[name], items[gear]):
                yield camp.equip(warband, name, gear)


def _would_help(warband: Warband, member: Member, item: Item) -> bool:
    carried = next((gear for gear in member.gear if warband.kind_of(gear) == item.kind), None)
    if item.kind != "armour":
        return item.kind == "trinket" and carried is None
    worn = warband.content.items.get(carried or warband.content.classes[member.class_id].armour or "", Item())
    return sum(item.armour_by_side) > sum(worn.armour_by_side) and item.load <= worn.load + BEARABLE_LOAD


def _research(warband: Warband) -> Iterable[Offer]:
    wanted = {name for class_id in _classes(warband) for name in warband.training(class_id).research}
    return (camp.research(warband, name) for name in warband.progress.revealed if name in wanted)
