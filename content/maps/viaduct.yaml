# One road over the gorge, wide enough for a wagon, and one footpath under it: down the cut in the south-west, through
# the shallows beneath the arches, and up the cut in the north-east, behind whoever holds the far end of the road.

maps:
  viaduct:
    name: The Kestrel Viaduct
    description: A stone road over a gorge, with a footpath beneath its arches.
    size: [2304, 3072]
    palette: highland

    hills:
      - {at: [0, 0], radius: 620, height: 110}
      - {at: [2304, 200], radius: 560, height: 90}
      - {at: [100, 3072], radius: 640, height: 120}
      - {at: [2304, 3072], radius: 520, height: 100}
    plateaus:
      - {at: [1152, 1536], size: [2304, 640], height: -160, edge: 64}   # the gorge
    ramps:
      - {points: [[672, 928], [672, 1248]], width: 128}                  # the south cut
      - {points: [[1760, 2144], [1760, 1824]], width: 128}               # the north cut

    paint:
      - {look: road, points: [[1152, 0], [1120, 600], [1120, 1120]], width: 200}
      - {look: road, points: [[1120, 1952], [1120, 2400], [1180, 3072]], width: 200}
      - {look: road, points: [[1040, 760], [672, 880], [672, 1290], [1120, 1470]], width: 60}
      - {look: road, points: [[1200, 1600], [1760, 1780], [1760, 2200], [1220, 2420]], width: 60}
      - {look: sand, points: &river [[0, 1560], [600, 1520], [1152, 1536], [1700, 1560], [2304, 1520]], width: 240}
      - {look: water, points: *river, width: 170}
      - {look: deep_water, points: [[0, 1560], [600, 1520], [860, 1528]], width: 120}
      - {look: deep_water, points: [[1450, 1549], [1700, 1560], [2304, 1520]], width: 120}

    solids:
      # The deck, in three spans. East of the middle one hangs a timber gallery, screened from the ballista, and mined.
      - {at: [1152, 1260], size: [384, 280, 22], base: -20, walkable: true}
      - {at: [1104, 1536], size: [288, 272, 22], base: -20, walkable: true}
      - {at: [1296, 1536], size: [96, 272, 22], base: -20, walkable: true, look: wood, name: mined_span}
      - {at: [1152, 1812], size: [384, 280, 22], base: -20, walkable: true}
      # Its piers
      - {at: [1000, 1380], size: [72, 48, 150], base: -170}
      - {at: [1304, 1380], size: [72, 48, 150], base: -170}
      - {at: [1000, 1692], size: [72, 48, 150], base: -170}
      - {at: [1304, 1692], size: [72, 48, 150], base: -170}

    walls:
      # The parapets
      - {points: [[966, 1120], [966, 1952]], base: 2, height: 38, thickness: 12}
      - {points: [[1338, 1120], [1338, 1400]], base: 2, height: 38, thickness: 12}
      - {points: [[1242, 1400], [1242, 1672]], base: 2, height: 38, thickness: 12}
      - {points: [[1338, 1400], [1338, 1672]], base: 2, height: 84, thickness: 12, look: wood, name: mined_span}
      - {points: [[1338, 1672], [1338, 1952]], base: 2, height: 38, thickness: 12}
      # The south bank
      - {points: [[780, 1090], [940, 1090]], height: 38, thickness: 20}
      - {points: [[1380, 1090], [1620, 1070]], height: 38, thickness: 20}
      # The north bank: the ballista's pit, and the breastwork west of the road
      - {points: [[1400, 2080], [1440, 2000], [1600, 1990]], height: 30, thickness: 20}
      - {points: [[820, 1990], [950, 1990]], height: 38, thickness: 20}

    props:
      # On the road
      - {prop: barricade, at: [1050, 1250], base: 2}
      - {prop: barrels, at: [1295, 1830], base: 2}
      - {prop: barricade, at: [1050, 1850], base: 2}
      # The south bank
      - {prop: cottage, at: [1520, 820], angle: 90}
      - {prop: cart, at: [860, 620], angle: 20}
      - {prop: barrels, at: [1340, 940]}
      - {prop: tent, at: [900, 260], angle: 15}
      # The gorge
      - {prop: boulder, at: [860, 1330]}
      - {prop: rock, at: [1500, 1700], angle: 20}
      - {prop: boulder, at: [1900, 1760]}
      # The north bank
      - {prop: watchtower, at: [680, 2120], angle: 180}
      - {prop: barn, at: [1620, 2560], angle: 80}
      - {prop: barricade, at: [940, 2460], angle: 10}
      - {prop: haystack, at: [1440, 2280]}
      - {prop: pavilion, at: [880, 2800]}

    clearings:
      - {at: [1152, 640], size: [1200, 1100]}
      - {at: [1152, 2460], size: [1400, 1200]}
      - {points: [[672, 1290], [1152, 1536], [1760, 1780]], width: 300}
    scatter:
      - {props: [pine, pine, boulder], count: 46, seed: 4, spacing: 110, points: [[60, 1000], [60, 60], [2244, 60], [2244, 1000]], width: 620}
      - {props: [pine, pine, boulder], count: 40, seed: 5, spacing: 110, points: [[60, 2100], [60, 3010], [2244, 3010], [2244, 2100]], width: 560}
      - {props: [reeds, bush, rock], count: 22, seed: 6, spacing: 90, at: [1152, 1536], size: [2200, 560]}
