# An ambush. The road winds along a hollow between two wooded banks, and few lines of sight are longer than a short
# run. Thickets stop sight but not feet, so whoever scouts the banks first has the better of it.

maps:
  forest:
    name: Wolfden Wood
    description: A sunken road through deep woods, past a ring of old stones.
    size: [2304, 3072]
    palette: forest
    bumps: {height: 12, spacing: 340, seed: 31}

    hills:
      - {points: [[520, 1000], [700, 1500], [480, 2000]], width: 720, height: 84}         # the west bank
      - {points: [[1780, 1050], [1860, 1600], [1600, 2150]], width: 700, height: 76}      # the east bank
    plateaus:
      - {at: [1820, 1560], radius: 190, height: 78, edge: 120}                            # the ring of stones
      - {points: &brook [[0, 2380], [600, 2460], [1000, 2400], [1600, 2560], [2304, 2500]], width: 150, height: -20, edge: 90}

    paint:
      - {look: road, points: [[1150, 0], [1150, 420], [1020, 820], [1280, 1260], [1290, 1620], [1010, 2040], [1020, 2480], [1180, 2780], [1180, 3072]], width: 130}
      - {look: mud, points: [[1040, 760], [640, 820], [300, 1300], [320, 1900], [560, 2250], [1010, 2200]], width: 56}   # a deer track
      - {look: mud, points: [[1285, 1420], [1820, 1560]], width: 56}
      - {look: mud, at: [1820, 1560], radius: 120}
      - {look: mud, points: *brook, width: 170}
      - {look: water, points: *brook, width: 110}

    props:
      # The wrecked carts that block the road
      - {prop: cart, at: [1250, 1490], angle: 25}
      - {prop: log, at: [1190, 1760], angle: 30}
      - {prop: barrels, at: [1360, 1310]}
      - {prop: crates, at: [1090, 1130], angle: -30}
      # Where ambushers lie
      - {prop: thicket, at: [980, 1380]}
      - {prop: thicket, at: [940, 1640], angle: 80}
      - {prop: thicket, at: [1500, 1180], angle: 40}
      - {prop: thicket, at: [1470, 1830], angle: 140}
      - {prop: thicket, at: [800, 1260], angle: -10, scale: 1.2}
      - {prop: thicket, at: [1660, 1360], angle: 30, scale: 1.1}
      - {prop: log, at: [830, 1500], angle: 90}
      - {prop: boulder, at: [1220, 760], angle: 200}
      - {prop: boulder, at: [1190, 2200]}
      # The ring of stones
      - {prop: altar, at: [1860, 1570], angle: 80}
      - {prop: standing_stone, at: [1820, 1730]}
      - {prop: standing_stone, at: [1967, 1645], angle: 60}
      - {prop: standing_stone, at: [1967, 1475], angle: 120}
      - {prop: standing_stone, at: [1820, 1390]}
      - {prop: standing_stone, at: [1680, 1450], angle: 55}
      - {prop: standing_stone, at: [1673, 1645], angle: 120}
      # The woodcutter's
      - {prop: hut, at: [860, 2780]}
      - {prop: log, at: [1460, 2860], angle: 80}

    clearings:
      - {at: [1150, 320], radius: 280}
      - {at: [1180, 2800], radius: 240}
      - {at: [1820, 1560], radius: 230}
      - {at: [720, 1500], size: [200, 460]}
    scatter:
      - {props: [oak, pine, pine], count: 170, seed: 1, spacing: 116, at: [1152, 1536], size: [2304, 3072]}
      - {props: [rock, log, boulder], count: 22, seed: 2, spacing: 64, at: [1152, 1536], size: [2100, 2700]}
      - {props: [thicket, bush, bush], count: 70, seed: 3, spacing: 20, at: [1152, 1536], size: [2304, 2700]}
