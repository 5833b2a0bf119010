# Only the southern half is written down: `mirror` turns it about the centre, [1280, 1216]. A wood parts each pair of
# allies, so one of them must cross it, or the open green, to help the other.

maps:
  two_farms:
    name: The Common
    description: Four farms about a green, with a wood between each pair of neighbours.
    size: [2560, 2432]
    palette: meadow
    mirror: true
    bumps: {height: 8, spacing: 400, seed: 5}

    hills:
      - {at: [2150, 930], radius: 340, height: 64}

    paint:
      - {look: road, points: [[560, 0], [600, 500], [820, 900], [1280, 1216]], width: 96}
      - {look: road, points: [[2000, 0], [1940, 500], [1720, 900], [1280, 1216]], width: 96}
      - {look: field, at: [270, 880], size: [340, 300]}
      - {look: paving, at: [1280, 1216], radius: 190}
      - {look: water, at: [1280, 800], radius: 80}

    walls:
      - {points: [[100, 1060], [450, 1060], [450, 930]], height: 38, thickness: 22}
      - {points: [[700, 590], [900, 640]], height: 110, thickness: 26, look: hedge}
      - {points: [[2060, 1020], [2190, 1040], [2280, 970]], height: 38, thickness: 22}
      - {points: [[1660, 650], [1790, 590]], height: 120, thickness: 26, look: stone}
      # These two hide the starts from each other, along the sides and across the green.
      - {points: [[480, 1130], [700, 1130]], height: 130, thickness: 26, look: hedge}
      - {points: [[1560, 740], [1690, 800]], height: 130, thickness: 26, look: hedge}
      - {points: [[1170, 990], [1390, 990]], height: 38, thickness: 22}

    props:
      - {prop: standing_stone, at: [1280, 1216]}
      - {prop: barn, at: [370, 590], angle: 10}
      - {prop: cottage, at: [2160, 560], angle: -15}
      - {prop: hut, at: [880, 1180], angle: 30}
      - {prop: haystack, at: [600, 1000]}
      - {prop: haystack, at: [230, 1210]}
      - {prop: cart, at: [1010, 880], angle: 40}
      - {prop: crate_stack, at: [1560, 880], angle: -20}
      - {prop: barrels, at: [1900, 860]}
      - {prop: boulder, at: [1960, 1180]}
      - {prop: oak, at: [1130, 700]}
      - {prop: oak, at: [1440, 690]}

    clearings:
      - {at: [580, 260], radius: 260}
      - {at: [1980, 260], radius: 260}
    scatter:
      - {props: [oak, fruit_tree, bush, thicket], count: 10, seed: 3, spacing: 100, at: [1280, 300], size: [760, 520]}
      - {props: [rock, bush], count: 6, seed: 8, spacing: 150, at: [1280, 900], size: [2400, 500]}
