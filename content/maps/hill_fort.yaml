# The fort stands on a cliff, with a low parapet that its archers shoot over. The main ramp climbs into their fire. A
# gully leads unseen round the west to a postern, and in the east a slope ends at a stockade that a blast can breach.
# A rampart runs round the back, and a ladder leads to the walk above the gate.

maps:
  hill_fort:
    name: Crow's Crown
    description: A stockade on a crag, with a gate, a postern and a weak wall.
    size: [2560, 2944]
    palette: highland
    bumps: {height: 12, spacing: 360, seed: 21}

    hills:
      - {at: [1280, 2000], radius: 1150, height: 70}
      - {points: [[900, 620], [1500, 640]], width: 540, height: 116}                      # hides the siege camp
      - {points: [[600, 1000], [500, 1450], [470, 1750]], width: 340, height: 56}         # the gully's inner bank
      - {at: [2560, 500], radius: 620, height: 120}
    plateaus:
      - {at: [1280, 2050], radius: 500, height: 150}                                      # the crag
      - {points: [[300, 900], [220, 1450], [220, 1950]], width: 130, height: -20, edge: 110}   # the gully
    ramps:
      - {points: [[1280, 1200], [1280, 1580]], width: 190}
      - {points: [[420, 2220], [810, 2170]], width: 130}
      - {points: [[2130, 2050], [1760, 2050]], width: 220}

    paint:
      - {look: mud, at: [1280, 2050], radius: 330}
      - {look: road, points: [[1200, 0], [1250, 280], [1800, 520], [1740, 920], [1280, 1150], [1280, 2050]], width: 110}
      - {look: mud, points: [[1250, 280], [560, 440], [300, 900], [220, 1450], [220, 1950], [400, 2220], [950, 2150]], width: 70}
      - {look: paving, at: [1280, 2090], radius: 130}

    solids:
      # The steps at each end of the rampart, and the walk above the gate
      - {shape: stairs, at: [934, 2273], size: [64, 120, 80], angle: 36.9, base: 150, look: wood}
      - {shape: stairs, at: [1663, 2209], size: [64, 120, 80], angle: -32.3, base: 150, look: wood}
      - {at: [1280, 1634], size: [188, 80, 10], base: 240, look: wood, walkable: true}
    links:
      - {from: [1230, 1702], to: [1230, 1646]}

    walls:
      - {points: [[1186, 1598], [1374, 1598]], base: 250, height: 38, thickness: 8, look: palisade}
      # The rampart
      - {points: [[1632, 2258], [1581, 2340], [1389, 2454], [1171, 2454], [998, 2358], [969, 2320]], base: 150, height: 80, thickness: 64, look: wood, walkable: true}
      # The parapet, on either side of the gate
      - {points: [[1150, 1608], [980, 1700], [870, 1840], [822, 2070]], height: 40, thickness: 18, look: palisade}
      - {points: [[1410, 1608], [1580, 1700], [1690, 1840]], height: 40, thickness: 18, look: palisade}
      # The weak wall
      - {points: [[1690, 1840], [1730, 1930], [1730, 2180]], height: 120, thickness: 18, look: palisade, breakable: true}
      # The back, from the weak wall round to the postern
      - {points: [[1730, 2180], [1610, 2370], [1400, 2495], [1160, 2495], [970, 2390], [865, 2250]], height: 120, thickness: 18, look: palisade}
      # Old sheepfolds on the slope
      - {points: [[880, 1180], [900, 1290], [1080, 1290]], height: 38, thickness: 22}
      - {points: [[1520, 1290], [1700, 1310], [1790, 1230]], height: 38, thickness: 22}
      - {points: [[2040, 1620], [2200, 1680]], height: 38, thickness: 22}

    props:
      # The fort
      - {prop: lookout, at: [1150, 1630]}
      - {prop: lookout, at: [1410, 1630]}
      - {prop: barn, at: [1280, 2310], scale: 0.8}
      - {prop: hut, at: [1040, 1930]}
      - {prop: hut, at: [1520, 2170]}
      - {prop: well, at: [1500, 1930]}
      - {prop: barricade, at: [1280, 1830]}
      - {prop: crate_stack, at: [1040, 2215], angle: 60}
      # The slope
      - {prop: boulder, at: [1080, 1020]}
      - {prop: boulder, at: [1950, 1380], angle: 100}
      - {prop: boulder, at: [2260, 1900], angle: 40}
      - {prop: rock, at: [1440, 1170]}
      - {prop: cart, at: [1500, 940], angle: -20}
      - {prop: rock, at: [480, 2060], angle: 70}
      - {prop: standing_stone, at: [780, 1480], angle: 20}
      # The siege camp
      - {prop: pavilion, at: [900, 130]}
      - {prop: tent, at: [1520, 130], angle: 60}
      - {prop: crates, at: [1660, 220]}

    clearings:
      - {at: [1280, 2050], radius: 580}
      - {at: [1220, 260], size: [820, 380]}
      - {at: [1980, 2050], size: [480, 280]}
      - {at: [1280, 1380], size: [320, 460]}
    scatter:
      - {props: [pine], count: 64, seed: 1, spacing: 100, points: [[0, 0], [0, 2944], [2560, 2944], [2560, 0]], width: 720}
      - {props: [thicket, bush], count: 9, seed: 6, spacing: 30, points: [[560, 1000], [460, 1450], [430, 1900]], width: 160}
      - {props: [rock, rock, bush, boulder], count: 30, seed: 4, spacing: 130, at: [1280, 1500], size: [2400, 2500]}
