# A town with two levels. The streets are short and overlooked by windows. Above them, planks lead from one dye works
# over the guildhall to the other. Stairs are safe and slow; a ladder is quick, and in full view.
#
# The ground is level, so upper floors are at 116 and the roofs of two storeys at 228.

maps:
  rooftops:
    name: Dyers' Rise
    description: A little town of flat roofs, ladders and planks, round its guildhall.
    size: [2048, 2304]
    palette: coast
    mirror: true

    paint:
      - {look: road, points: [[1024, 0], [1024, 330], [790, 470], [780, 900]], width: 100}
      - {look: road, points: [[1024, 330], [1215, 470], [1215, 900]], width: 80}
      - {look: road, points: [[0, 905], [700, 910]], width: 80}
      - {look: field, at: [420, 250], size: [380, 220], angle: -6}
      - {look: paving, at: [1024, 1152], size: [1300, 560]}
      - {look: paving, at: [1010, 830], size: [560, 230]}

    buildings:
      # The guildhall
      - at: [1024, 1152]
        size: [384, 288]
        storeys: 2
        roof: flat
        look: stone
        doors:
          - east
          - west
          - {side: east, storey: 2}
          - {side: west, storey: 2}
          - {side: south, at: -130, storey: 2}
          - {side: north, at: 130, storey: 2}
      # The dye works, whose roof leads to the guildhall's
      - at: [560, 1090]
        size: [288, 256]
        storeys: 2
        roof: flat
        doors:
          - west
          - {side: south, at: 96, storey: 1}
          - {side: east, at: 62, storey: 2}
          - {side: north, at: 96, storey: 2}
      # The drying shed, whose roof leads to the upper floor of the works
      - at: [560, 760]
        size: [288, 192]
        roof: flat
        look: wood
        roof_look: wood
        windows: [west, south]
        doors: [east, {side: north, at: 96, storey: 1}, {side: west, at: -40, storey: 1}]
      # The weigh house, whose roof looks along the long plank
      - at: [1424, 750]
        size: [288, 224]
        storeys: 2
        roof: flat
        doors: [west, {side: north, at: -32, storey: 2}, {side: east, storey: 2}]
      # The inn, the weaver's and a cottage
      - {at: [1005, 600], size: [288, 200], storeys: 2, doors: [south, {side: east, at: -40}]}
      - {at: [1830, 960], size: [200, 288], angle: -8, storeys: 2, doors: [west]}
      - {at: [220, 560], size: [220, 160], angle: 12, roof_look: thatch, doors: [east]}

    solids:
      # The planks
      - {at: [768, 1152], size: [136, 64, 8], base: 221, look: wood, walkable: true}
      - {at: [656, 909], size: [64, 114, 8], base: 109, look: wood, walkable: true}
      - {at: [1392, 974], size: [64, 232, 8], base: 221, look: wood, walkable: true}
    links:
      - {from: [894, 980], to: [894, 1048]}       # the guildhall
      - {from: [388, 720], to: [456, 720]}        # the drying shed
      - {from: [1596, 750], to: [1528, 750]}      # the weigh house

    walls:
      - {points: [[560, 430], [720, 420]], height: 38}
      - {points: [[850, 400], [1160, 400]], height: 38}
      - {points: [[1290, 440], [1720, 470], [1730, 640]], height: 38}
      - {points: [[730, 800], [1060, 800]], height: 38}
      - {points: [[120, 760], [330, 790]], height: 60, thickness: 28, look: hedge}

    props:
      - {prop: crates, at: [980, 1090], base: 228}
      - {prop: well, at: [1130, 900]}
      - {prop: stall, at: [1010, 890], angle: 6}
      - {prop: barrels, at: [1240, 560]}
      - {prop: cart, at: [1640, 980], angle: 70}
      - {prop: haystack, at: [420, 480]}
      - {prop: fruit_tree, at: [1420, 540]}
      - {prop: fruit_tree, at: [1620, 555], angle: 40}
      - {prop: cypress, at: [700, 600]}
    lamps:
      - {at: [930, 860]}
      - {at: [450, 1190, 228]}

    clearings:
      - {at: [1024, 230], size: [620, 340]}
    scatter:
      - {props: [cypress, fruit_tree, bush], count: 12, seed: 4, spacing: 80, points: [[60, 1000], [60, 80], [1980, 80], [1980, 700]], width: 300}
