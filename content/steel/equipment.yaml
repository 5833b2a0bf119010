# What weapons and items are under Steel. Each one of the game names its row here with its `steel` key.
steel_weapons:
  bare_hands: {name: Bare hands, reach: 1, hands: 0, defence: 6, default_for: bare_hands}
  dagger:
    name: Dagger
    reach: 1
    swing: {target_number: 7, damage: -1}
    thrust: {target_number: 7, damage: 0, harm: piercing}
    defence: 7
    blade: true
  short_sword:
    name: Short sword
    reach: 2
    swing: {target_number: 7, damage: -1}
    thrust: {target_number: 5, damage: 1, harm: piercing}
    defence: 7
    blade: true
  gladius:
    name: Gladius
    reach: 2
    swing: {target_number: 6, damage: 0}
    thrust: {target_number: 6, damage: 1, harm: piercing}
    defence: 7
    blade: true
  twin_gladii: {extends: gladius, name: Twin gladii, paired: true}
  arming_sword:
    name: Arming sword
    reach: 3
    swing: {target_number: 6, damage: 1}
    thrust: {target_number: 7, damage: 0, harm: piercing}
    defence: 6
    blade: true
    default_for: melee
  sabre:
    name: Sabre
    reach: 3
    swing: {target_number: 6, damage: 2}
    thrust: {target_number: 7, damage: 0, harm: piercing}
    defence: 6
    blade: true
    curved: true
  longsword:
    name: Longsword
    reach: 4
    hands: 2
    swing: {target_number: 6, damage: 2}
    thrust: {target_number: 7, damage: 1, harm: piercing}
    defence: 6
    blade: true
    half_sword: half_sword
  half_sword:
    name: Longsword, at the half
    reach: 2
    hands: 2
    thrust: {target_number: 5, damage: 3, harm: piercing}
    defence: 6
    blade: true
  hand_axe:
    name: Hand axe
    reach: 3
    swing: {target_number: 7, damage: 2}
    defence: 8
    hook: true
  mace:
    name: Mace
    reach: 3
    swing: {target_number: 6, damage: 2, harm: blunt}
    thrust: {target_number: 8, damage: 0, harm: blunt}
    defence: 8
  spear:
    name: Spear
    reach: 4
    swing: {target_number: 7, damage: 0, harm: blunt}
    thrust: {target_number: 6, damage: 2, harm: piercing}
    defence: 7
  long_spear:
    name: Long spear
    reach: 5
    hands: 2
    thrust: {target_number: 7, damage: 2, harm: piercing}
    defence: 8
  poleaxe:
    name: Poleaxe
    reach: 4
    hands: 2
    swing: {target_number: 7, damage: 3}
    thrust: {target_number: 7, damage: 1, harm: piercing}
    defence: 7
    hook: true
  quarterstaff:
    name: Quarterstaff
    reach: 4
    hands: 2
    swing: {target_number: 6, damage: 1, harm: blunt}
    thrust: {target_number: 6, damage: 0, harm: blunt}
    defence: 6

  # Missiles. The shooter's whole pool is rolled for the margin, so the target numbers are high.
  light_bolt: {name: Light bolt, missile: {target_number: 10, damage: 1, harm: piercing}, strength: 4}
  arrow: {name: Arrow, missile: {target_number: 10, damage: 1, harm: piercing}, default_for: missile}
  war_arrow: {name: War arrow, missile: {target_number: 9, damage: 1, harm: piercing}}
  quarrel: {name: Quarrel, missile: {target_number: 9, damage: 2, harm: piercing}, strength: 5}
  sling_stone: {name: Sling stone, missile: {target_number: 9, damage: 1, harm: blunt}}
  pistol_ball: {name: Pistol ball, missile: {target_number: 10, damage: 2, harm: piercing}, strength: 5}
  musket_ball: {name: Musket ball, missile: {target_number: 9, damage: 2, harm: piercing}, strength: 6}
  javelin: {name: Javelin, missile: {target_number: 9, damage: 2, harm: piercing}}
  great_bolt: {name: Great bolt, missile: {target_number: 9, damage: 4, harm: piercing}, strength: 8}
  blast: {name: Blast, missile: {target_number: 10, damage: 2, harm: blunt}, strength: 6}

steel_items:
  buckler: {name: Buckler, defence: 7, missile_defence: 9}
  small_shield: {name: Small shield, defence: 6, missile_defence: 8, default_for: shield}
  medium_shield: {name: Medium shield, defence: 5, missile_defence: 7, pool_load: 0.5, move_load: 0.5}
  large_shield: {name: Large shield, defence: 5, missile_defence: 6, pool_load: 0.5, move_load: 1}

  padded_cloth: {name: Padded cloth, armour: 1, regions: [chest, belly, arm]}
  leather: {name: Leather, armour: 2, regions: [chest, belly], default_for: armour}
  hardened_leather: {name: Hardened leather, armour: 3, regions: [chest, belly], pool_load: 0.125, move_load: 0.125}
  mail: {name: Mail, armour: 4, regions: [chest, belly], pool_load: 0.25, move_load: 0.25}
  plate: {name: Plate, armour: 5, regions: [chest, belly], pool_load: 0.5, move_load: 0.5}
  heavy_plate: {name: Heavy plate, armour: 6, regions: [chest, belly], pool_load: 0.75, move_load: 0.75}

  cloth_cap: {extends: padded_cloth, name: Cloth cap, regions: [head]}
  leather_cap: {name: Leather cap, armour: 2, regions: [head]}
  helmet: {extends: mail, name: Helmet, regions: [head], metal: helmet}
  leather_limbs: {name: Leather sleeves and leggings, armour: 2, regions: [arm, leg]}
  greaves: {extends: hardened_leather, name: Greaves, regions: [leg]}
  mail_gloves: {extends: mail, name: Mail sleeves and gloves, regions: [arm], metal: gloves}
