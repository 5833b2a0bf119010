# Three lanes join a camp in the south to a camp in the north. The temple terrace in the west overlooks the square, but
# has only two ramps. The village street is the short way. The sunken lane in the east is long, and hidden throughout.

maps:
  skirmish:
    name: Ashwell Village
    description: A village street between a temple terrace and a sunken lane.
    size: [2400, 3000]
    palette: meadow
    bumps: {height: 7, spacing: 420, seed: 3}

    hills:
      - {at: [1620, 760], radius: 300, height: 46}   # a knoll before each camp
      - {at: [800, 2330], radius: 300, height: 46}
      - {at: [80, 120], radius: 460, height: 90}     # the valley's sides
      - {at: [2360, 2920], radius: 460, height: 90}
    plateaus:
      - {at: [336, 1504], size: [480, 640], height: 88}                 # the temple terrace
      - {at: [1200, 1500], size: [620, 900], height: 0, edge: 120}      # the village
      - {points: [[2130, 900], [2210, 1300], [2190, 1750], [2110, 2120]], width: 130, height: -40, edge: 90}   # the lane
    ramps:
      - {points: [[336, 900], [336, 1184]], width: 192}
      - {points: [[336, 2110], [336, 1824]], width: 192}

    paint:
      - {look: field, at: [760, 760], size: [380, 280], angle: -8}
      - {look: field, at: [1700, 2230], size: [380, 280], angle: -8}
      - {look: road, points: [[1200, 380], [620, 480], [336, 860], [336, 1184]], width: 80}
      - {look: road, points: [[1200, 2620], [620, 2620], [336, 2160], [336, 1824]], width: 80}
      - {look: mud, points: [[1200, 380], [1850, 440], [2130, 900], [2210, 1300], [2190, 1750], [2110, 2120], [1900, 2540], [1200, 2620]], width: 80}
      - {look: road, points: [[1400, 1500], [2150, 1520]], width: 70}
      - {look: road, points: [[1200, 0], [1200, 380], [1330, 700], [1210, 1100], [1190, 1900], [1070, 2300], [1200, 2620], [1200, 3000]], width: 120}
      - {look: paving, at: [1200, 1500], radius: 250}
      - {look: paving, at: [320, 1504], size: [340, 500]}

    walls:
      # The terrace's parapet, facing the square
      - {points: [[460, 1210], [552, 1210], [552, 1420]], height: 38, look: marble}
      - {points: [[552, 1590], [552, 1798], [460, 1798]], height: 38, look: marble}
      # What is left of the temple
      - {points: [[260, 1390], [150, 1390], [150, 1620], [230, 1620]], height: 140, thickness: 24, look: marble}
      # Field walls
      - {points: [[560, 890], [780, 920]], height: 38, thickness: 20}
      - {points: [[900, 936], [1040, 950]], height: 38, thickness: 20}
      - {points: [[1440, 2060], [1570, 2066]], height: 38, thickness: 20}
      - {points: [[1690, 2076], [1900, 2100]], height: 38, thickness: 20}
      - {points: [[1500, 1010], [1700, 980], [1780, 1020]], height: 38, thickness: 20}
      - {points: [[640, 2010], [720, 2060], [920, 2040]], height: 38, thickness: 20}
      # The hedge that screens the lane, with a gap behind the village
      - {points: [[1950, 820], [2040, 1200], [2050, 1440]], height: 96, thickness: 44, look: hedge}
      - {points: [[2046, 1600], [2030, 1800], [1980, 2010]], height: 96, thickness: 44, look: hedge}

    props:
      # The south camp, behind a barn
      - {prop: barn, at: [1080, 640], angle: 6}
      - {prop: pavilion, at: [960, 170]}
      - {prop: tent, at: [1440, 150], angle: 70}
      - {prop: tent, at: [1590, 240], angle: 50}
      - {prop: barrels, at: [830, 250]}
      - {prop: haystack, at: [1470, 610]}
      - {prop: barricade, at: [1640, 800], angle: 10}
      - {prop: haystack, at: [700, 720]}
      # The north camp
      - {prop: barn, at: [1320, 2360], angle: 6}
      - {prop: pavilion, at: [1440, 2830]}
      - {prop: tent, at: [960, 2850], angle: 70}
      - {prop: tent, at: [810, 2780], angle: 50}
      - {prop: crates, at: [1570, 2750]}
      - {prop: haystack, at: [930, 2400]}
      - {prop: barricade, at: [790, 2260], angle: 10}
      - {prop: haystack, at: [1760, 2270]}
      # The village
      - {prop: cottage, at: [960, 1170], angle: 84}
      - {prop: townhouse, at: [1450, 1220], angle: -8}
      - {prop: townhouse, at: [960, 1790], angle: 174}
      - {prop: cottage, at: [1440, 1820], angle: 98}
      - {prop: cottage, at: [1700, 1690], angle: 4}
      - {prop: well, at: [1200, 1500], angle: 20}
      - {prop: stall, at: [1050, 1420], angle: 50}
      - {prop: stall, at: [1350, 1590], angle: 50}
      - {prop: cart, at: [1290, 990], angle: 15}
      - {prop: cart, at: [1110, 2030], angle: 200}
      - {prop: crates, at: [1130, 1240]}
      - {prop: barrels, at: [1280, 1760]}
      - {prop: crate_stack, at: [1560, 1410], angle: 80}
      - {prop: barrels, at: [860, 1570]}
      - {prop: oak, at: [770, 1340]}
      # The temple
      - {prop: portico, at: [380, 1504], angle: 90}
      - {prop: altar, at: [250, 1504], angle: 90}
      - {prop: column, at: [380, 1310]}
      - {prop: broken_column, at: [380, 1700], angle: 170}
      - {prop: broken_column, at: [170, 1270], angle: 20}
      - {prop: column, at: [170, 1740]}
      - {prop: cypress, at: [190, 880]}
      - {prop: cypress, at: [490, 1000]}
      - {prop: cypress, at: [190, 2130]}
      - {prop: cypress, at: [490, 2010]}
      - {prop: rock, at: [720, 1130], angle: 10}
      - {prop: rock, at: [700, 1690], angle: 200}
      - {prop: boulder, at: [470, 440]}
      - {prop: boulder, at: [560, 2330], angle: 120}
      # The orchard and the lane
      - {prop: fruit_tree, at: [1760, 1180]}
      - {prop: fruit_tree, at: [1900, 1130]}
      - {prop: fruit_tree, at: [1770, 1360]}
      - {prop: fruit_tree, at: [1910, 1320]}
      - {prop: fruit_tree, at: [1900, 1780]}
      - {prop: fruit_tree, at: [1770, 1910]}
      - {prop: log, at: [2250, 1250], angle: -10}
      - {prop: cart, at: [2220, 1790], angle: 30}
      - {prop: boulder, at: [1900, 630], angle: 60}
      - {prop: thicket, at: [1950, 2190]}

    clearings:
      - {at: [1200, 330], size: [900, 460]}
      - {at: [1200, 2670], size: [900, 460]}
      - {at: [336, 1504], size: [560, 1300]}
    scatter:
      # Woods round the rim, then bushes and rocks between the lanes
      - {props: [oak, oak, pine], count: 46, seed: 5, spacing: 110, points: [[0, 0], [2400, 0], [2400, 3000], [0, 3000], [0, 0]], width: 460}
      - {props: [bush, bush, rock], count: 26, seed: 8, spacing: 120, at: [1200, 1500], size: [2300, 2500]}
