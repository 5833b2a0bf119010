weapons:
  # Ranged, in the order in which they react when full: the more a watcher gives up by firing, the later it fires.
  repeater:
    name: Repeating crossbow
    description: Light bolts from a hopper. Reacts first, but armour blunts it.
    model: repeater
    steel: light_bolt
    tags: [bow]
    prone: true
    damage: 14
    pierce: 3
    accuracy: 0.75
    magazine: 12
    ammo: 48
    burst: 2
    attack_rounds: 5
    rate: 3
    reload: 3
    aim_time: 0.3
    range: {min: 0, effective: 450, max: 950}
  short_bow:
    name: Short bow
    description: Quick arrows at middling range.
    model: short_bow
    steel: arrow
    tags: [bow]
    damage: 24
    pierce: 1
    accuracy: 0.8
    magazine: 6
    ammo: 30
    attack_rounds: 2
    rate: 1.6
    reload: 2.5
    aim_time: 0.3
    range: {min: 48, effective: 500, max: 1000}
  pistol:
    name: Duck-foot pistol
    description: Four barrels, deadly across a room.
    model: pistol
    steel: pistol_ball
    tags: [powder]
    prone: true
    damage: 22
    pierce: 4
    accuracy: 0.7
    magazine: 6
    ammo: 18
    attack_rounds: 3
    rate: 1.5
    reload: 4
    aim_time: 0.2
    range: {min: 0, effective: 320, max: 700}
  longbow:
    name: Longbow
    description: A handful of heavy arrows from far off. Whoever is hit keeps their head down.
    model: longbow
    steel: war_arrow
    tags: [bow]
    damage: 27
    pierce: 2
    accuracy: 0.75
    inflicts: cowed
    magazine: 4
    ammo: 28
    attack_rounds: 2
    rate: 0.8
    reload: 2.5
    aim_time: 0.6
    wind_up: 0.8
    range: {min: 96, effective: 800, max: 1400}
  sling:
    name: Sling
    description: Never short of stones.
    model: sling
    steel: sling_stone
    damage: 25
    pierce: 3
    accuracy: 0.7
    magazine: 4
    attack_rounds: 3
    rate: 0.7
    reload: 2
    aim_time: 0.7
    wind_up: 0.8
    range: {min: 64, effective: 500, max: 1000}
  crossbow:
    name: Crossbow
    description: One bolt that goes through armour.
    model: crossbow
    steel: quarrel
    tags: [bow]
    prone: true
    damage: 42
    pierce: 6
    accuracy: 0.85
    ammo: 16
    reload: 3.5
    aim_time: 0.6
    range: {min: 0, effective: 650, max: 1150}
  musket:
    name: Musket
    description: One ball down a long lane. Reacts last, and takes an age to load.
    model: musket
    steel: musket_ball
    tags: [powder]
    prone: true
    damage: 58
    pierce: 8
    accuracy: 0.85
    ammo: 12
    reload: 6
    aim_time: 1.2
    wind_up: 1.28
    range: {min: 128, effective: 1150, max: 1900}

  # Melee. Long weapons hit harder; short ones swing sooner, pierce more and crit more.
  knife:
    name: Knife
    kind: melee
    model: knife
    steel: dagger
    damage: 20
    pierce: 8
    accuracy: 0.9
    critical: 1.4
    attack_rounds: 2
    rate: 0.8
    aim_time: 0.1
    wind_up: 0.25
    reach: {min: 32, close: 48, max: 80}
  short_sword:
    name: Short sword
    kind: melee
    model: short_sword
    steel: gladius
    damage: 24
    pierce: 6
    accuracy: 0.9
    critical: 1.25
    attack_rounds: 2
    rate: 0.7
    aim_time: 0.15
    wind_up: 0.3
    reach: {min: 32, close: 64, max: 96}
  twin_blades:
    name: Twin blades
    kind: melee
    model: twin_blades
    steel: twin_gladii
    damage: 25
    pierce: 5
    accuracy: 0.7
    critical: 1.25
    attack_rounds: 4
    rate: 0.8
    aim_time: 0.15
    wind_up: 0.3
    reach: {min: 32, close: 64, max: 96}
  cutlass:
    name: Cutlass
    kind: melee
    model: cutlass
    steel: sabre
    damage: 28
    pierce: 3
    accuracy: 0.85
    critical: 1.1
    attack_rounds: 2
    rate: 0.6
    aim_time: 0.2
    wind_up: 0.35
    reach: {min: 48, close: 80, max: 112}
  mace:
    name: Mace
    kind: melee
    model: mace
    steel: mace
    damage: 31
    pierce: 6
    accuracy: 0.8
    critical: 1.1
    attack_rounds: 2
    rate: 0.55
    aim_time: 0.25
    wind_up: 0.4
    reach: {min: 48, close: 80, max: 112}
  sword:
    name: Sword
    kind: melee
    model: sword
    steel: arming_sword
    damage: 30
    pierce: 3
    accuracy: 0.85
    attack_rounds: 2
    rate: 0.55
    aim_time: 0.25
    wind_up: 0.4
    reach: {min: 48, close: 80, max: 128}
  staff:
    name: Staff
    kind: melee
    model: staff
    steel: quarterstaff
    damage: 19
    accuracy: 0.85
    attack_rounds: 2
    rate: 0.6
    aim_time: 0.3
    wind_up: 0.4
    reach: {min: 48, close: 96, max: 144}
  great_axe:
    name: Great axe
    description: A hit splinters the target's shield.
    kind: melee
    model: great_axe
    steel: poleaxe
    damage: 45
    pierce: 2
    accuracy: 0.8
    inflicts: splintered
    attack_rounds: 2
    rate: 0.4
    aim_time: 0.4
    wind_up: 0.55
    reach: {min: 64, close: 96, max: 144}
  spear:
    name: Spear
    kind: melee
    model: spear
    steel: spear
    damage: 32
    pierce: 2
    accuracy: 0.8
    attack_rounds: 2
    rate: 0.5
    aim_time: 0.35
    wind_up: 0.45
    reach: {min: 64, close: 112, max: 160}
  polearm:
    name: Polearm
    kind: melee
    model: polearm
    steel: poleaxe
    damage: 32
    pierce: 1
    accuracy: 0.7
    attack_rounds: 2
    rate: 0.4
    aim_time: 0.45
    wind_up: 0.55
    reach: {min: 80, close: 128, max: 176}

  # Thrown. They fly over cover.
  javelin:
    name: Javelin
    description: Hurts only whom it lands on.
    kind: thrown
    model: javelin
    steel: javelin
    damage: 46
    pierce: 5
    accuracy: 0.85
    ammo: 3
    arc: 0.14
    blast: 8
    range: {min: 96, effective: 420, max: 640}
  fire_pot:
    name: Fire pot
    description: Sets everyone near it alight, and burns wooden cover away.
    kind: thrown
    model: fire_pot
    steel: blast
    damage: 32
    pierce: 10
    accuracy: 0.95
    inflicts: burning
    ammo: 3
    blast: 96
    breaks_cover: true
    wind_up: 0.8
    range: {min: 128, effective: 520, max: 520}
  smoke_pot:
    name: Smoke pot
    description: A cloud that nobody sees through until the side's next phase.
    kind: thrown
    model: smoke_pot
    damage: 0
    ammo: 2
    blast: 144
    smoke: 2
    range: {min: 0, effective: 640, max: 640}
  powder_keg:
    name: Powder keg
    description: A wide blast that flattens wooden cover.
    kind: thrown
    model: fire_pot
    steel: blast
    damage: 40
    pierce: 4
    accuracy: 0.9
    ammo: 1
    blast: 128
    breaks_cover: true
    range: {min: 160, effective: 440, max: 440}
