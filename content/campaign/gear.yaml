# The skills, traits and items that only the campaign uses.
skills:
  field_dressing:
    name: Field dressing
    description: Patch up a friend, or yourself.
    target: friend
    share: 30%
    cooldown: 2
    wind_up: 1.28
    effects: [{heal: 28}]
  stitch:
    name: Stitch
    description: Put a badly hurt friend back together, and steady them for the enemy's phase.
    target: friend
    range: 160
    share: 30%
    cooldown: 3
    wind_up: 1.9
    effects: [{heal: 65, cure: true, status: braced}]
  through_the_visor:
    name: Through the visor
    description: A surer, harder shot that finds the gap in any armour.
    target: enemy
    share: 55%
    cooldown: 2
    wind_up: 1.28
    effects: [{strike: {weapon: ranged, accuracy: 1.15, damage: 1.25, pierce: 5}}]
  mighty_blow:
    name: Mighty blow
    description: Everything you have, in one swing.
    target: enemy
    share: 30%
    stamina: 45
    cooldown: 2
    effects: [{strike: {weapon: melee, damage: 1.4}}]
  fire_arrow:
    name: Fire arrow
    description: A hit sets the target alight.
    target: enemy
    share: 30%
    cooldown: 1
    wind_up: 0.96
    effects: [{strike: {weapon: ranged, inflicts: burning}}]
  smoke_screen:
    name: Smoke screen
    description: Lob damp powder, for a cloud that nobody sees through.
    target: ground
    share: 15%
    cooldown: 2
    effects: [{throw: smoke_pot}]

traits:
  oathbound: {name: Oathbound, description: Hits harder beside a friend., when: beside_friend, distance: 200, modifiers: {damage: 1.1}}
  slippery: {name: Slippery, description: Often dodges better when hurt., when: wounded, health: 60%, chance: 75%, modifiers: {hit: 0.75}}
  poacher: {name: Poacher, description: Hits more often while crouched., when: crouched, modifiers: {accuracy: 1.12}}
  sleepless: {name: Sleepless, description: Reacts surer with an enemy near., when: enemy_near, distance: 600, modifiers: {reaction_accuracy: 1.3}}
  skittish: {name: Skittish, description: Runs farther and aims worse with an enemy close., when: enemy_near, distance: 320, modifiers: {movement: 1.25, accuracy: 0.9}}
  stubborn: {name: Stubborn, description: Takes less from each hit when badly hurt., when: wounded, modifiers: {armour: 4}}
  loner: {name: Loner, description: Harder to hit with no friend near., when: alone, distance: 320, modifiers: {hit: 0.85}}
  show_off: {name: Show-off, description: Sometimes hits harder with a friend to see it., when: beside_friend, distance: 320, chance: 40%, modifiers: {damage: 1.25}}

items:
  # For sale
  brigandine: {name: Brigandine, description: "Nearly mail, at the weight of leather.", kind: armour, armour: 4, load: 3%}
  fine_mail: {name: Fine mail, description: Every ring riveted., kind: armour, armour: 7, load: 7%}
  fluted_plate: {name: Fluted plate, description: Made for a Margrave., kind: armour, armour: 10, load: 15%}
  whetstone: {name: Whetstone, description: For edges and arrowheads alike., modifiers: {damage: 1.08}}
  good_boots: {name: Good boots, description: Both of the same size., attributes: {speed: 2}}
  oak_charm: {name: Oak charm, description: It works whether you believe in it or not., attributes: {constitution: 2}}
  fine_gloves: {name: Fine gloves, description: Thin enough to feel a string through., attributes: {dexterity: 3}}
  grey_cloak: {name: Grey cloak, description: The colour of everything., modifiers: {hit: 0.85}}
  powder_horn: {name: Corvo's flask, description: It does not hold powder., attributes: {constitution: 1}, modifiers: {damage: 1.15}}

  # Keepsakes
  broken_badge: {name: Broken badge, description: "The Margrave's crow, less its head.", attributes: {constitution: 1}}
  tin_whistle: {name: Tin whistle, description: It is Finch's., attributes: {dexterity: 1}}
  watch_bell: {name: Bell clapper, description: From the bell that he did not ring., attributes: {perception: 1}}
  iron_collar: {name: Iron collar, description: "Filed through, and kept.", attributes: {intelligence: 1}}
  wooden_sword: {name: Wooden sword, description: The arena's token of freedom. He won it twice., attributes: {strength: 1}}

  fresh_wound: {name: Fresh wound, description: It will have closed after the next mission., attributes: {constitution: -2, speed: -1}}

  # The enemy's grades
  green: {name: Green, attributes: {constitution: -2, dexterity: -2}}
  seasoned: {name: Seasoned, attributes: {constitution: 1, dexterity: 1}, modifiers: {damage: 1.05}}
  hardened: {name: Hardened, attributes: {constitution: 2, dexterity: 2}, modifiers: {damage: 1.12, armour: 1}}
  picked: {name: Picked, attributes: {constitution: 3, dexterity: 3}, modifiers: {damage: 1.2, armour: 2}}
  renowned: {name: Renowned, attributes: {constitution: 5}}
