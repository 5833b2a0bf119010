# The tutorial is played in the order of these files. Its exercises use blunt arms of their own, so that nobody falls and a
# change in the balance of the real ones spoils no lesson.
weapons:
  practice_bow:
    name: Practice bow
    description: Padded arrows, and a slow aim.
    model: short_bow
    damage: 8
    pierce: 3
    accuracy: 90%
    magazine: 30
    attack_rounds: 2
    rate: 0.8
    aim_time: 0.9
    range: {effective: 1000, max: 1400}
  practice_crossbow:
    name: Practice crossbow
    description: One blunt bolt, and a long time to span it again.
    model: crossbow
    damage: 18
    pierce: 3
    accuracy: 90%
    reload: 60
    aim_time: 0.3
    range: {effective: 1000, max: 1400}
  practice_spear:
    name: Practice spear
    description: A padded pole in unpractised hands.
    kind: melee
    model: spear
    damage: 8
    pierce: 3
    accuracy: 10%
    reach: {min: 64, close: 96, max: 160}

items:
  practice_shield: {name: Practice shield, kind: shield, model: tower_shield, cover: 75%}

maps:
  practice_ground:
    name: The Practice Ground
    size: [1408, 1664]
    props:
      - {prop: oak, at: [110, 1390]}
      - {prop: oak, at: [1310, 1450]}
      - {prop: cottage, at: [330, 1540]}
      - {prop: fruit_tree, at: [1080, 1560]}
      - {prop: tent, at: [170, 150], angle: 20}
      - {prop: haystack, at: [1290, 170]}
      - {prop: barrels, at: [1180, 90]}
      # Beyond the edge, where they change no lesson
      - {prop: barn, at: [500, 1800], angle: -5}
      - {prop: townhouse, at: [950, 1790], angle: 8}
      - {prop: tower, at: [1240, 1830]}
      - {prop: cypress, at: [800, 1730]}
      - {prop: oak, at: [190, 1800]}
      - {prop: cart, at: [1490, 1260], angle: 70}
      - {prop: pavilion, at: [1520, 1000], angle: 90}
      - {prop: tent, at: [1500, 780]}
      - {prop: oak, at: [1560, 520]}
      - {prop: thicket, at: [1540, 1480]}
      - {prop: cottage, at: [-130, 1150], angle: 270}
      - {prop: haystack, at: [-80, 900]}
      - {prop: fruit_tree, at: [-110, 680]}
      - {prop: fruit_tree, at: [-130, 480]}
      - {prop: lookout, at: [-90, 1540]}
