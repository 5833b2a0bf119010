"""Wounds, and what they do: Shock, Pain, falling, fainting and bleeding (S5, S20-S28)."""

from sim.combat.steel import dice
from sim.combat.steel.context import SteelContext
from sim.combat.steel.state import Blow, Guard, NewWound, Wound
from sim.specs.steel import Harm, Severity


def harm_of(steel: SteelContext, blow: Blow) -> Harm:
    form = steel.manoeuvres[blow.form]
    stroke = getattr(steel.weapons[blow.weapon], str(form.roll), None)
    return (form.wound and form.wound.harm) or (stroke.harm if stroke else "blunt")


def terms_of(steel: SteelContext, blow: Blow, region: str) -> dict[str, int]:
    """All that adds to the margin to give the level of a blow's wound in a region (S21)."""
    form, weapon = steel.manoeuvres[blow.form], steel.weapons[blow.weapon]
    attacker, target, wounding = steel.builds[blow.attacker], steel.builds[blow.target], form.wound
    assert wounding is not None
    stroke, armour = getattr(weapon, str(form.roll), None), target.armour.get(region, 0)
    damage = (stroke.damage if stroke else 0) + wounding.damage + blow.damage
    damage += wounding.metal_damage * (wounding.metal in attacker.metal)
    if draw := wounding.draw:
        damage += draw.hard if armour > draw.soft_armour else draw.curved if weapon.curved else draw.soft
    added = steel.state.exchange.footings[blow.target].armour if steel.state.exchange else 0
    return {"strength": attacker.strength, "weapon": damage, "toughness": -target.toughness, "armour": -armour - added}


def level_of(steel: SteelContext, region: str, total: int, most: int | None = None) -> int:
    """The level of a wound whose terms add up to `total`."""
    worst = len(steel.content.body_regions[region].levels)
    return max(0, min(total, worst, most or worst))


def wound_from(steel: SteelContext, blow: Blow, botched_evasion: bool) -> NewWound | None:
    """Roll the place of a hit, and work out its wound."""
    wounding = steel.manoeuvres[blow.form].wound
    assert wounding is not None and blow.aim is not None
    regions = steel.content.hit_zones[blow.aim].regions
    region = regions[steel.draw(blow.attacker, "location", len(regions)) - 1]
    if region is None:
        return None
    terms = {"margin": blow.margin, **terms_of(steel, blow, region)}
    if botched_evasion:
        terms["botch"] = steel.rules.botched_evasion
    level = level_of(steel, region, sum(terms.values()), wounding.most)
    return NewWound(blow.target, blow.attacker, region, level, harm_of(steel, blow), terms)


def severity_of(steel: SteelContext, unit: str, region: str, level: int, harm: Harm) -> Severity:
    """A cell of the wound table, adjusted for the fighter's Willpower and the kind of harm (S22)."""
    cell = steel.content.body_regions[region].levels[level - 1] if level else Severity()
    return Severity.model_construct(
        shock=cell.shock,
        pain=max(0, cell.pain - steel.builds[unit].willpower),
        blood_loss=cell.blood_loss // (steel.rules.blunt_bleeding if harm == "blunt" else 1),
        effect=cell.effect,
    )


def inflict(steel: SteelContext, wound: NewWound) -> None:
    """Give a wound, with its Shock and the rolls that it forces."""
    unit, fighter = wound.unit, steel.fighters[wound.unit]
    cell = severity_of(steel, unit, wound.region, wound.level, wound.harm)
    steel.note(
        {
            "event": "wound",
            "unit": unit,
            "by": wound.by,
            "region": wound.region,
            "level": wound.level,
            "harm": wound.harm,
            "terms": dict(wound.terms),
            "shock": cell.shock,
            "pain": cell.pain,
            "blood_loss": cell.blood_loss,
            "effect": cell.effect,
        }
    )
    if not wound.level or fighter.out:
        return
    old = fighter.wounds.get(wound.region, Wound())
    worst = max(old.level, wound.level), max(old.pain, cell.pain), max(old.blood_loss, cell.blood_loss)
    fighter.wounds[wound.region] = Wound(*worst)
    if cell.effect == "out":
        put_out(steel, unit)
        return
    overflows = shock(steel, unit, cell.shock)
    if cell.effect in ("drops_weapon", "maims"):
        drop_weapon(steel, unit)
    _roll_knockdown(steel, wound, overflows)
    if cell.effect == "cripples":
        fall(steel, unit)
    _roll_knockout(steel, wound)


def shock(steel: SteelContext, unit: str, amount: int) -> bool:
    """Take declared dice, then the pool, and carry the rest. Returns whether any is carried (S24)."""
    for declared in _unrolled(steel, unit):
        taken = min(amount, max(0, declared.dice + declared.bonus))
        from_dice = min(taken, declared.dice)
        declared.dice, declared.bonus = declared.dice - from_dice, declared.bonus - (taken - from_dice)
        amount -= taken
        if isinstance(declared, Blow):
            declared.aside, amount = max(0, declared.aside - amount), max(0, amount - declared.aside)
    fighter = steel.fighters[unit]
    carried = max(0, amount - fighter.pool)
    steel.set_pool(unit, fighter.pool - amount, "shock")
    fighter.shock += carried
    return carried > 0


def fall(steel: SteelContext, unit: str) -> None:
    if not steel.fighters[unit].prone:
        steel.fighters[unit].prone = True
        steel.note_mishap(unit, "falls")
        steel.halve(unit, "fall")


def drop_weapon(steel: SteelContext, unit: str) -> None:
    if steel.builds[unit].weapon and steel.fighters[unit].grip in ("full", "half"):
        steel.fighters[unit].grip = "dropped"
        steel.note_mishap(unit, "drops_weapon")


def put_out(steel: SteelContext, unit: str) -> None:
    steel.fighters[unit].out, steel.fighters[unit].pool = True, 0


def pool_of(steel: SteelContext, unit: str, missile: bool = False, higher: bool = False, carried: int = 0) -> int:
    """What a refresh would give (S5)."""
    build, fighter, rules = steel.builds[unit], steel.fighters[unit], steel.rules
    skill = (build.aim if missile else build.reflex) + build.proficiency - build.pool_load
    pool = max(0, skill - max(fighter.pain, carried)) + rules.footing_dice * higher
    for halved in (build.health - fighter.bled == 1, fighter.prone):
        pool = int(pool * rules.halving) if halved else pool
    return pool if fighter.able else 0


def begin_round(steel: SteelContext, unit: str, higher: bool = False) -> None:
    """The blood-loss roll and the refresh (S5, S7, S28)."""
    build, fighter = steel.builds[unit], steel.fighters[unit]
    if fighter.blood_loss and not steel.roll(unit, "bleeding", build.endurance, fighter.blood_loss).successes:
        fighter.bled += 1
        steel.note_mishap(unit, "bleeds")
        if fighter.bled >= build.health:
            put_out(steel, unit)
    fighter.helpless = max(0, fighter.helpless - 1)
    steel.set_pool(unit, pool_of(steel, unit, higher=higher, carried=fighter.shock), "refresh")
    fighter.shock, fighter.charge = 0, None
    for bout in fighter.bouts.values():
        bout.guarded = bout.surprised = False


def _unrolled(steel: SteelContext, unit: str) -> list[Blow | Guard]:
    blows = [blow for blow in steel.state.exchange.blows if blow.result is None] if steel.state.exchange else []
    own = [blow for blow in blows if blow.attacker == unit]
    guards = [*(blow.cover for blow in own), *(blow.guard for blow in blows if blow.target == unit)]
    return [*own, *(guard for guard in guards if guard)]


def _roll_knockdown(steel: SteelContext, wound: NewWound, overflows: bool) -> None:
    count = knockdown_dice(steel, wound.unit, wound.region, wound.level, overflows)
    if count is None or steel.fighters[wound.unit].prone:
        return
    if not steel.roll(wound.unit, "knockdown", count, steel.rules.knockdown_number).successes:
        fall(steel, wound.unit)


def knockdown_dice(steel: SteelContext, unit: str, region: str, level: int, overflows: bool) -> int | None:
    """The dice of the roll to stay up, if the wound forces one: by itself, or as its Shock `overflows` the pool."""
    least = steel.content.body_regions[region].knockdown_from
    if not (overflows or (least is not None and level >= least)):
        return None
    return steel.builds[unit].knockdown + (least is not None) * _check_dice(steel, level)


def out_chance(steel: SteelContext, unit: str, region: str, level: int, harm: Harm) -> float:
    """The chance that a wound puts the fighter out of the battle, at once or by a botched knockout roll (S27)."""
    if level and steel.content.body_regions[region].levels[level - 1].effect == "out":
        return 1.0
    if not (level and stuns(steel, region, level, harm)):
        return 0.0
    return dice.botch_chance(
        max(0, knockout_dice(steel, unit, level)), steel.rules.knockout_number, steel.rules.botch_ones
    )


def stuns(steel: SteelContext, region: str, level: int, harm: Harm) -> bool:
    """Whether a wound forces a knockout roll (S27)."""
    spec = steel.content.body_regions[region]
    thresholds = (spec.knockout_from, spec.blunt_knockout_from if harm == "blunt" else None)
    return any(least is not None and level >= least for least in thresholds)


def knockout_dice(steel: SteelContext, unit: str, level: int) -> int:
    return steel.builds[unit].knockout + _check_dice(steel, level)


def _roll_knockout(steel: SteelContext, wound: NewWound) -> None:
    unit, fighter = wound.unit, steel.fighters[wound.unit]
    if not stuns(steel, wound.region, wound.level, wound.harm):
        return
    roll = steel.roll(unit, "knockout", knockout_dice(steel, unit, wound.level), steel.rules.knockout_number)
    if roll.successes:
        return
    steel.note_mishap(unit, "knocked_out")
    fall(steel, unit)
    steel.set_pool(unit, 0, "knockout")
    # The current round does not count.
    fighter.helpless = max(fighter.helpless, 1 + steel.draw(unit, "rounds", steel.rules.knockout_die))
    if roll.botch:
        put_out(steel, unit)


def _check_dice(steel: SteelContext, level: int) -> int:
    return steel.rules.check_dice * (steel.rules.check_level - level)
