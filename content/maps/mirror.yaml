# Only the southern half is written down: `mirror` turns it about the centre, [1104, 1296], so neither side is favoured.
# Each side has a knoll on its left and a walled garden on its right, so one side's height faces the other's cover.

maps:
  mirror:
    name: The Twin Shrines
    description: Two ruined shrines about an obelisk, alike to the last stone.
    size: [2208, 2592]
    palette: desert
    mirror: true
    bumps: {height: 9, spacing: 380, seed: 2}

    hills:
      - {at: [380, 940], radius: 380, height: 72}
      - {at: [2208, 0], radius: 460, height: 80}
    plateaus:
      - {at: [1104, 1296], radius: 300, height: 0, edge: 120}

    paint:
      - {look: road, points: [[1104, 0], [1104, 330], [1400, 560], [1330, 900], [1104, 1296]], width: 100}
      - {look: road, points: [[1104, 330], [800, 560], [860, 900], [1104, 1296]], width: 100}
      - {look: paving, at: [1104, 1296], radius: 270}
      - {look: paving, at: [1104, 680], size: [380, 220]}
      - {look: water, at: [1860, 930], radius: 70}

    walls:
      # The shrine's back wall hides the camp
      - {points: [[900, 680], [900, 590], [1308, 590], [1308, 680]], height: 140, thickness: 28, look: stone}
      # The garden
      - {points: [[1640, 760], [1640, 900]], height: 110, thickness: 22, look: stone}
      - {points: [[1640, 1020], [1640, 1110], [1800, 1110]], height: 38, thickness: 22, look: stone}
      - {points: [[1920, 1110], [2070, 1110], [2070, 900]], height: 110, thickness: 22, look: stone}
      # A breastwork on the knoll
      - {points: [[290, 1020], [410, 1030], [490, 960]], height: 38, thickness: 22}
      # Ruins beside the roads
      - {points: [[600, 620], [740, 690]], height: 120, thickness: 26}
      - {points: [[1470, 690], [1560, 620]], height: 120, thickness: 26}
      - {points: [[1030, 1020], [1180, 1020]], height: 38, thickness: 22}

    props:
      - {prop: obelisk, at: [1104, 1296]}
      - {prop: portico, at: [1104, 790]}
      - {prop: altar, at: [1104, 670]}
      - {prop: column, at: [900, 1130]}
      - {prop: broken_column, at: [1300, 1130], angle: 20}
      - {prop: broken_column, at: [830, 1300], angle: 100}
      - {prop: cottage, at: [660, 1200], angle: 70}
      - {prop: crate_stack, at: [1460, 960], angle: -10}
      - {prop: cart, at: [740, 900], angle: 20}
      - {prop: boulder, at: [170, 1230]}
      - {prop: rock, at: [400, 1290], angle: 10}
      - {prop: fruit_tree, at: [1750, 830]}
      - {prop: fruit_tree, at: [1970, 1020]}
      - {prop: cypress, at: [1990, 800]}
      - {prop: pavilion, at: [860, 130]}
      - {prop: tent, at: [1360, 130], angle: 70}
      - {prop: barrels, at: [1490, 200]}

    clearings:
      - {at: [1104, 320], size: [820, 440]}
    scatter:
      - {props: [cypress, fruit_tree, boulder], count: 12, seed: 4, spacing: 120, points: [[0, 1296], [0, 0], [2208, 0], [2208, 1296]], width: 420}
      - {props: [rock, bush], count: 9, seed: 6, spacing: 130, at: [1104, 750], size: [2000, 900]}
