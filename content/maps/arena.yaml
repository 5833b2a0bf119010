# A pit 1,200 across, in which everything is within bowshot and one dash. The side gates lead out to the banks, from
# whose top a shooter sees over the wall into the far half of the pit. Only half is written down; see `mirror`.

maps:
  arena:
    name: The Ash Arena
    description: A ring of sand, a few columns, and nowhere to wait.
    size: [2048, 2048]
    palette: desert
    mirror: true

    plateaus:
      - {at: [1024, 1024], size: [2048, 2048], height: 140}             # the top of the banks
      - {at: [1024, 1024], radius: 690, height: 0, edge: 230}           # the pit, and a walk behind its wall
      - {at: [1024, 1024], size: [256, 2048], height: 0}                # the fighters' ways in

    paint:
      - {look: paving, at: [1024, 1024], radius: 940}
      - {look: sand, at: [1024, 1024], radius: 600}
      - {look: sand, at: [1024, 1024], size: [200, 2048]}
      - {look: paving, at: [1024, 1024], radius: 130}

    walls:
      - {points: [[1140, 435], [1324, 504], [1448, 600], [1544, 724], [1613, 908]], height: 96, thickness: 30, look: marble}
      - {points: [[908, 435], [724, 504], [600, 600], [504, 724], [435, 908]], height: 96, thickness: 30, look: marble}

    props:
      - {prop: arch, at: [1024, 430]}
      - {prop: arch, at: [430, 1024], angle: 90}
      - {prop: obelisk, at: [1024, 1024], angle: 45}
      # A ring of columns, some of them fallen
      - {prop: column, at: [890, 760]}
      - {prop: broken_column, at: [1180, 770], angle: -30}
      - {prop: column, at: [1330, 940]}
      - {prop: broken_column, at: [740, 900], angle: 120}
      # Whoever comes through a gate has something to get behind
      - {prop: crate_stack, at: [1048, 630]}
      - {prop: barricade, at: [730, 700], angle: 42}
      - {prop: barrels, at: [1370, 740]}
      - {prop: barricade, at: [590, 1040], angle: 90}
      # On the banks
      - {prop: tower, at: [250, 250]}
      - {prop: pavilion, at: [1790, 260]}
      - {prop: column, at: [620, 130]}
      - {prop: column, at: [1430, 130]}
      - {prop: column, at: [130, 620]}
      - {prop: column, at: [1918, 620]}
      - {prop: altar, at: [150, 1024], angle: 90}
      - {prop: altar, at: [420, 400], angle: 45}
      - {prop: altar, at: [1630, 400], angle: -45}
      - {prop: cypress, at: [90, 400]}
      - {prop: cypress, at: [400, 80]}
      - {prop: cypress, at: [1640, 80]}
      - {prop: cypress, at: [1960, 400]}
