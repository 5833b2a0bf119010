# The river stops feet but not arrows, and there are three ways over. The ford is wide, bare, and under the bluff.
# The bridge is narrow, with cover at both ends. The shallows in the west are far off, but hidden by reeds.

maps:
  ford:
    name: Heron Ford
    description: A river with three crossings and a tower on the far bank.
    size: [2816, 2560]
    palette: meadow
    bumps: {height: 8, spacing: 400, seed: 11}

    hills:
      - {points: [[1000, 640], [1560, 600]], width: 500, height: 96}    # the rise that attackers gather behind
      - {at: [2816, 2560], radius: 700, height: 130}
      - {at: [100, 2500], radius: 560, height: 90}
    plateaus:
      - {points: &river [[0, 1380], [520, 1300], [1000, 1220], [1500, 1260], [2000, 1340], [2400, 1320], [2816, 1240]], width: 380, height: -26, edge: 110}
      - {at: [1720, 1900], radius: 190, height: 84, edge: 48}           # the bluff
    ramps:
      - {points: [[1500, 2290], [1640, 2050]], width: 150}

    paint:
      - {look: road, points: [[1300, 0], [1300, 260], [760, 520], [860, 860], [1220, 1040], [1260, 1480], [1220, 2000], [1340, 2560]], width: 110}
      - {look: road, points: [[1300, 260], [1950, 480], [2304, 940], [2304, 1700], [2100, 2200], [1290, 2320]], width: 90}
      - {look: field, at: [760, 2060], size: [420, 300], angle: 10}
      - {look: sand, points: *river, width: 440}
      - {look: water, points: *river, width: 350}
      - {look: deep_water, points: [[600, 1288], [940, 1230]], width: 230}
      - {look: deep_water, points: [[1600, 1276], [2000, 1340], [2400, 1320], [2816, 1240]], width: 250}
      - {look: deep_water, points: [[0, 1380], [60, 1370]], width: 230}

    solids:
      # The bridge: its deck, the steps at each end, and three trestles
      - {at: [2304, 1328], size: [140, 456, 12], base: 32, look: wood, walkable: true, name: bridge}
      - {shape: stairs, at: [2304, 1052], size: [140, 96, 60], base: -30}
      - {shape: stairs, at: [2304, 1604], size: [140, 96, 60], base: -30, angle: 180}
      - {at: [2304, 1200], size: [156, 18, 62], base: -30, look: palisade, name: bridge}
      - {at: [2304, 1328], size: [156, 18, 62], base: -30, look: palisade, name: bridge}
      - {at: [2304, 1456], size: [156, 18, 62], base: -30, look: palisade, name: bridge}
    walls:
      - {points: [[2239, 1100], [2239, 1556]], base: 44, height: 38, thickness: 10, look: wood, name: bridge}
      - {points: [[2369, 1100], [2369, 1556]], base: 44, height: 38, thickness: 10, look: wood, name: bridge}
      - {points: [[1570, 1850], [1640, 1765], [1760, 1750]], height: 38, thickness: 20}  # on the bluff
      - {points: [[560, 1860], [800, 1880]], height: 38, thickness: 20}
      - {points: [[1560, 930], [1800, 980]], height: 38, thickness: 20}
      - {points: [[420, 720], [560, 900]], height: 90, thickness: 40, look: hedge}

    props:
      # The ford
      - {prop: rock, at: [1130, 1180], angle: 10}
      - {prop: rock, at: [1390, 1330], angle: 170}
      - {prop: cart, at: [1080, 880], angle: -20}
      - {prop: boulder, at: [1380, 930]}
      - {prop: barricade, at: [1090, 1610], angle: -8}
      - {prop: barricade, at: [1400, 1630], angle: 10}
      - {prop: boat, at: [1820, 1120], angle: -20}
      # The bridge and its toll house
      - {prop: cottage, at: [2530, 1740], angle: 84}
      - {prop: crates, at: [2190, 1700]}
      - {prop: barn, at: [2500, 820], angle: 60}
      - {prop: barrels, at: [2160, 960]}
      - {prop: haystack, at: [2000, 760]}
      # The north bank
      - {prop: tower, at: [1790, 1930]}
      - {prop: hut, at: [1010, 1850]}
      - {prop: haystack, at: [660, 2100]}
      - {prop: pavilion, at: [1060, 2340]}
      - {prop: tent, at: [1560, 2450], angle: 20}
      - {prop: log, at: [330, 1720], angle: 10}

    clearings:
      - {at: [1300, 250], size: [860, 400]}
      - {at: [1300, 2200], size: [620, 520]}
      - {at: [1300, 1650], size: [760, 340]}
      - {at: [1700, 1950], radius: 300}
    scatter:
      - {props: [reeds], count: 22, seed: 3, spacing: 14, over_paint: true, at: [400, 1320], size: [420, 640]}
      - {props: [reeds], count: 8, seed: 9, spacing: 60, over_paint: true, points: [[1900, 1510], [2140, 1520]], width: 90}
      - {props: [oak, oak, fruit_tree], count: 48, seed: 2, spacing: 110, points: [[0, 0], [2816, 0], [2816, 2560], [0, 2560], [0, 0]], width: 640}
      - {props: [bush, bush, rock, oak], count: 34, seed: 7, spacing: 130, at: [1408, 1280], size: [2600, 2000]}
