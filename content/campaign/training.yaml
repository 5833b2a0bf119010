# Each class has seven abilities and five training points at level 1. The `required` ranks take four of them, or three
# for the pirates. A skill with no price is known from the start.
classes:
  skirmisher:
    training:
      abilities: [crossbows, daggers, firearms, marksmanship, evasion, footwork, vigilance]
      required: {crossbows: 1, evasion: 1, footwork: 1}
      affinity: evasion
      research: [gunpowder, woodcraft]
      growth: {strength: 0.1, dexterity: 0.5, constitution: 0.3, intelligence: 0.1, speed: 0.3, perception: 0.2}
      skills:
        light_feet: {ability: footwork}
        empty_the_hopper: {ability: marksmanship, rank: 2, price: 120}
        lie_in_wait: {ability: evasion, rank: 2, level: 2, price: 100}
        through_the_visor: {ability: marksmanship, rank: 3, level: 5, price: 260}
        keg: {ability: gunpowder, level: 3, price: 180}
        mark_prey: {ability: woodcraft, price: 120}
  sharpshooter:
    training:
      abilities: [firearms, daggers, crossbows, marksmanship, vigilance, evasion, footwork]
      required: {firearms: 1, vigilance: 1, evasion: 1}
      affinity: firearms
      research: [gunpowder, woodcraft]
      growth: {strength: 0.1, dexterity: 0.5, constitution: 0.3, intelligence: 0.1, speed: 0.1, perception: 0.4}
      skills:
        steady_shot: {ability: marksmanship}
        quick_load: {ability: marksmanship, rank: 2, level: 2, price: 160}
        lie_in_wait: {ability: vigilance, rank: 2, price: 100}
        through_the_visor: {ability: marksmanship, rank: 3, level: 5, price: 260}
        smoke_screen: {ability: gunpowder, price: 100}
  pirate_captain:
    training:
      abilities: [firearms, swords, duelling, leadership, dual_wield, endurance, evasion]
      required: {firearms: 1, swords: 1, leadership: 1}
      affinity: leadership
      research: [gunpowder, fury]
      growth: {strength: 0.3, dexterity: 0.4, constitution: 0.4, intelligence: 0.2, speed: 0.1, perception: 0.1}
      skills:
        heave_to: {ability: leadership}
        flurry: {ability: dual_wield, rank: 2, level: 2, price: 140}
        mighty_blow: {ability: duelling, rank: 2, level: 4, price: 220}
        keg: {ability: gunpowder, price: 180}

  knight:
    training:
      abilities: [swords, bludgeons, duelling, shield, armour, leadership, endurance]
      required: {swords: 1, shield: 1, armour: 1, leadership: 1}
      affinity: shield
      research: [formation, fury]
      growth: {strength: 0.5, dexterity: 0.2, constitution: 0.4, intelligence: 0.1, speed: 0.2, perception: 0.1}
      skills:
        challenge: {ability: armour}
        shield_bash: {ability: shield, rank: 2, price: 100}
        heave_to: {ability: leadership, rank: 2, level: 3, price: 180}
        mighty_blow: {ability: duelling, rank: 2, level: 4, price: 220}
        shield_wall: {ability: formation, price: 140}
        fury: {ability: fury, price: 120}
  armsman:
    training:
      abilities: [crossbows, spears, marksmanship, armour, vigilance, endurance, first_aid]
      required: {crossbows: 1, spears: 1, armour: 1, vigilance: 1}
      affinity: crossbows
      research: [formation, firecraft]
      growth: {strength: 0.3, dexterity: 0.4, constitution: 0.4, intelligence: 0.1, speed: 0.1, perception: 0.2}
      skills:
        hold_the_line: {ability: vigilance}
        bodkin: {ability: marksmanship, rank: 2, price: 120}
        field_dressing: {ability: first_aid, price: 80}
        quick_load: {ability: marksmanship, rank: 3, level: 4, price: 220}
        shield_wall: {ability: formation, price: 140}
        fire_arrow: {ability: firecraft, level: 3, price: 160}
  bowman:
    training:
      abilities: [bows, daggers, marksmanship, vigilance, evasion, footwork, first_aid]
      required: {bows: 1, vigilance: 1, evasion: 1, footwork: 1}
      affinity: bows
      research: [firecraft, woodcraft]
      growth: {strength: 0.1, dexterity: 0.5, constitution: 0.3, intelligence: 0.1, speed: 0.2, perception: 0.3}
      skills:
        pinning_arrow: {ability: marksmanship}
        arrow_rain: {ability: marksmanship, rank: 2, price: 140}
        field_dressing: {ability: first_aid, price: 80}
        through_the_visor: {ability: marksmanship, rank: 3, level: 4, price: 260}
        fire_arrow: {ability: firecraft, price: 160}
        mark_prey: {ability: woodcraft, price: 120}

  huscarl:
    training:
      abilities: [axes, thrown, duelling, armour, endurance, footwork, leadership]
      required: {axes: 1, duelling: 1, armour: 1, endurance: 1}
      affinity: axes
      research: [fury, formation]
      growth: {strength: 0.5, dexterity: 0.3, constitution: 0.4, intelligence: 0.1, speed: 0.2, perception: 0}
      skills:
        whirl: {ability: duelling}
        dig_in: {ability: endurance, rank: 2, level: 2, price: 100}
        light_feet: {ability: footwork, level: 2, price: 120}
        mighty_blow: {ability: duelling, rank: 2, level: 4, price: 220}
        fury: {ability: fury, price: 120}
  gestir:
    training:
      abilities: [spears, thrown, duelling, shield, armour, footwork, endurance]
      required: {spears: 1, thrown: 1, duelling: 1, shield: 1}
      affinity: thrown
      research: [formation, fury]
      growth: {strength: 0.4, dexterity: 0.4, constitution: 0.4, intelligence: 0.1, speed: 0.2, perception: 0}
      skills:
        skewer: {ability: duelling}
        shield_bash: {ability: shield, rank: 2, price: 100}
        light_feet: {ability: footwork, level: 2, price: 120}
        shield_wall: {ability: formation, price: 140}
        fury: {ability: fury, price: 120}
  halvlik:
    training:
      abilities: [bows, daggers, marksmanship, evasion, vigilance, footwork, first_aid]
      required: {bows: 1, daggers: 1, evasion: 1, vigilance: 1}
      affinity: evasion
      research: [woodcraft, firecraft]
      growth: {strength: 0.1, dexterity: 0.5, constitution: 0.3, intelligence: 0.1, speed: 0.2, perception: 0.3}
      skills:
        mark_prey: {ability: marksmanship}
        lie_in_wait: {ability: evasion, rank: 2, price: 100}
        field_dressing: {ability: first_aid, price: 80}
        through_the_visor: {ability: marksmanship, rank: 3, level: 4, price: 260}
        light_feet: {ability: woodcraft, price: 100}
        fire_arrow: {ability: firecraft, price: 160}

  slavus:
    training:
      abilities: [thrown, staves, marksmanship, first_aid, evasion, footwork, leadership]
      required: {thrown: 1, staves: 1, first_aid: 1, evasion: 1}
      affinity: first_aid
      research: [surgery, gunpowder]
      growth: {strength: 0, dexterity: 0.3, constitution: 0.4, intelligence: 0.4, speed: 0.3, perception: 0.1}
      skills:
        bind_wounds: {ability: first_aid}
        ward: {ability: first_aid, rank: 2, price: 120}
        heave_to: {ability: leadership, rank: 2, level: 3, price: 180}
        stitch: {ability: surgery, level: 3, price: 200}
        keg: {ability: gunpowder, level: 3, price: 180}
  samnian:
    training:
      abilities: [swords, thrown, duelling, shield, armour, endurance, leadership]
      required: {swords: 1, shield: 1, armour: 1, endurance: 1}
      affinity: armour
      research: [formation, fury]
      growth: {strength: 0.4, dexterity: 0.3, constitution: 0.5, intelligence: 0.1, speed: 0.2, perception: 0}
      skills:
        dig_in: {ability: endurance}
        under_the_guard: {ability: duelling, price: 120}
        challenge: {ability: armour, rank: 2, price: 100}
        shield_bash: {ability: shield, rank: 2, price: 100}
        shield_wall: {ability: formation, price: 140}
  flammite:
    training:
      abilities: [bludgeons, thrown, duelling, armour, endurance, footwork, first_aid]
      required: {bludgeons: 1, thrown: 1, duelling: 1, endurance: 1}
      affinity: thrown
      research: [firecraft, gunpowder]
      growth: {strength: 0.5, dexterity: 0.2, constitution: 0.5, intelligence: 0.2, speed: 0.1, perception: 0}
      skills:
        skull_ringer: {ability: duelling}
        dig_in: {ability: endurance, rank: 2, price: 100}
        breathe_fire: {ability: firecraft, price: 140}
        keg: {ability: gunpowder, price: 180}
  dimochai:
    training:
      abilities: [swords, daggers, duelling, dual_wield, evasion, footwork, endurance]
      required: {swords: 1, dual_wield: 1, evasion: 1, footwork: 1}
      affinity: dual_wield
      research: [fury, woodcraft]
      growth: {strength: 0.3, dexterity: 0.5, constitution: 0.3, intelligence: 0.1, speed: 0.3, perception: 0}
      skills:
        flurry: {ability: dual_wield}
        blade_dance: {ability: evasion, rank: 2, price: 140}
        light_feet: {ability: footwork, rank: 2, price: 100}
        mighty_blow: {ability: duelling, rank: 2, level: 4, price: 220}
        fury: {ability: fury, price: 120}
