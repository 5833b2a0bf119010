# Each class has five points of attribute bonuses, its own kit and its own job.
classes:
  skirmisher:
    name: Skirmisher
    description: Scouts ahead, sees wide and reacts first.
    faction: pirates
    model: skirmisher
    health: 120
    evasion: 0.3
    sight: {fov: 150}
    attributes: {dexterity: 2, speed: 2, perception: 1}
    weapon: repeater
    armour: padded
    skills: [empty_the_hopper, light_feet]
    traits: [lone_wolf]
    steel: {strength: 4, agility: 6, toughness: 4, endurance: 5, health: 4, willpower: 4, wit: 6, perception: 5,
            proficiency: 6, weapon: dagger, sheathed: true, wears: [cloth_cap]}

  sharpshooter:
    name: Sharpshooter
    description: Owns the long lanes, and reacts last.
    faction: pirates
    model: sharpshooter
    health: 105
    evasion: 0.1
    movement: 900
    sight: {fov: 100}
    attributes: {perception: 3, dexterity: 2}
    weapon: musket
    armour: padded
    items: [spyglass]
    skills: [steady_shot, quick_load]
    traits: [hawk_eye]
    steel: {strength: 4, agility: 5, toughness: 4, endurance: 4, health: 4, willpower: 4, wit: 4, perception: 7,
            proficiency: 6, weapon: dagger, sheathed: true, wears: [cloth_cap]}

  pirate_captain:
    name: Pirate captain
    description: Leads from the front, with pistol, cutlass and powder.
    faction: pirates
    model: pirate_captain
    health: 125
    evasion: 0.15
    attributes: {constitution: 2, dexterity: 2, strength: 1}
    weapon: pistol
    sidearm: cutlass
    armour: leather
    skills: [keg, heave_to]
    traits: [last_stand]
    steel: {strength: 5, agility: 5, toughness: 5, endurance: 5, health: 5, willpower: 5, wit: 5, perception: 4,
            proficiency: 9, sheathed: true, wears: [leather_cap], loose_objects: true}

  knight:
    name: Knight
    description: Draws fire behind a large shield, so that others can move.
    faction: kingdom
    model: knight
    health: 145
    evasion: 0.05
    radius: 20
    aggro: 2
    attributes: {strength: 3, constitution: 2}
    weapon: sword
    armour: plate
    shield: kite_shield
    skills: [challenge, shield_bash]
    traits: [shoulder_to_shoulder]
    steel: {strength: 6, agility: 4, toughness: 5, endurance: 5, health: 5, willpower: 5, wit: 4, perception: 4,
            proficiency: 9, wears: [helmet, mail_gloves, greaves]}

  armsman:
    name: Armsman
    description: "Holds ground: a bolt at range, and the widest zone of control."
    faction: kingdom
    model: armsman
    health: 130
    evasion: 0.1
    radius: 18
    attributes: {strength: 2, dexterity: 2, perception: 1}
    weapon: crossbow
    sidearm: polearm
    armour: mail
    skills: [hold_the_line, bodkin]
    traits: [shoulder_to_shoulder]
    steel: {strength: 5, agility: 5, toughness: 4, endurance: 5, health: 4, willpower: 4, wit: 5, perception: 5,
            proficiency: 8, wears: [helmet, leather_limbs]}

  bowman:
    name: Bowman
    description: Keeps heads down from far away.
    faction: kingdom
    model: bowman
    health: 115
    evasion: 0.2
    attributes: {dexterity: 3, perception: 2}
    weapon: longbow
    armour: padded
    skills: [pinning_arrow, arrow_rain]
    traits: [hawk_eye]
    steel: {strength: 5, agility: 6, toughness: 4, endurance: 4, health: 4, willpower: 4, wit: 4, perception: 6,
            proficiency: 6, weapon: dagger, sheathed: true, wears: [leather_cap]}

  huscarl:
    name: Huscarl
    description: Breaks shields, and whoever is behind them.
    faction: norse
    model: huscarl
    health: 165
    evasion: 0.05
    radius: 20
    attributes: {strength: 2, dexterity: 2, speed: 1}
    weapon: great_axe
    armour: mail
    skills: [whirl, fury]
    traits: [last_stand]
    steel: {strength: 6, agility: 5, toughness: 5, endurance: 5, health: 5, willpower: 5, wit: 5, perception: 4,
            proficiency: 10, wears: [helmet, leather_limbs]}

  gestir:
    name: Gestir
    description: Javelins over cover, then the spear from behind a shield.
    faction: norse
    model: gestir
    health: 135
    evasion: 0.15
    radius: 18
    attributes: {strength: 2, dexterity: 2, speed: 1}
    weapon: spear
    thrown: javelin
    armour: leather
    shield: round_shield
    skills: [skewer, shield_wall]
    traits: [shoulder_to_shoulder]
    steel: {strength: 5, agility: 5, toughness: 4, endurance: 5, health: 4, willpower: 4, wit: 5, perception: 4,
            proficiency: 7, wears: [leather_cap]}

  halvlik:
    name: Halvlik
    description: Waits in ambush, and misses little on its flanks.
    faction: norse
    model: halvlik
    health: 120
    evasion: 0.25
    sight: {flank_chance: 50%}
    attributes: {dexterity: 2, perception: 2, strength: 1}
    weapon: short_bow
    sidearm: knife
    armour: padded
    items: [wolf_tooth]
    skills: [mark_prey, lie_in_wait]
    traits: [low_profile]
    steel: {strength: 4, agility: 6, toughness: 4, endurance: 4, health: 4, willpower: 4, wit: 6, perception: 6,
            proficiency: 8, sheathed: true, wears: [cloth_cap], loose_objects: true}

  slavus:
    name: Slavus
    description: Heals, wards and hides the squad in smoke.
    faction: gladiators
    model: slavus
    health: 125
    evasion: 0.15
    attributes: {intelligence: 2, speed: 2, dexterity: 1}
    weapon: sling
    sidearm: staff
    thrown: smoke_pot
    skills: [bind_wounds, ward]
    traits: [low_profile]
    steel: {strength: 4, agility: 5, toughness: 4, endurance: 5, health: 4, willpower: 6, wit: 6, perception: 4,
            proficiency: 7, loose_objects: true}

  samnian:
    name: Samnian
    description: Walks through arrows behind a tower shield.
    faction: gladiators
    model: samnian
    health: 125
    evasion: 0.1
    radius: 20
    attributes: {strength: 2, constitution: 2, dexterity: 1}
    weapon: short_sword
    armour: leather
    shield: tower_shield
    skills: [dig_in, under_the_guard]
    traits: [crowd_pleaser]
    steel: {strength: 5, agility: 5, toughness: 5, endurance: 5, health: 5, willpower: 4, wit: 4, perception: 4,
            proficiency: 8, wears: [helmet, greaves]}

  flammite:
    name: Flammite
    description: Flushes the enemy out of cover with fire.
    faction: gladiators
    model: flammite
    health: 145
    evasion: 0.05
    radius: 20
    attributes: {strength: 3, constitution: 2}
    weapon: mace
    thrown: fire_pot
    armour: leather
    skills: [breathe_fire, skull_ringer]
    traits: [last_stand]
    steel: {strength: 6, agility: 4, toughness: 5, endurance: 5, health: 5, willpower: 5, wit: 4, perception: 4,
            proficiency: 9, wears: [helmet, leather_limbs]}

  dimochai:
    name: Dimochai
    description: Runs the flank and arrives with two blades.
    faction: gladiators
    model: dimochai
    health: 145
    evasion: 0.25
    movement: 1600
    stamina: 135
    attributes: {dexterity: 2, strength: 2, intelligence: 1}
    weapon: twin_blades
    armour: leather
    skills: [flurry, blade_dance]
    traits: [crowd_pleaser]
    steel: {strength: 5, agility: 6, toughness: 4, endurance: 5, health: 4, willpower: 4, wit: 6, perception: 4,
            proficiency: 9, wears: [leather_cap, leather_limbs]}
