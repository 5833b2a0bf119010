# Everything stands three times, a third of a circle apart about the well at [1280, 1280], so no side is favoured.
# Each road has a farm on its right and a barrow on its left, so one side's farm looks at its neighbour's barrow.

maps:
  three_ways:
    name: The Last Well
    description: Three roads meet at the only water for a day's march.
    size: [2560, 2560]
    palette: highland

    hills:
      - {at: [810, 810], radius: 300, height: 66}
      - {at: [1108, 1922], radius: 300, height: 66}
      - {at: [1922, 1108], radius: 300, height: 66}

    paint:
      - {look: road, points: [[1280, 20], [1280, 380], [1430, 680], [1280, 1280]], width: 100}
      - {look: road, points: [[189, 1910], [501, 1730], [685, 1450], [1280, 1280]], width: 100}
      - {look: road, points: [[2371, 1910], [2059, 1730], [1725, 1710], [1280, 1280]], width: 100}
      - {look: field, at: [1800, 430], size: [300, 200], angle: 0}
      - {look: field, at: [284, 1255], size: [300, 200], angle: 120}
      - {look: field, at: [1756, 2155], size: [300, 200], angle: 240}
      - {look: paving, at: [1280, 1280], radius: 230}

    walls:
      # A ruin hides each camp from the well
      - {points: [[1030, 520], [1070, 590], [1310, 590]], height: 130, thickness: 26, look: stone}
      - {points: [[747, 1877], [787, 1807], [667, 1599]], height: 130, thickness: 26, look: stone}
      - {points: [[2063, 1443], [1983, 1443], [1863, 1651]], height: 130, thickness: 26, look: stone}
      # The kerb of the well's yard
      - {points: [[1090, 1110], [1220, 1030]], height: 38, thickness: 22}
      - {points: [[1228, 1530], [1093, 1457]], height: 38, thickness: 22}
      - {points: [[1522, 1200], [1527, 1353]], height: 38, thickness: 22}
      # The farms' hedges
      - {points: [[1700, 580], [1920, 640]], height: 100, thickness: 26, look: hedge}
      - {points: [[464, 1266], [406, 1046]], height: 100, thickness: 26, look: hedge}
      - {points: [[1676, 1994], [1514, 2154]], height: 100, thickness: 26, look: hedge}

    props:
      - {prop: well, at: [1280, 1280]}
      - {prop: cottage, at: [1620, 840], angle: 60}
      - {prop: cottage, at: [729, 1206], angle: 180}
      - {prop: cottage, at: [1491, 1794], angle: 300}
      - {prop: cart, at: [1220, 810], angle: 20}
      - {prop: cart, at: [903, 1567], angle: 140}
      - {prop: cart, at: [1717, 1463], angle: 260}
      - {prop: haystack, at: [1570, 500]}
      - {prop: haystack, at: [460, 1419]}
      - {prop: haystack, at: [1810, 1921]}
      - {prop: standing_stone, at: [810, 880], angle: 30}
      - {prop: standing_stone, at: [1169, 1887], angle: 150}
      - {prop: standing_stone, at: [1861, 1073], angle: 270}
      - {prop: standing_stone, at: [890, 770], angle: 70}
      - {prop: standing_stone, at: [1033, 1873], angle: 190}
      - {prop: standing_stone, at: [1917, 1197], angle: 310}
      - {prop: crates, at: [1410, 1080], angle: 330}
      - {prop: crates, at: [1042, 1267], angle: 90}
      - {prop: crates, at: [1388, 1493], angle: 210}
      - {prop: boulder, at: [580, 660]}
      - {prop: boulder, at: [1093, 2196]}
      - {prop: boulder, at: [2167, 984]}
      - {prop: pine, at: [720, 380]}
      - {prop: pine, at: [781, 2215]}
      - {prop: pine, at: [2339, 1245]}
      - {prop: pine, at: [520, 460]}
      - {prop: pine, at: [950, 2348]}
      - {prop: pine, at: [2370, 1032]}
      - {prop: oak, at: [2080, 480]}
      - {prop: oak, at: [187, 987]}
      - {prop: oak, at: [1573, 2373]}
      - {prop: bush, at: [1000, 950]}
      - {prop: bush, at: [1134, 1687]}
      - {prop: bush, at: [1706, 1203]}
      - {prop: tent, at: [1040, 160], angle: 70}
      - {prop: tent, at: [430, 2048], angle: 190}
      - {prop: tent, at: [2370, 1632], angle: 310}
