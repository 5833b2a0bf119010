# What classes train in a campaign. Each rank adds its `damage`, `attributes` and `modifiers` once more.
abilities:
  # Weapon families
  daggers: {name: Daggers, weapons: [knife]}
  swords: {name: Swords, weapons: [sword, short_sword, cutlass, twin_blades]}
  axes: {name: Axes, weapons: [great_axe]}
  spears: {name: Spears, weapons: [spear, polearm]}
  bludgeons: {name: Bludgeons, weapons: [mace]}
  staves: {name: Staves, weapons: [staff]}
  bows: {name: Bows, weapons: [longbow, short_bow]}
  crossbows: {name: Crossbows, weapons: [crossbow, repeater]}
  firearms: {name: Firearms, weapons: [musket, pistol]}
  thrown: {name: Thrown weapons, weapons: [javelin, fire_pot, smoke_pot, sling]}

  # Style and defence
  shield: {name: Shield, description: Covering more of yourself with the same board., modifiers: {shield: 1.05}}
  dual_wield: {name: Dual wield, description: Making the other hand count., modifiers: {damage: 1.03}}
  armour: {name: Armour, description: Taking a blow where the metal is., modifiers: {armour: 1}}
  evasion: {name: Evasion, description: Being somewhere else., modifiers: {hit: 0.96}}
  footwork: {name: Footwork, description: Covering ground., modifiers: {movement: 1.04}}
  vigilance: {name: Vigilance, description: Shooting whoever moves., modifiers: {reaction_accuracy: 1.08, aim_time: 0.94}}
  endurance: {name: Endurance, description: Staying on your feet., attributes: {constitution: 1}}
  leadership: {name: Leadership, description: Seeing what the others need., attributes: {perception: 1}}
  first_aid: {name: First aid, description: Keeping the blood inside., attributes: {intelligence: 1}}

  # Derived
  marksmanship:
    name: Marksmanship
    description: An eye that carries over from one weapon to another.
    derived: best
    sources: [bows, crossbows, firearms, thrown]
    modifiers: {accuracy: 1.02}
  duelling:
    name: Duelling
    description: Half the weapon, and half the nerve.
    derived: mean
    sources: [daggers, swords, axes, spears, bludgeons, staves]
    modifiers: {accuracy: 1.04}

  # Researched
  formation:
    name: Formation
    description: How the northern spears stand together.
    seen_in: [gestir]
    price: 150
    modifiers: {armour: 1}
  fury:
    name: Battle fury
    description: What the axemen do in place of thinking.
    seen_in: [huscarl]
    price: 180
    modifiers: {damage: 1.04}
  gunpowder:
    name: Gunpowder
    description: Kegs, fuses, and counting your fingers afterwards.
    seen_in: [pirate_captain, sharpshooter]
    price: 220
    attributes: {intelligence: 1}
  firecraft:
    name: Firecraft
    description: Pitch, tow and a following wind.
    seen_in: [flammite]
    price: 200
    modifiers: {damage: 1.03}
  woodcraft:
    name: Woodcraft
    description: How the people of Wolfden go unseen.
    price: 120
    modifiers: {hit: 0.95, sight: 1.04}
  surgery:
    name: Surgery
    description: The shrine-keepers' book, with its unpleasant pictures.
    price: 180
    attributes: {intelligence: 1}
