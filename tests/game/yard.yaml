# A flat yard and plain soldiers, so that the game's tests do not depend on the balance of the built-in content.
weapons:
  yard_bow: {name: Bow, model: longbow, damage: 10, accuracy: 0.9, magazine: 3, rate: 2, range: {effective: 900, max: 1500}}
  yard_sword: {name: Sword, kind: melee, model: sword, damage: 20, reach: {min: 32, close: 48, max: 80}}
  yard_pike: {name: Pike, kind: melee, model: spear, damage: 20, reach: {min: 96, close: 128, max: 160}}
  yard_pot: {name: Pot, kind: thrown, model: fire_pot, damage: 15, blast: 96, ammo: 2, range: {effective: 500, max: 700}}
  yard_smoke: {name: Smoke, kind: thrown, damage: 0, blast: 96, smoke: 2, range: {effective: 500, max: 700}}
items:
  yard_shield: {name: Shield, kind: shield, cover: 0.6}
statuses:
  yard_keen: {name: Keen, modifiers: {accuracy: 1.1}}
skills:
  yard_focus: {name: Focus, effects: [{status: yard_keen}]}
  yard_cheer: {name: Cheer on, target: friend, range: 600, effects: [{status: yard_keen}]}
  yard_snipe: {name: Snipe, target: enemy, effects: [{strike: {weapon: ranged, damage: 2}}]}
  yard_screen: {name: Screen, target: ground, effects: [{throw: yard_smoke}]}
orders:
  yard_rally: {name: Rally, effects: [{status: yard_keen}]}
  yard_mark: {name: Inspire, target: friend, effects: [{status: yard_keen}]}
  yard_volley: {name: Volley, target: ground, radius: 128, affects: enemies, effects: [{damage: 10}]}
classes:
  yard_archer: {name: Archer, weapon: yard_bow}
  yard_swordsman: {name: Swordsman, weapon: yard_sword}
  yard_pikeman: {name: Pikeman, weapon: yard_pike}
  yard_dummy: {name: Dummy, health: 15}
  yard_hero:
    name: Hero
    weapon: yard_bow
    thrown: yard_pot
    shield: yard_shield
    skills: [yard_focus, yard_cheer, yard_snipe, yard_screen]
maps:
  yard:
    size: [1600, 1600]
    solids: [{at: [200, 800], size: [40, 400, 200]}]
  # A house with floors at 4, 116 and 228, a ladder to its roof, a low wall, and a bridge over a gully.
  yard_town:
    size: [1600, 1600]
    plateaus: [{at: [200, 800], size: [200, 1600], height: -128}]
    buildings: [{at: [800, 800], size: [320, 256], storeys: 2, roof: flat, doors: [south, {side: east, storey: 2}]}]
    links: [{from: [988, 800], to: [920, 800]}]
    walls: [{points: [[1150, 560], [1550, 560]], height: 38}]
    solids: [{at: [200, 800], size: [320, 120, 20], base: -19, look: wood, walkable: true}]
scenarios:
  yard:
    name: The Yard
    map: yard
    camps:
      home: {name: Home, at: [800, 400], owner: blue}
      well: {name: Well, at: [1300, 400]}
    sides:
      blue:
        orders: [yard_rally, yard_mark, yard_volley]
        deployment: {at: [800, 400], radius: 300}
        units:
          - {id: ada, name: Ada, class: yard_hero, at: [800, 400]}
          - {id: bo, name: Bo, class: yard_archer, at: [1000, 400]}
        reserves:
          - {id: cy, name: Cy, class: yard_archer}
      red:
        units:
          - {id: rex, name: Rex, class: yard_archer, at: [800, 900], facing: north}
          - {id: sam, name: Sam, class: yard_archer, at: [1100, 1000], facing: north}
