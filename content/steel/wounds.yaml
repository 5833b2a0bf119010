# Where blows land under Steel, what they do there, and the ground that trips a fighter.
hit_zones:
  I: {name: Lower legs, motion: swing, regions: [leg]}
  II: {name: Upper legs, motion: swing, regions: [leg, leg, leg, leg, leg, belly]}
  III: {name: Level, motion: swing, regions: [belly, belly, belly, chest, chest, arm]}
  IV: {name: Diagonal down, motion: swing, regions: [arm, arm, chest, head, head, head]}
  V: {name: Straight down, motion: swing, regions: [head, head, head, head, arm, arm]}
  VI: {name: Rising, motion: swing, regions: [leg, leg, leg, belly, belly, chest]}
  VII: {name: Arms, motion: swing, regions: [arm]}
  VIII: {name: Lower legs, motion: thrust, regions: [leg, leg, leg, leg, leg, null]}
  IX: {name: Upper legs, motion: thrust, regions: [leg, leg, leg, leg, leg, belly]}
  X: {name: Pelvis, motion: thrust, regions: [belly]}
  XI: {name: Stomach, motion: thrust, regions: [belly]}
  XII: {name: Chest, motion: thrust, regions: [belly, belly, chest, chest, chest, chest]}
  XIII: {name: Head, motion: thrust, regions: [head]}
  XIV: {name: Arms, motion: thrust, regions: [arm]}

body_regions:
  head:
    name: Head
    struck_at: head
    knockout_from: 3
    blunt_knockout_from: 2
    levels:
      - {shock: 5, pain: 4, blood_loss: 1}
      - {shock: 7, pain: 6, blood_loss: 2}
      - {shock: 9, pain: 9, blood_loss: 6}
      - {shock: 12, pain: 12, blood_loss: 12}
      - {effect: out}
  chest:
    name: Chest
    struck_at: chest
    blunt_knockout_from: 3
    levels:
      - {shock: 4, pain: 4, blood_loss: 0}
      - {shock: 5, pain: 6, blood_loss: 3}
      - {shock: 8, pain: 8, blood_loss: 7}
      - {shock: 10, pain: 12, blood_loss: 12}
      - {effect: out}
  belly: {extends: chest, name: Belly, struck_at: belly}
  arm:
    name: Arm
    struck_at: arms
    levels:
      - {shock: 3, pain: 4, blood_loss: 0}
      - {shock: 4, pain: 5, blood_loss: 2}
      - {shock: 6, pain: 7, blood_loss: 3}
      - {shock: 8, pain: 8, blood_loss: 6, effect: drops_weapon}
      - {shock: 10, pain: 10, blood_loss: 10, effect: maims}
  leg:
    name: Leg
    struck_at: legs
    knockdown_from: 2
    levels:
      - {shock: 3, pain: 4, blood_loss: 0}
      - {shock: 4, pain: 5, blood_loss: 2}
      - {shock: 6, pain: 7, blood_loss: 3}
      - {shock: 8, pain: 8, blood_loss: 6, effect: lames}
      - {shock: 10, pain: 10, blood_loss: 10, effect: cripples}

hazards:
  ice: {name: Ice, target_numbers: [2, 4, 6, 8, 10], surfaces: [ice]}
  marsh: {name: Rocks or marsh, target_numbers: [2, 3, 4, 6, 8], surfaces: [mud, water]}
  cramped: {name: Cramped ground, target_numbers: [2, 3, 4, 5, 6], walls: 32}
  ledge: {name: Ledge, target_numbers: [1, 2, 3, 5, 7], drop: 56}

# Steel gives and takes these by itself. They show a fighter's plight, and say what it does outside an exchange.
statuses:
  prone: {name: Prone, description: "Crawls, and fights with half its pool.", plight: prone, modifiers: {movement: 0.2}}
  helpless: {name: Knocked out, description: Can do nothing until it comes round., plight: helpless, modifiers: {movement: 0, sight: 0, damage: 0}}
  disarmed: {name: Disarmed, description: Its melee weapon lies on the ground., plight: disarmed}
  maimed: {name: Maimed, description: One arm is useless., plight: maimed, modifiers: {aim_time: 3}}
  lame: {name: Lame, description: Half its movement., plight: lame, modifiers: {movement: 0.5}}
  crippled: {name: Crippled, description: Can only crawl., plight: crippled, modifiers: {movement: 0.2}}
  bleeding: {name: Bleeding, description: May lose Health as each phase begins., plight: bleeding}
  clinched: {name: In a clinch, description: Cannot move., plight: clinched, modifiers: {movement: 0}}
