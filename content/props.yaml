# Props: named groups of solids that a map places or scatters. See docs/maps.md.
#
# A soldier is 32 wide and 72 tall, or 48 crouched with the eye at 44. So low cover is about 38 high, and anything
# over 72 hides a soldier whole. Buildings are long from east to west until a map turns them.

props:
  # ---- Trees and undergrowth. Leaves stop sight only.
  oak:
    description: A broad tree. Its crown hides the ground below from anyone on a height.
    solids:
      - {shape: cylinder, size: [26, 26, 140], look: bark}
      - {shape: ball, size: [170, 170, 130], lift: 125, foliage: true}
      - {shape: ball, at: [52, 20], size: [110, 110, 84], lift: 108, foliage: true}
      - {shape: ball, at: [-44, -32], size: [120, 120, 88], lift: 114, foliage: true}
  pine:
    description: A tall, narrow evergreen.
    solids:
      - {shape: cylinder, size: [20, 20, 120], look: bark}
      - {shape: cone, size: [150, 150, 140], lift: 105, foliage: true}
      - {shape: cone, size: [108, 108, 130], lift: 180, foliage: true}
  cypress:
    description: A column of leaves, just wide enough to hide behind.
    solids:
      - {shape: cylinder, size: [14, 14, 40], look: bark}
      - {shape: ball, size: [56, 56, 210], lift: 18, foliage: true}
  fruit_tree:
    description: A small orchard tree.
    solids:
      - {shape: cylinder, size: [16, 16, 96], look: bark}
      - {shape: ball, size: [116, 116, 84], lift: 84, foliage: true}
  bush:
    description: Hides a crouching soldier, who may walk right into it.
    solids:
      - {shape: ball, size: [84, 84, 76], lift: -20, foliage: true, look: hedge}
      - {shape: ball, at: [36, 14], size: [58, 58, 56], lift: -16, foliage: true, look: hedge}
  thicket:
    description: Hides a standing soldier.
    solids:
      - {shape: ball, size: [124, 124, 130], lift: -36, foliage: true, look: hedge}
      - {shape: ball, at: [56, -18], size: [88, 88, 96], lift: -28, foliage: true, look: hedge}
      - {shape: ball, at: [-46, 30], size: [80, 80, 84], lift: -24, foliage: true, look: hedge}
  reeds:
    description: A clump at the water's edge, as tall as a soldier.
    solids:
      - {shape: cylinder, size: [52, 52, 80], foliage: true, look: reeds}
      - {shape: cylinder, at: [34, 14], size: [40, 40, 62], foliage: true, look: reeds}
      - {shape: cylinder, at: [-22, 28], size: [34, 34, 54], foliage: true, look: reeds}
  log:
    description: A fallen trunk. Low cover.
    solids:
      - {size: [150, 32, 36], look: bark}
      - {shape: cylinder, at: [-80, 0], size: [48, 48, 44], look: bark}

  # ---- Stone
  rock:
    description: Low cover.
    solids:
      - {shape: ball, size: [84, 84, 92], lift: -50, look: rock}
      - {shape: ball, at: [40, 12], size: [56, 56, 62], lift: -32, look: rock}
  boulder:
    description: Tall cover.
    solids:
      - {shape: ball, size: [116, 116, 190], lift: -88, look: rock}
      - {shape: ball, at: [50, -18], size: [72, 72, 108], lift: -54, look: rock}
  standing_stone:
    description: Tall cover for one.
    solids:
      - {size: [50, 28, 116], look: rock}
    trim:
      - {look: ivy, at: [6, -14], scale: 0.9}
  column:
    description: Covers most of one soldier.
    solids:
      - {size: [44, 44, 14], look: marble}
      - {shape: cylinder, size: [32, 32, 160], look: marble}
      - {size: [44, 44, 12], lift: 160, look: marble}
    trim:
      - {look: ivy, at: [0, -16.5], lift: 14, scale: 0.8}
  broken_column:
    description: A stump and its fallen drum. Low cover.
    solids:
      - {size: [44, 44, 14], look: marble}
      - {shape: cylinder, size: [32, 32, 58], look: marble}
      - {at: [56, 8], size: [72, 30, 32], angle: -14, look: marble}
  portico:
    description: Two columns under a pediment, with room to walk between.
    solids:
      - {shape: cylinder, at: [-72, 0], size: [34, 34, 160], look: marble}
      - {shape: cylinder, at: [72, 0], size: [34, 34, 160], look: marble}
      - {size: [200, 46, 20], lift: 160, look: marble}
      - {shape: gable, size: [46, 210, 44], angle: 90, lift: 180, look: marble}
  altar:
    description: Low cover.
    solids:
      - {size: [84, 40, 30], look: marble}
      - {size: [96, 50, 8], lift: 30, look: marble}
  obelisk:
    description: A landmark on a plinth.
    solids:
      - {size: [96, 96, 38], look: stone}
      - {size: [48, 48, 200], lift: 38, look: marble}
      - {shape: cone, size: [48, 48, 44], lift: 238, look: marble}
  arch:
    description: A gateway 140 wide.
    solids:
      - {at: [-100, 0], size: [60, 70, 150], look: stone}
      - {at: [100, 0], size: [60, 70, 150], look: stone}
      - {size: [272, 78, 44], lift: 150, look: stone}
    trim:
      - {look: banner, at: [-100, -35], lift: 142}
      - {look: banner, at: [100, -35], lift: 142}
      - {look: banner, at: [-100, 35], lift: 142, facing: north}
      - {look: banner, at: [100, 35], lift: 142, facing: north}
  well:
    description: Low cover under a little roof.
    solids:
      - {shape: cylinder, size: [68, 68, 38], look: stone}
      - {at: [-29, 0], size: [6, 6, 62], lift: 38, look: wood}
      - {at: [29, 0], size: [6, 6, 62], lift: 38, look: wood}
      - {shape: gable, size: [84, 72, 28], lift: 100, look: roof}

  # ---- Buildings
  cottage:
    description: A plastered house with a tiled roof.
    solids:
      - {size: [200, 140, 104], look: plaster}
      - {shape: gable, size: [220, 168, 72], lift: 104, look: roof}
      - {at: [58, 24], size: [24, 24, 76], lift: 116, look: stone}
    trim:
      - {look: door, at: [0, -70]}
      - {look: ivy, at: [-84, -70]}
      - {look: ivy, at: [80, 70], facing: north, scale: 1.2}
      - {look: window, at: [110, 0], lift: 118, facing: east, scale: 0.8}
      - {look: window, at: [-110, 0], lift: 118, facing: west, scale: 0.8}
  townhouse:
    description: Two storeys and a lean-to.
    solids:
      - {size: [190, 160, 176], look: plaster}
      - {shape: gable, size: [210, 186, 64], lift: 176, look: roof}
      - {at: [130, -15], size: [70, 130, 96], look: stone}
      - {shape: gable, at: [134, -15], size: [80, 148, 40], lift: 96, look: roof}
    trim:
      - {look: door, at: [0, -80]}
      - {look: door, at: [0, 80], facing: north}
      - {look: slit, at: [130, -80], lift: 40}
      - {look: ivy, at: [-95, 58], facing: west, scale: 1.5}
      - {look: ivy, at: [165, -40], facing: east}
  barn:
    description: A long timber building under thatch.
    solids:
      - {size: [320, 160, 100], look: wood}
      - {shape: gable, size: [344, 196, 100], lift: 100, look: thatch}
    trim:
      - {look: gate, at: [-40, -80]}
      - {look: gate, at: [40, 80], facing: north}
      - {look: wheel, at: [70, -80]}
      - {look: ivy, at: [136, -80]}
      - {look: ivy, at: [-130, 80], facing: north}
      - {look: window, at: [-60, 80], lift: 48, facing: north}
      - {look: window, at: [172, 0], lift: 120, facing: east}
      - {look: window, at: [-172, 0], lift: 120, facing: west}
  warehouse:
    description: A long stone building.
    solids:
      - {size: [360, 190, 140], look: stone}
      - {shape: gable, size: [380, 216, 70], lift: 140, look: roof}
    trim:
      - {look: gate, at: [0, -95]}
      - {look: gate, at: [0, 95], facing: north}
      - {look: window, at: [-120, -95], lift: 80}
      - {look: window, at: [120, -95], lift: 80}
      - {look: window, at: [-120, 95], lift: 80, facing: north}
      - {look: window, at: [120, 95], lift: 80, facing: north}
      - {look: door, at: [180, 0], facing: east}
      - {look: door, at: [-180, 0], facing: west}
      - {look: ivy, at: [160, -95], scale: 1.3}
  hut:
    description: A round house under thatch.
    solids:
      - {shape: cylinder, size: [140, 140, 84], look: plaster}
      - {shape: cone, size: [184, 184, 96], lift: 84, look: thatch}
    trim:
      - {look: door, at: [0, -71], scale: 0.9}
  tower:
    description: A round stone tower.
    solids:
      - {shape: cylinder, size: [130, 130, 250], look: stone}
      - {shape: cylinder, size: [152, 152, 36], lift: 250, look: stone}
      - {shape: cone, size: [172, 172, 100], lift: 286, look: roof}
    trim:
      - {look: door, at: [0, -66]}
      - {look: slit, at: [0, -66], lift: 170}
      - {look: slit, at: [66, 0], lift: 120, facing: east}
      - {look: slit, at: [0, 66], lift: 170, facing: north}
      - {look: slit, at: [-66, 0], lift: 120, facing: west}
      - {look: pennant, lift: 384}
  lookout:
    description: A timber tower.
    solids:
      - {size: [72, 72, 150], look: palisade}
      - {size: [104, 104, 50], lift: 150, look: wood}
      - {shape: gable, size: [120, 124, 48], lift: 200, look: thatch}
    trim:
      - {look: window, at: [0, -52], lift: 162, scale: 0.9}
      - {look: window, at: [0, 52], lift: 162, facing: north, scale: 0.9}
      - {look: banner, at: [0, -36], lift: 144}
      - {look: pennant, lift: 248}
  watchtower:
    description: A roofed platform 180 high, with a breastwork and a ladder on its south side.
    solids:
      - {at: [-62, -62], size: [14, 14, 280], look: bark}
      - {at: [62, -62], size: [14, 14, 280], look: bark}
      - {at: [-62, 62], size: [14, 14, 280], look: bark}
      - {at: [62, 62], size: [14, 14, 280], look: bark}
      - {at: [-62, 0], size: [8, 110, 8], lift: 96, look: wood}
      - {at: [62, 0], size: [8, 110, 8], lift: 96, look: wood}
      - {at: [0, 62], size: [110, 8, 8], lift: 96, look: wood}
      - {size: [148, 148, 12], lift: 168, look: wood, walkable: true}
      - {shape: gable, size: [168, 176, 52], lift: 280, look: thatch}
    walls:
      - {points: [[-32, -70], [-70, -70], [-70, 70], [70, 70], [70, -70], [32, -70]], lift: 180, height: 38, thickness: 8, look: wood}
    links:
      - {from: [0, -102], to: [0, -40, 180]}
    trim:
      - {look: banner, at: [0, 74], lift: 214, facing: north}
      - {look: pennant, lift: 332}
  bridge_span:
    description: >-
      256 of stone bridge from west to east, 160 wide, on a pier at each end. Place it with `base` at the height of
      the road; spans join end to end.
    solids:
      - {size: [256, 160, 20], lift: -20, look: stone, walkable: true}
      - {at: [-116, 0], size: [24, 144, 400], lift: -420, look: stone}
      - {at: [116, 0], size: [24, 144, 400], lift: -420, look: stone}
    walls:
      - {points: [[-128, -74], [128, -74]], height: 38, thickness: 12}
      - {points: [[-128, 74], [128, 74]], height: 38, thickness: 12}
  tent:
    description: Tall cover along its ridge.
    solids:
      - {shape: gable, size: [124, 108, 86], look: cloth, breakable: true}
    trim:
      - {look: flap, at: [62, 0], facing: east}
      - {look: flap, at: [-62, 0], facing: west}
  pavilion:
    description: A commander's round tent.
    solids:
      - {shape: cylinder, size: [124, 124, 76], look: cloth, breakable: true}
      - {shape: cone, size: [144, 144, 60], lift: 76, look: cloth, breakable: true}
    trim:
      - {look: flap, at: [0, -63]}
      - {look: flap, at: [0, 63], facing: north}
      - {look: pennant, lift: 134}

  # ---- Goods and field works. A blast destroys them.
  crates:
    description: Low cover for two.
    solids:
      - {at: [-22, 0], size: [42, 42, 38], look: crate, breakable: true}
      - {at: [23, 3], size: [40, 40, 38], angle: 9, look: crate, breakable: true}
  crate_stack:
    description: Tall cover beside low cover.
    solids:
      - {at: [-24, 0], size: [48, 48, 40], look: crate, breakable: true}
      - {at: [-23, 1], size: [44, 44, 40], angle: 12, lift: 40, look: crate, breakable: true}
      - {at: [22, -2], size: [44, 44, 38], look: crate, breakable: true}
  barrels:
    description: Low cover.
    solids:
      - {shape: cylinder, at: [-16, -6], size: [32, 32, 40], look: barrel, breakable: true}
      - {shape: cylinder, at: [16, -6], size: [32, 32, 40], look: barrel, breakable: true}
      - {shape: cylinder, at: [0, 21], size: [30, 30, 36], look: barrel, breakable: true}
  cart:
    description: A loaded handcart. Low cover, taller at one end.
    solids:
      - {size: [112, 60, 38], look: wood, breakable: true}
      - {shape: ball, at: [-22, 0], size: [60, 60, 56], lift: 14, look: thatch, breakable: true}
      - {at: [78, 0], size: [46, 6, 6], lift: 22, look: wood, breakable: true}
    trim:
      - {look: wheel, at: [-14, -30]}
      - {look: wheel, at: [-14, 30], facing: north}
  haystack:
    description: Tall cover.
    solids:
      - {shape: cylinder, size: [88, 88, 52], look: thatch, breakable: true}
      - {shape: cone, size: [98, 98, 58], lift: 52, look: thatch, breakable: true}
  stall:
    description: A market counter under an awning. Low cover.
    solids:
      - {size: [108, 44, 38], look: wood, breakable: true}
      - {at: [-50, 0], size: [6, 6, 56], lift: 38, look: wood, breakable: true}
      - {at: [50, 0], size: [6, 6, 56], lift: 38, look: wood, breakable: true}
      - {shape: gable, size: [124, 88, 24], lift: 94, look: cloth, breakable: true}
    trim:
      - {look: wares, lift: 38}
  barricade:
    description: A breastwork of stakes. Low cover.
    solids:
      - {size: [140, 16, 38], look: palisade, breakable: true}

  # ---- Vessels, bow to the east
  ship:
    description: A trader under sail.
    solids:
      - {size: [360, 140, 62], look: hull}
      - {at: [180, 0], size: [99, 99, 62], angle: 45, look: hull}
      - {shape: cylinder, at: [-180, 0], size: [140, 140, 96], look: hull}
      - {shape: cylinder, at: [20, 0], size: [14, 14, 340], lift: 62, look: wood}
      - {at: [30, 0], size: [8, 250, 8], lift: 350, look: wood}
      - {at: [32, 0], size: [4, 230, 200], lift: 150, look: sail}
    trim:
      - {look: shields, at: [20, -70], lift: 46}
      - {look: shields, at: [20, 70], lift: 46, facing: north}
      - {look: rigging, at: [20, 0], lift: 386}
      - {look: pennant, at: [20, 0], lift: 402, scale: 1.6}
  moored_ship:
    description: A trader with a deck 62 high, and a gap in each bulwark, 30 aft of its middle, for a gangplank.
    solids:
      - {size: [360, 140, 62], look: hull, walkable: true}
      - {at: [180, 0], size: [99, 99, 62], angle: 45, look: hull, walkable: true}
      - {shape: cylinder, at: [-180, 0], size: [140, 140, 94], look: hull, walkable: true}
      - {shape: stairs, at: [-96, 0], size: [64, 48, 32], angle: 270, lift: 62, look: wood}
      - {shape: cylinder, at: [40, 0], size: [12, 12, 340], lift: 62, look: wood}
      - {at: [50, 0], size: [8, 250, 8], lift: 350, look: wood}
      - {at: [52, 0], size: [4, 230, 200], lift: 150, look: sail}
    walls:
      - points: [[-166, -67], [179, -67], [246, 0], [179, 67], [-166, 67]]
        lift: 62
        height: 32
        thickness: 6
        look: hull
        openings: [{at: 136, width: 72}, {at: 743.5, width: 72}]
    trim:
      - {look: shields, at: [92, -70], lift: 74, scale: 0.6}
      - {look: shields, at: [92, 70], lift: 74, scale: 0.6, facing: north}
      - {look: rigging, at: [40, 0], lift: 386}
      - {look: pennant, at: [40, 0], lift: 402, scale: 1.6}
  boat:
    description: A fishing boat. Low cover on a beach.
    solids:
      - {size: [120, 56, 34], look: hull}
      - {at: [60, 0], size: [39.6, 39.6, 34], angle: 45, look: hull}
      - {at: [-60, 0], size: [39.6, 39.6, 34], angle: 45, look: hull}
