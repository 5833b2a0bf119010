# A town in three strips. The quay is one long line of fire, with cargo for cover that a blast can clear. The alleys
# between the warehouses are short and blind, and suit swords. The upper street looks down each alley.

maps:
  harbour:
    name: Saltgate Harbour
    description: An open quay, blind alleys, and a ship about to sail.
    size: [2560, 2816]
    palette: coast

    plateaus:
      - {at: [2300, 1408], size: [952, 2816], height: -36}              # the sea
      - {at: [1760, 160], size: [200, 420], height: -36, edge: 220}     # the beach
      - {at: [256, 1408], size: [512, 1664], height: 80}                # the upper street
      - {at: [2048, 1088], size: [512, 128], height: 0}                 # the piers
      - {at: [2080, 1792], size: [576, 192], height: 0}
      - {at: [2048, 2560], size: [512, 128], height: 0}                 # the mole
      - {at: [2340, 2560], radius: 120, height: 0}
    ramps:
      - {points: [[352, 300], [352, 576]], width: 192}
      - {points: [[352, 2520], [352, 2240]], width: 192}
      - {points: [[780, 1408], [512, 1408]], width: 128}

    paint:
      - {look: sand, at: [1640, 200], radius: 420}
      - {look: paving, at: [1180, 1640], size: [1290, 2000]}
      - {look: paving, at: [352, 1408], size: [270, 2260]}
      - {look: road, points: [[1000, 0], [1000, 570]], width: 140}
      - {look: road, points: [[1000, 240], [420, 220], [352, 300]], width: 100}
      - {look: road, points: [[352, 2520], [420, 2640], [1000, 2680], [1000, 2816]], width: 100}
      - {look: water, at: [1760, 150], size: [200, 440]}
      - {look: deep_water, at: [2300, 1408], size: [960, 2900]}
      - {look: planks, at: [2048, 1088], size: [512, 128]}
      - {look: planks, at: [2080, 1792], size: [576, 192]}
      - {look: paving, at: [2048, 2560], size: [512, 128]}
      - {look: paving, at: [2340, 2560], radius: 120}

    solids:
      # The gangplanks
      - {shape: stairs, at: [2137, 1703], size: [72, 72, 32], base: 0, angle: 180, look: wood}
      - {shape: stairs, at: [2160, 1006], size: [72, 72, 26], base: 0, angle: 180, look: wood}
    walls:
      # The upper street's parapet, on either side of the steps
      - {points: [[496, 600], [496, 1310]], height: 38, thickness: 18}
      - {points: [[496, 1506], [496, 2216]], height: 38, thickness: 18}
      # The town wall, with a gate; the beach and the upper street go round its ends
      - {points: [[560, 560], [880, 560]], height: 130, thickness: 40}
      - {points: [[1120, 560], [1440, 560]], height: 130, thickness: 40}

    props:
      - {prop: arch, at: [1000, 560]}
      - {prop: tower, at: [1480, 560]}
      - {prop: tower, at: [2370, 2560]}                                 # the lighthouse
      # The upper street
      - {prop: townhouse, at: [120, 800], angle: 90}
      - {prop: cottage, at: [110, 1180], angle: 90}
      - {prop: portico, at: [150, 1408], angle: 90}
      - {prop: cottage, at: [110, 1640], angle: 90}
      - {prop: townhouse, at: [120, 2020], angle: 270}
      - {prop: cart, at: [300, 1020], angle: 10}
      - {prop: stall, at: [400, 1760]}
      - {prop: cypress, at: [60, 1408]}
      # The warehouses
      - {prop: warehouse, at: [1100, 900]}
      - {prop: cottage, at: [720, 1010], angle: 90}
      - {prop: townhouse, at: [1230, 1200], angle: 180}
      - {prop: townhouse, at: [800, 1720]}
      - {prop: warehouse, at: [1270, 1800], angle: 90}
      - {prop: warehouse, at: [900, 2110]}
      - {prop: cottage, at: [1300, 2240]}
      # The market
      - {prop: well, at: [1040, 1450]}
      - {prop: stall, at: [900, 1270], angle: 15}
      - {prop: stall, at: [1260, 1460], angle: 80}
      - {prop: barrels, at: [1080, 1900]}
      - {prop: crates, at: [700, 730]}
      # The quay
      - {prop: crate_stack, at: [1660, 800], angle: 8}
      - {prop: barrels, at: [1480, 1010]}
      - {prop: crates, at: [1700, 1270], angle: -10}
      - {prop: cart, at: [1540, 1500], angle: 20}
      - {prop: crate_stack, at: [1710, 1640], angle: 170}
      - {prop: barrels, at: [1500, 1900]}
      - {prop: crates, at: [1680, 2090], angle: 12}
      - {prop: crate_stack, at: [1560, 2370]}
      - {prop: barrels, at: [2230, 1088]}
      - {prop: crates, at: [2010, 1850], angle: 90}
      # The shipping
      - {prop: moored_ship, at: [2170, 1590], scale: 1.1}
      - {prop: moored_ship, at: [2130, 900], angle: 180}
      - {prop: boat, at: [2000, 2060], angle: 30}
      - {prop: boat, at: [1970, 1240], angle: -8}
      - {prop: boat, at: [1560, 300], angle: 20}

    clearings:
      - {at: [1000, 280], size: [760, 420]}
    scatter:
      - {props: [cypress, fruit_tree, bush], count: 14, seed: 2, spacing: 90, at: [700, 250], size: [1400, 500]}
      - {props: [cypress, fruit_tree, bush], count: 14, seed: 3, spacing: 80, at: [880, 2600], size: [1760, 430]}
