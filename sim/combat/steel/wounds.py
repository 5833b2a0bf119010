"""Wounds, and what they do: Shock, Pain, falling, fainting and bleeding (S5, S20-S28)."""

from sim.combat.steel import dice
from sim.combat.steel.fray import Blow, Guard, Hurt, Wound
from sim.combat.steel.ring import Ring
from sim.specs.steel import Harm, Severity


def harm_of(ring: Ring, blow: Blow) -> Harm:
    form = ring.manoeuvres[blow.form]
    stroke = getattr(ring.weapons[blow.weapon], str(form.roll), None)
    return (form.wound and form.wound.harm) or (stroke.harm if stroke else "blunt")


def terms_of(ring: Ring, blow: Blow, region: str) -> dict[str, int]:
    """All that adds to the margin to give the level of a blow's wound in a region (S21)."""
    form, weapon = ring.manoeuvres[blow.form], ring.weapons[blow.weapon]
    attacker, target, wounding = ring.builds[blow.attacker], ring.builds[blow.target], form.wound
    assert wounding is not None
    stroke, armour = getattr(weapon, str(form.roll), None), target.armour.get(region, 0)
    damage = (stroke.damage if stroke else 0) + wounding.damage + blow.damage
    damage += wounding.metal_damage * (wounding.metal in attacker.metal)
    if draw := wounding.draw:
        damage += draw.hard if armour > draw.soft_armour else draw.curved if weapon.curved else draw.soft
    lent = ring.fray.exchange.footings[blow.target].armour if ring.fray.exchange else 0
    return {"strength": attacker.strength, "weapon": damage, "toughness": -target.toughness, "armour": -armour - lent}


def level_of(ring: Ring, region: str, total: int, most: int | None = None) -> int:
    worst = len(ring.content.body_regions[region].levels)
    return max(0, min(total, worst, most or worst))


def hurt_by(ring: Ring, blow: Blow, botched_evasion: bool) -> Hurt | None:
    """Roll the place of a hit, and work out its wound."""
    wounding = ring.manoeuvres[blow.form].wound
    assert wounding is not None and blow.aim is not None
    regions = ring.content.hit_zones[blow.aim].regions
    region = regions[ring.draw(blow.attacker, "location", len(regions)) - 1]
    if region is None:
        return None
    terms = {"margin": blow.margin, **terms_of(ring, blow, region)}
    if botched_evasion:
        terms["botch"] = ring.rules.botched_evasion
    level = level_of(ring, region, sum(terms.values()), wounding.most)
    return Hurt(blow.target, blow.attacker, region, level, harm_of(ring, blow), terms)


def severity_of(ring: Ring, unit: str, region: str, level: int, harm: Harm) -> Severity:
    """A cell of the table, as this fighter feels it (S22)."""
    cell = ring.content.body_regions[region].levels[level - 1] if level else Severity()
    return Severity.model_construct(
        shock=cell.shock,
        pain=max(0, cell.pain - ring.builds[unit].willpower),
        blood_loss=cell.blood_loss // (ring.rules.blunt_bleeding if harm == "blunt" else 1),
        effect=cell.effect,
    )


def inflict(ring: Ring, hurt: Hurt) -> None:
    unit, fighter = hurt.unit, ring.fighters[hurt.unit]
    cell = severity_of(ring, unit, hurt.region, hurt.level, hurt.harm)
    facts = {"by": hurt.by, "region": hurt.region, "level": hurt.level, "harm": hurt.harm, "terms": dict(hurt.terms)}
    ring.note("wound", unit, **facts, **dict(cell))
    if not hurt.level or fighter.out:
        return
    old = fighter.wounds.get(hurt.region, Wound())
    worst = max(old.level, hurt.level), max(old.pain, cell.pain), max(old.blood_loss, cell.blood_loss)
    fighter.wounds[hurt.region] = Wound(*worst)
    if cell.effect == "out":
        put_out(ring, unit)
        return
    overflows = shock(ring, unit, cell.shock)
    if cell.effect in ("drops_weapon", "maims"):
        drop_weapon(ring, unit)
    _check_balance(ring, hurt, overflows)
    if cell.effect == "cripples":
        fall(ring, unit)
    _check_senses(ring, hurt)


def shock(ring: Ring, unit: str, amount: int) -> bool:
    """Take declared dice, then the pool, and carry the rest. Returns whether any is carried (S24)."""
    for declared in _unrolled(ring, unit):
        taken = min(amount, max(0, declared.dice + declared.bonus))
        from_dice = min(taken, declared.dice)
        declared.dice, declared.bonus = declared.dice - from_dice, declared.bonus - (taken - from_dice)
        amount -= taken
        if isinstance(declared, Blow):
            declared.aside, amount = max(0, declared.aside - amount), max(0, amount - declared.aside)
    fighter = ring.fighters[unit]
    carried = max(0, amount - fighter.pool)
    ring.set_pool(unit, fighter.pool - amount, "shock")
    fighter.shock += carried
    return carried > 0


def fall(ring: Ring, unit: str) -> None:
    if not ring.fighters[unit].prone:
        ring.fighters[unit].prone = True
        ring.note("mishap", unit, mishap="falls")
        ring.halve(unit, "fall")


def drop_weapon(ring: Ring, unit: str) -> None:
    if ring.builds[unit].weapon and ring.fighters[unit].grip in ("full", "half"):
        ring.fighters[unit].grip = "dropped"
        ring.note("mishap", unit, mishap="drops_weapon")


def put_out(ring: Ring, unit: str) -> None:
    ring.fighters[unit].out, ring.fighters[unit].pool = True, 0


def pool_of(ring: Ring, unit: str, missile: bool = False, higher: bool = False, carried: int = 0) -> int:
    """What a refresh would give (S5)."""
    build, fighter, rules = ring.builds[unit], ring.fighters[unit], ring.rules
    skill = (build.aim if missile else build.reflex) + build.proficiency - build.pool_load
    pool = max(0, skill - max(fighter.pain, carried)) + rules.footing_dice * higher
    for halved in (build.health - fighter.bled == 1, fighter.prone):
        pool = int(pool * rules.halving) if halved else pool
    return pool if fighter.able else 0


def begin_round(ring: Ring, unit: str, higher: bool = False) -> None:
    """The blood-loss roll and the refresh (S5, S7, S28)."""
    build, fighter = ring.builds[unit], ring.fighters[unit]
    if fighter.blood_loss and not ring.roll(unit, "bleeding", build.endurance, fighter.blood_loss).successes:
        fighter.bled += 1
        ring.note("mishap", unit, mishap="bleeds")
        if fighter.bled >= build.health:
            put_out(ring, unit)
    fighter.helpless = max(0, fighter.helpless - 1)
    ring.set_pool(unit, pool_of(ring, unit, higher=higher, carried=fighter.shock), "refresh")
    fighter.shock, fighter.charge = 0, None
    for bout in fighter.bouts.values():
        bout.guarded = bout.surprised = False


def _unrolled(ring: Ring, unit: str) -> list[Blow | Guard]:
    blows = [blow for blow in ring.fray.exchange.blows if blow.result is None] if ring.fray.exchange else []
    own = [blow for blow in blows if blow.attacker == unit]
    guards = [*(blow.cover for blow in own), *(blow.guard for blow in blows if blow.target == unit)]
    return [*own, *(guard for guard in guards if guard)]


def _check_balance(ring: Ring, hurt: Hurt, overflows: bool) -> None:
    count = knockdown_dice(ring, hurt.unit, hurt.region, hurt.level, overflows)
    if count is None or ring.fighters[hurt.unit].prone:
        return
    if not ring.roll(hurt.unit, "knockdown", count, ring.rules.knockdown_number).successes:
        fall(ring, hurt.unit)


def knockdown_dice(ring: Ring, unit: str, region: str, level: int, overflows: bool) -> int | None:
    """The dice of the roll to stay up, if the wound forces one: by itself, or as its Shock `overflows` the pool."""
    least = ring.content.body_regions[region].knockdown_from
    if not (overflows or (least is not None and level >= least)):
        return None
    return ring.builds[unit].knockdown + (least is not None) * _check_dice(ring, level)


def out_chance(ring: Ring, unit: str, region: str, level: int, harm: Harm) -> float:
    """That a wound puts the fighter out of the battle: by itself, or by a botched knockout roll (S27)."""
    if level and ring.content.body_regions[region].levels[level - 1].effect == "out":
        return 1.0
    if not (level and stuns(ring, region, level, harm)):
        return 0.0
    return dice.botch_chance(
        max(0, knockout_dice(ring, unit, level)), ring.rules.knockout_number, ring.rules.botch_ones
    )


def stuns(ring: Ring, region: str, level: int, harm: Harm) -> bool:
    """Whether a wound forces a knockout roll (S27)."""
    spec = ring.content.body_regions[region]
    thresholds = (spec.knockout_from, spec.blunt_knockout_from if harm == "blunt" else None)
    return any(least is not None and level >= least for least in thresholds)


def knockout_dice(ring: Ring, unit: str, level: int) -> int:
    return ring.builds[unit].knockout + _check_dice(ring, level)


def _check_senses(ring: Ring, hurt: Hurt) -> None:
    unit, fighter = hurt.unit, ring.fighters[hurt.unit]
    if not stuns(ring, hurt.region, hurt.level, hurt.harm):
        return
    roll = ring.roll(unit, "knockout", knockout_dice(ring, unit, hurt.level), ring.rules.knockout_number)
    if roll.successes:
        return
    ring.note("mishap", unit, mishap="knocked_out")
    fall(ring, unit)
    ring.set_pool(unit, 0, "knockout")
    # The round in hand does not count.
    fighter.helpless = max(fighter.helpless, 1 + ring.draw(unit, "rounds", ring.rules.knockout_die))
    if roll.botch:
        put_out(ring, unit)


def _check_dice(ring: Ring, level: int) -> int:
    return ring.rules.check_dice * (ring.rules.check_level - level)
