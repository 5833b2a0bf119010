maps:
  # A parley ground on a hummock, with deep water on three sides. The way out is north, by the causeway, which is short
  # and bare, or through the reeds in the west or past the eel-catchers' huts in the east.
  fen:
    name: Bittern Fen
    description: A hummock in a marsh, a causeway, and a landing.
    size: [2304, 2816]
    palette: forest
    bumps: {height: 6, spacing: 380, seed: 41}
    hills:
      - {at: [1150, 620], radius: 460, height: 46}
      - {at: [620, 2240], radius: 320, height: 56}
    plateaus:
      - {points: &west [[870, 1300], [780, 1500]], width: 340, height: -22, edge: 80}
      - {points: &east [[1440, 1330], [1500, 1560]], width: 340, height: -22, edge: 80}
      - {at: [1152, 2816], size: [2304, 300], height: -24, edge: 80}
    paint:
      - {look: mud, points: [[0, 1380], [600, 1440], [1150, 1400], [1700, 1480], [2304, 1420]], width: 560}
      - {look: water, points: [[0, 1340], [330, 1420], [760, 1400]], width: 340}
      - {look: water, points: *west, width: 420}
      - {look: water, points: *east, width: 420}
      - {look: deep_water, points: *west, width: 320}
      - {look: deep_water, points: *east, width: 320}
      - {look: road, points: [[1150, 0], [1150, 1900], [1300, 2250], [1300, 2560]], width: 120}
      - {look: planks, at: [1150, 1420], size: [170, 560]}
      - {look: water, at: [1152, 2790], size: [2304, 330]}
      - {look: deep_water, at: [1152, 2816], size: [2304, 220]}
      - {look: planks, at: [1300, 2580], size: [260, 200]}
    walls:
      - {points: [[880, 860], [1040, 920]], height: 38, thickness: 20}
      - {points: [[1270, 920], [1430, 860]], height: 38, thickness: 20}
      - {points: [[900, 1950], [1060, 1930]], height: 38, thickness: 20}
      - {points: [[1440, 2100], [1620, 2060]], height: 38, thickness: 20}
      - {points: [[1740, 1000], [1760, 1300]], height: 96, thickness: 40, look: hedge}
    props:
      - {prop: pavilion, at: [1150, 360]}
      - {prop: standing_stone, at: [860, 560], angle: 70}
      - {prop: standing_stone, at: [1440, 560], angle: 110}
      - {prop: cart, at: [1180, 1080], angle: 70}
      - {prop: barrels, at: [1110, 1760]}
      - {prop: hut, at: [2020, 1250]}
      - {prop: hut, at: [1900, 1740]}
      - {prop: boat, at: [2120, 1560], angle: 40}
      - {prop: crate_stack, at: [1700, 1900], angle: 20}
      - {prop: haystack, at: [1120, 2230]}
      - {prop: cottage, at: [1680, 2400], angle: 10}
      - {prop: log, at: [560, 1900], angle: 15}
      - {prop: boat, at: [1080, 2720], angle: 80}
      - {prop: boat, at: [1520, 2730], angle: 100}
    clearings:
      - {at: [1150, 620], radius: 420}
      - {at: [1300, 2400], radius: 330}
      - {at: [1150, 1900], size: [760, 420]}
      - {at: [460, 620], radius: 170}
      - {at: [1860, 620], radius: 170}
      - {at: [620, 2240], radius: 160}
      - {at: [1150, 110], size: [500, 220]}
    scatter:
      - {props: [reeds], count: 26, seed: 5, spacing: 16, over_paint: true, at: [330, 1400], size: [560, 620]}
      - {props: [oak, fruit_tree, bush], count: 40, seed: 2, spacing: 110, points: [[0, 2500], [0, 0], [2304, 0], [2304, 2500]], width: 480}
      - {props: [reeds, bush, rock], count: 22, seed: 7, spacing: 120, at: [1152, 1300], size: [2100, 2300]}

  # Two pens at the back of a pit, a spoil heap between them, and a ledge on each side for the overseers. A squad that
  # splits is quick, and one that does not is safe.
  quarry:
    name: The Ash Quarry
    description: A pit of cut stone, with two pens and a spoil heap between them.
    size: [2560, 2560]
    palette: desert
    bumps: {height: 6, spacing: 400, seed: 51}
    hills:
      - {points: [[1280, 1500], [1280, 2000]], width: 520, height: 110}    # the spoil heap
      - {points: [[860, 620], [1700, 620]], width: 480, height: 104}       # hides the way in
    plateaus:
      - {at: [160, 1500], size: [320, 800], height: 80}                    # the ledges
      - {at: [2400, 1500], size: [320, 800], height: 80}
      - {at: [1280, 2520], size: [2560, 120], height: 150}                 # the working face
    ramps:
      - {points: [[170, 820], [170, 1100]], width: 170}
      - {points: [[2390, 820], [2390, 1100]], width: 170}
    paint:
      - {look: sand, at: [1280, 1600], size: [1900, 1600]}
      - {look: road, points: [[1280, 0], [1280, 300], [720, 560], [640, 1200], [680, 2000]], width: 110}
      - {look: road, points: [[1280, 300], [1840, 560], [1920, 1200], [1880, 2000]], width: 110}
      - {look: mud, at: [680, 2050], radius: 190}
      - {look: mud, at: [1880, 2050], radius: 190}
      - {look: water, at: [1280, 1080], radius: 120}
    walls:
      - {points: [[580, 1850], [460, 1850], [460, 2270], [900, 2270], [900, 2140]], height: 110, thickness: 18, look: palisade, breakable: true}
      - {points: [[1980, 1850], [2100, 1850], [2100, 2270], [1660, 2270], [1660, 2140]], height: 110, thickness: 18, look: palisade, breakable: true}
      - {points: [[304, 1200], [304, 1800]], height: 38, thickness: 18}
      - {points: [[2256, 1200], [2256, 1800]], height: 38, thickness: 18}
      # Cut blocks
      - {points: [[800, 1000], [920, 1000]], height: 100, thickness: 70, look: marble}
      - {points: [[460, 1150], [550, 1150]], height: 42, thickness: 50, look: marble}
      - {points: [[740, 1380], [870, 1400]], height: 42, thickness: 50, look: marble}
      - {points: [[480, 1560], [570, 1560]], height: 100, thickness: 70, look: marble}
      - {points: [[1600, 1060], [1730, 1040]], height: 42, thickness: 50, look: marble}
      - {points: [[2020, 1080], [2120, 1080]], height: 100, thickness: 70, look: marble}
      - {points: [[1680, 1420], [1790, 1420]], height: 100, thickness: 70, look: marble}
      - {points: [[2000, 1520], [2110, 1540]], height: 42, thickness: 50, look: marble}
    props:
      - {prop: lookout, at: [1280, 1800]}
      - {prop: cart, at: [620, 820], angle: 10}
      - {prop: cart, at: [1940, 800], angle: -15}
      - {prop: broken_column, at: [1090, 1200], angle: 40}
      - {prop: column, at: [1470, 1200]}
      - {prop: barricade, at: [760, 1740]}
      - {prop: barricade, at: [1800, 1740]}
      - {prop: pavilion, at: [1280, 2320]}
      - {prop: tent, at: [940, 140], angle: 60}
      - {prop: crates, at: [1640, 170]}
    clearings:
      - {at: [1280, 280], size: [760, 400]}
      - {at: [1280, 1700], size: [2560, 1500]}
    scatter:
      - {props: [cypress, boulder, rock, bush], count: 30, seed: 3, spacing: 110, at: [1280, 450], size: [2500, 860]}
