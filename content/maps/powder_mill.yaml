# A walled mill in a water meadow. The road and the gate are lit. Tall grass runs up to the low walls on both flanks,
# where the dark between two lamps is the way in.

maps:
  powder_mill:
    name: Sedge Mill
    description: A powder mill among tall grass, with lamps along its road and walls.
    size: [2304, 2816]
    palette: meadow
    bumps: {height: 5, spacing: 520, seed: 8}

    paint:
      - {look: road, points: [[1150, 0], [1100, 600], [1190, 1150], [1152, 1700], [1152, 2150]], width: 110}
      - {look: mud, at: [1152, 2200], size: [860, 620]}
      - {look: paving, at: [1152, 2290], radius: 150}
      - {look: water, points: [[0, 2560], [380, 2640], [900, 2740], [2304, 2700]], width: 150}

    grass:
      - {points: [[620, 620], [440, 1150], [430, 1700], [440, 2200]], width: 560}
      - {points: [[1700, 640], [1850, 1200], [1870, 1700], [1860, 2200]], width: 560}
      - {points: [[860, 760], [800, 1150], [850, 1520]], width: 420}
      - {points: [[1480, 760], [1560, 1150], [1480, 1520]], width: 420}

    lamps:
      - {at: [1270, 1080], radius: 210}     # the road
      - {at: [1060, 1820], radius: 200}     # the gate
      - {at: [1244, 1820], radius: 200}
      - {at: [730, 1920], radius: 170}      # the corners
      - {at: [1574, 1920], radius: 170}
      - {at: [1030, 2390], radius: 200}     # the store
      - {at: [1500, 2380], radius: 150}     # the bunkhouse

    walls:
      - {points: [[1080, 1860], [690, 1860], [690, 2130]], height: 38, thickness: 18}
      - {points: [[1224, 1860], [1614, 1860], [1614, 2130]], height: 38, thickness: 18}
      - {points: [[690, 2240], [690, 2540], [980, 2540]], height: 38, thickness: 18}
      - {points: [[1614, 2240], [1614, 2300]], height: 38, thickness: 18}

    props:
      - {prop: warehouse, at: [1160, 2540]}
      - {prop: cottage, at: [1560, 2500]}
      - {prop: barrels, at: [940, 2270]}
      - {prop: barrels, at: [1350, 2330], angle: 50}
      - {prop: crate_stack, at: [860, 2060], angle: 15}
      - {prop: cart, at: [1400, 2080], angle: 70}
      - {prop: crates, at: [810, 2420], angle: -20}
      - {prop: hut, at: [1000, 1060], angle: 90}
      - {prop: cart, at: [1330, 960], angle: -15}
      - {prop: haystack, at: [1420, 560]}
      - {prop: log, at: [880, 560], angle: 25}
      - {prop: oak, at: [300, 1420]}
      - {prop: oak, at: [2040, 1560]}
      - {prop: boat, at: [560, 2680], angle: 80}

    clearings:
      - {at: [1152, 2200], size: [940, 700]}
      - {at: [1150, 260], size: [760, 360]}
    scatter:
      - {props: [oak, oak, pine], count: 26, seed: 3, spacing: 120, points: [[0, 2300], [0, 0], [2304, 0], [2304, 2300]], width: 380}
      - {props: [reeds], count: 14, seed: 5, spacing: 30, over_paint: true, points: [[0, 2500], [400, 2580]], width: 160}
