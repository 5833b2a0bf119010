# Engines, a beast, and the soldier who tends them. They have no faction, so no campaign or duel offers them.
classes:
  war_wagon:
    name: War wagon
    description: Iron in front and open behind. Cover for those who walk after it.
    model: war_wagon
    tags: [engine]
    body: {size: [80, 128, 84], blocks_sight: true, crushes: true}
    health: 360
    movement: 800
    stamina: 0
    activation_cost: 2
    turn_cost: 60
    aggro: 2
    weapon: swivel_gun
    weapons: [ballista]
    armour: wagon_plates
    traits: [siege_sights]

  ballista:
    name: Ballista
    description: Never moves, and puts a bolt through a wagon's iron.
    model: ballista
    tags: [engine]
    body: {size: [64, 80, 56]}
    health: 140
    movement: 0
    stamina: 0
    activation_cost: 2
    weapon: ballista
    armour: mantlet
    traits: [siege_sights]

  elephant:
    name: War elephant
    description: Walks through barricades, with tusks below and an archer above.
    model: elephant
    tags: [beast]
    body: {size: [72, 128, 124], blocks_sight: true, crushes: true}
    health: 420
    movement: 950
    activation_cost: 2
    turn_cost: 40
    aggro: 3
    weapon: tusks
    sidearm: short_bow
    armour: barding

  sapper:
    name: Sapper
    description: Mends engines and wrecks them, hands out rounds, and lays and lifts traps.
    model: sapper
    health: 115
    movement: 1150
    attributes: {intelligence: 2, speed: 1, perception: 2}
    weapon: pick
    thrown: petard
    armour: leather
    skills: [repair, resupply, lay_trap, disarm_trap]
    traits: [wrecker]
    steel: {strength: 5, agility: 4, toughness: 5, endurance: 5, health: 5, willpower: 4, wit: 6, perception: 6,
            proficiency: 6, wears: [leather_cap]}

weapons:
  swivel_gun:
    name: Swivel gun
    description: Small shot for whoever comes at the wagon on foot.
    model: swivel_gun
    tags: [powder]
    steel: pistol_ball
    damage: 17
    pierce: 3
    accuracy: 0.7
    magazine: 8
    ammo: 40
    burst: 2
    attack_rounds: 4
    rate: 2
    reload: 4
    aim_time: 0.4
    range: {min: 0, effective: 420, max: 800}
  ballista:
    name: Ballista
    description: One great bolt. Slow to lay, and a man is a small mark for it.
    model: ballista
    tags: [bow, siege]
    steel: great_bolt
    damage: 100
    pierce: 15
    accuracy: 0.35
    ammo: 7
    reload: 6
    aim_time: 2.5
    wind_up: 1.28
    range: {min: 160, effective: 900, max: 1400}
  tusks:
    name: Tusks
    kind: melee
    model: tusks
    steel: spear
    damage: 62
    pierce: 20
    accuracy: 0.7
    attack_rounds: 2
    rate: 0.35
    aim_time: 0.5
    wind_up: 0.6
    reach: {min: 32, close: 64, max: 112}
  pick:
    name: Pick
    description: Made for stone, and goes through plate.
    kind: melee
    model: pick
    steel: mace
    damage: 24
    pierce: 10
    accuracy: 0.75
    attack_rounds: 2
    rate: 0.5
    aim_time: 0.3
    wind_up: 0.45
    reach: {min: 48, close: 80, max: 112}
  petard:
    name: Petard
    description: A small charge for doors and engines. Drop it behind a wagon.
    kind: thrown
    model: petard
    tags: [powder]
    steel: blast
    damage: 36
    pierce: 5
    accuracy: 0.9
    ammo: 2
    blast: 64
    breaks_cover: true
    wind_up: 0.8
    range: {min: 96, effective: 360, max: 360}

items:
  wagon_plates: {name: Iron prow, kind: armour, armour: {front: 60, flank: 30, back: 0}, steel: plate}
  mantlet: {name: Mantlet, kind: armour, armour: {front: 12, flank: 0, back: 0}, steel: leather}
  barding: {name: Barding, kind: armour, armour: {front: 16, flank: 8, back: 0}, steel: mail}

traits:
  siege_sights:
    name: Siege sights
    description: Its ballista seldom misses an engine or a great beast.
    when: always
    modifiers: {only: [siege], against: [engine, beast], accuracy: 2.6}
  wrecker:
    name: Wrecker
    description: Deals double damage to engines.
    when: always
    modifiers: {against: [engine], damage: 2}

skills:
  repair:
    name: Repair
    description: Mend an engine, and put out fires on it.
    target: friend
    range: 112
    share: 15%
    cooldown: 1
    wind_up: 1.9
    effects: [{heal: 50, cure: true, only: [engine]}]
  resupply:
    name: Resupply
    description: Give a friend half of a full supply of rounds and throws, and load their weapons.
    target: friend
    range: 112
    share: 10%
    cooldown: 1
    effects: [{ammo: 50%, reload: true}]
  lay_trap:
    name: Lay a mine
    description: Bury a charge that only your side knows of, unless you are watched. Worst for an engine.
    target: ground
    range: 96
    share: 20%
    cooldown: 2
    wind_up: 1.28
    effects: [{lay: {name: Mine, radius: 32, effects: [{damage: 45}, {damage: 45, only: [engine, beast]}]}}]
  disarm_trap:
    name: Disarm
    description: Lift a trap that has been found. Walk, and you find them within four steps.
    target: ground
    range: 128
    share: 10%
    wind_up: 1.28
    effects: [{disarm: true}]
