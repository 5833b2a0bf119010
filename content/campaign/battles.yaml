# The campaign's battles. Blue's units named by number are stand-ins: the squad takes their places. The enemy's grade,
# an item from gear.yaml, is the first thing to change to make a mission easier or harder. A trigger that the story
# depends on has `before_win: blue`, so that no early rout can skip it.
scenarios:
  warband_ashwell:
    name: Smoke over Ashwell
    description: The carts are gone, but some of the raiders stayed for the cellars. Clear the village.
    map: skirmish
    phase_limit: 20
    zones:
      village: {name: the village, at: [1200, 1500], radius: 620, through_solids: true}
    sides:
      blue:
        name: The Ashwell Company
        command_points: 6
        orders: [rally, scout]
        objectives: [{kind: reach, zone: village}]
        deployment: {at: [1200, 360], radius: 300}
        units:
          - {id: one, class: knight, at: [1145, 440], facing: north}
          - {id: two, class: skirmisher, at: [1255, 440], facing: north}
          - {id: three, class: bowman, at: [1035, 440], facing: north}
          - {id: four, class: armsman, at: [1365, 440], facing: north}
          - {id: five, class: slavus, at: [1255, 350], facing: north}
          - {id: six, class: huscarl, at: [1145, 320], facing: north}
      red:
        name: Looters
        command_points: 4
        units:
          - {id: nix, name: Nix, class: skirmisher, at: [1240, 1330], facing: south, items: [green]}
          - {id: eydis, name: Eydis, class: halvlik, at: [1200, 1640], facing: south, items: [green]}
          - {id: hakon, name: Hakon, class: huscarl, at: [1130, 1720], facing: south, items: [green]}
    triggers:
      - when: {phase: 1}
        say:
          - {speaker: hesper, text: "If one of ours goes down, get to them. You have three phases, theirs and yours together. I am not putting any more names on this slate."}
      - when: {zone: village, side: blue}
        before_win: blue
        say:
          - {speaker: hesper, text: "Every door off its hinges, and not a spoon taken. I want the last of them out of my village."}
        objectives:
          blue: [rout]
      - when: {death: nix}
        say:
          - {speaker: eydis, text: "Nix is down! Jory, Grim, put the barrel down and get out here!"}
          - {speaker: hesper, text: "Two more, on the north road. That is my best cider."}
        reinforcements:
          red:
            - {id: jory, name: Jory, class: skirmisher, at: [1120, 2200], facing: south, items: [green]}
            - {id: grim, name: Grim, class: armsman, at: [1200, 2130], facing: south, items: [green]}

  warband_ford:
    name: The Broken Cart
    description: >-
      A rearguard holds the far bank. Cross and take its camp. The ford is bare, the bridge is watched, and the reeds
      in the west are a long way round.
    map: ford
    phase_limit: 18
    camps:
      river_camp: {name: the river camp, at: [1260, 2300], radius: 180, owner: red}
    zones:
      north_bank: {name: the north bank, at: [1400, 2560], radius: 1180}
    sides:
      blue:
        name: The Ashwell Company
        command_points: 6
        orders: [rally, scout, forced_march]
        objectives: [{kind: capture, camp: river_camp}]
        deployment: {at: [1300, 260], radius: 260}
        units:
          - {id: one, class: knight, at: [1245, 320], facing: north}
          - {id: two, class: skirmisher, at: [1355, 320], facing: north}
          - {id: three, class: bowman, at: [1135, 320], facing: north}
          - {id: four, class: armsman, at: [1465, 320], facing: north}
          - {id: five, class: slavus, at: [1245, 230], facing: north}
      red:
        name: The Rearguard
        command_points: 4
        objectives: [{kind: survive, phases: 18}]
        units:
          - {id: fenn, name: Fenn, class: bowman, at: [1090, 1670], facing: south, items: [green]}
          - {id: brann, name: Brann, class: armsman, at: [1400, 1690], facing: south}
          - {id: runa, name: Runa, class: halvlik, at: [2190, 1770], facing: south, items: [green]}
          - {id: sigrun, name: Sigrun, class: gestir, at: [1240, 2200], facing: south}
    triggers:
      - when: {zone: north_bank, side: blue}
        before_win: blue
        say:
          - {speaker: varro, text: "Three days I have been tied to a haystack, and not one of them could tie a bowline. Ashwell, is it? I am with you!"}
          - {speaker: hesper, text: "A friend in the west field. And two who are not, turning out of the tents."}
        reinforcements:
          blue:
            - {id: varro, name: Varro, class: gestir, at: [760, 2040], facing: east}
          red:
            - {id: col, name: Col, class: skirmisher, at: [1330, 2330], facing: south}
            - {id: ulf, name: Ulf, class: huscarl, at: [1250, 2310], facing: south, items: [green]}

  warband_shrines:
    name: Night at the Twin Shrines
    description: >-
      Nine of the forty are asleep in the south shrine, too weak to run. The raiders want them back. Keep them out of
      the camp until dawn.
    map: mirror
    phase_limit: 12
    camps:
      sleepers: {name: the sleepers' camp, at: [1104, 380], radius: 170, owner: blue}
    sides:
      blue:
        name: The Ashwell Company
        command_points: 6
        orders: [rally, scout, forced_march, brace]
        objectives: [{kind: survive, phases: 10}]
        deployment: {at: [1104, 520], radius: 460}
        units:
          - {id: one, class: knight, at: [1054, 440], facing: north}
          - {id: two, class: skirmisher, at: [1154, 440], facing: north}
          - {id: three, class: bowman, at: [954, 440], facing: northwest}
          - {id: four, class: armsman, at: [1254, 440], facing: northeast}
          - {id: five, class: slavus, at: [1054, 350], facing: north}
          - {id: six, class: gestir, at: [1154, 350], facing: north}
      red:
        name: The Ash Reavers
        command_points: 6
        orders: [scout]
        objectives: [{kind: capture, camp: sleepers}]
        units:
          - {id: rolf, name: Rolf, class: huscarl, at: [1154, 2152], facing: south}
          - {id: rhea, name: Rhea, class: skirmisher, at: [1054, 2152], facing: south, items: [green]}
          - {id: rook, name: Rook, class: bowman, at: [1254, 2152], facing: south, items: [green]}
          - {id: roald, name: Roald, class: gestir, at: [954, 2152], facing: south}
    triggers:
      - when: {phase: 3}
        say:
          - {speaker: hesper, text: "Torches on the knoll, to the north-west. Those in front were only meant to hold our eyes."}
          - {speaker: tobin, text: "I see them. I am awake, and I see them."}
        reinforcements:
          red:
            - {id: asa, name: Asa, class: halvlik, at: [300, 1460], facing: south, items: [green]}
            - {id: cinder, name: Cinder, class: flammite, at: [380, 1400], facing: south, items: [green]}
      - when: {phase: 5}
        before_win: blue
        say:
          - {speaker: gorm, text: "Nine head, at thirty crowns a head! Do I have to fetch them myself?"}
          - {speaker: hesper, text: "That is their paymaster. Drop him, and the rest have nothing to stay for."}
        reinforcements:
          red:
            - {id: gorm, name: Gorm, class: huscarl, at: [1900, 1250], facing: south, leader: true, items: [renowned]}
            - {id: tam, name: Tam, class: armsman, at: [1930, 1330], facing: south}
        objectives:
          blue: [{kind: survive, phases: 10}, kill_leader]

  warband_wood:
    name: Wolfden Wood
    description: The carts have stopped on the forest road, and nobody seems to be guarding them. Get to them.
    map: forest
    phase_limit: 18
    zones:
      carts: {name: the carts, at: [1290, 1500], radius: 330}
    sides:
      blue:
        name: The Ashwell Company
        command_points: 6
        orders: [rally, scout, forced_march, brace, second_wind]
        objectives: [{kind: reach, zone: carts}]
        deployment: {at: [1150, 330], radius: 220}
        units:
          - {id: one, class: knight, at: [1110, 440], facing: north}
          - {id: two, class: skirmisher, at: [1190, 440], facing: north}
          - {id: three, class: bowman, at: [1110, 360], facing: north}
          - {id: four, class: armsman, at: [1190, 360], facing: north}
          - {id: five, class: slavus, at: [1110, 280], facing: north}
          - {id: six, class: gestir, at: [1190, 280], facing: north}
      red:
        name: The Wolves
        command_points: 6
        orders: [scout, rally]
        objectives: [{kind: survive, phases: 18}]
        units:
          - {id: ketil, name: Ketil, class: skirmisher, at: [1260, 2290], facing: south, crouched: true, items: [seasoned]}
          - {id: liv, name: Liv, class: halvlik, at: [1180, 2800], facing: south, crouched: true, items: [seasoned]}
    triggers:
      - when: {zone: carts, side: blue}
        before_win: blue
        say:
          - {speaker: wren, text: "They are all alive, and all gagged, and all looking behind me."}
          - {speaker: audun, text: "Thirty crowns a head, and you walk in on your own feet. Take them, my wolves!"}
          - {speaker: yrsa, text: "I hunt deer, Audun. You never said children. Strangers! Two on the west bank, one behind the stones, and the rest up the road."}
        reinforcements:
          blue:
            - {id: yrsa, name: Yrsa, class: halvlik, at: [1730, 1510], facing: west, crouched: true}
          red:
            - {id: audun, name: Grey Audun, class: huscarl, at: [1040, 2420], facing: south, items: [seasoned, renowned]}
            - {id: orm, name: Orm, class: halvlik, at: [760, 1440], facing: east, crouched: true, items: [seasoned]}
            - {id: thyra, name: Thyra, class: gestir, at: [730, 1540], facing: east, crouched: true, items: [seasoned]}
            - {id: bjarni, name: Bjarni, class: gestir, at: [1520, 1930], facing: south, crouched: true}
            - {id: sten, name: Sten, class: bowman, at: [1020, 2100], facing: south, items: [seasoned]}
        objectives:
          blue: [rout]

  warband_harbour:
    name: The Evening Tide
    description: >-
      Captain Corvo sails on the tide, with his hold full. He is on the mole: bring him down within twelve phases. The quay is open, the
      alleys are blind, and the upper street looks down on both.
    map: harbour
    phase_limit: 12
    sides:
      blue:
        name: The Ashwell Company
        command_points: 6
        orders: [rally, scout, forced_march, brace, second_wind]
        objectives: [kill_leader]
        deployment: {at: [1000, 320], radius: 260}
        units:
          - {id: one, class: knight, at: [945, 380], facing: north}
          - {id: two, class: skirmisher, at: [1055, 380], facing: north}
          - {id: three, class: bowman, at: [835, 380], facing: north}
          - {id: four, class: armsman, at: [1165, 380], facing: north}
          - {id: five, class: slavus, at: [945, 290], facing: north}
          - {id: six, class: gestir, at: [1055, 290], facing: north}
      red:
        name: The Gull's Crew
        command_points: 6
        orders: [scout, rally]
        objectives: [{kind: survive, phases: 12}]
        units:
          - {id: corvo, name: Corvo, class: pirate_captain, at: [2230, 2560], facing: west, leader: true, items: [hardened, renowned]}
          - {id: dace, name: Dace, class: skirmisher, at: [940, 2300], facing: south}
          - {id: sable, name: Sable, class: sharpshooter, at: [1680, 2160], facing: south, items: [seasoned]}
          - {id: marlin, name: Marlin, class: dimochai, at: [820, 2300], facing: south, items: [seasoned]}
          - {id: bosun, name: Bosun Hake, class: huscarl, at: [1900, 2560], facing: west, items: [seasoned]}
    triggers:
      - when: {phase: 3}
        before_win: blue
        say:
          - {speaker: corvo, text: "Lucan! You have the upper street and a clear shot. What are you waiting for?"}
          - {speaker: lucan, text: "I signed for brandy and lace, Captain. I have been down in the hold. Consider this my notice."}
          - {speaker: corvo, text: "All hands ashore, then! A double share for his musket!"}
        reinforcements:
          blue:
            - {id: lucan, name: Lucan, class: sharpshooter, at: [400, 1250], facing: east}
          red:
            - {id: sprat, name: Sprat, class: skirmisher, at: [2120, 1780], facing: west}
            - {id: tar, name: Old Tar, class: flammite, at: [2200, 1800], facing: west}

  warband_fen:
    name: The Margrave's Peace
    description: >-
      The Margrave has asked you to a parley in a marsh. The one way out is the boats in the north: get four of the
      company there, by the causeway, the reeds or the huts.
    map: fen
    phase_limit: 14
    zones:
      landing: {name: the landing, at: [1300, 2500], radius: 170}
    sides:
      red:
        name: The Margrave's Guard
        command_points: 6
        orders: [scout, rally]
        objectives: [{kind: survive, phases: 14}]
        units:
          - {id: piers, name: Piers, class: armsman, at: [1000, 2010], facing: south, items: [seasoned]}
          - {id: odo, name: Odo, class: knight, at: [1250, 1960], facing: south, items: [seasoned]}
          - {id: avice, name: Avice, class: bowman, at: [620, 2240], facing: south}
          - {id: hamon, name: Hamon, class: armsman, at: [1860, 620], facing: west}
          - {id: jocelyn, name: Jocelyn, class: skirmisher, at: [460, 620], facing: east}
      blue:
        name: The Ashwell Company
        command_points: 7
        orders: [rally, scout, forced_march, brace, second_wind]
        objectives: [{kind: reach, zone: landing, units: 4}]
        deployment: {at: [1150, 660], radius: 220}
        units:
          - {id: one, class: knight, at: [1110, 760], facing: north}
          - {id: two, class: skirmisher, at: [1190, 760], facing: north}
          - {id: three, class: bowman, at: [1050, 680], facing: west}
          - {id: four, class: armsman, at: [1250, 680], facing: east}
          - {id: five, class: slavus, at: [1110, 600], facing: north}
          - {id: six, class: gestir, at: [1190, 600], facing: north}
    triggers:
      - when: {phase: 3}
        before_win: blue
        say:
          - {speaker: constable, text: "Aldous! I taught you to look to your line of retreat. Did you think that I had forgotten the boats?"}
          - {speaker: aldous, text: "You taught me who the guard was for, Constable. One of us has forgotten something."}
          - {speaker: hesper, text: "She is at the landing. Get four past her, or go through her: they will not stand without her."}
        reinforcements:
          red:
            - {id: constable, name: Constable Ferrant, class: knight, at: [1300, 2400], facing: south, leader: true, items: [hardened, renowned]}
            - {id: wat, name: Wat, class: bowman, at: [1420, 2330], facing: south, items: [seasoned]}
        objectives:
          blue: [{kind: reach, zone: landing, units: 4}, kill_leader]

  warband_fort:
    name: Crow's Crown
    description: >-
      The Margrave's ledger is in the fort. Take the yard, and hold it through one of their phases. The ramp is under
      fire, a gully leads to the west postern, and the east stockade will burn.
    map: hill_fort
    phase_limit: 18
    camps:
      siege_camp: {name: the siege camp, at: [1220, 150], radius: 140, owner: blue}
      yard: {name: the fort's yard, at: [1280, 2090], radius: 170, owner: red}
    zones:
      crag: {name: the crag, at: [1280, 2050], radius: 620, through_solids: true}
    sides:
      blue:
        name: The Ashwell Company
        command_points: 7
        orders: [rally, scout, forced_march, brace, second_wind, volley]
        objectives: [{kind: hold, camp: yard, phases: 1}]
        deployment: {at: [1220, 280], radius: 260}
        units:
          - {id: one, class: knight, at: [1165, 340], facing: north}
          - {id: two, class: skirmisher, at: [1275, 340], facing: north}
          - {id: three, class: bowman, at: [1055, 340], facing: north}
          - {id: four, class: armsman, at: [1385, 340], facing: north}
          - {id: five, class: slavus, at: [1165, 250], facing: north}
          - {id: six, class: gestir, at: [1275, 250], facing: north}
        reserves:
          - {id: seven, class: huscarl}
      red:
        name: The Garrison
        command_points: 6
        orders: [scout, rally, brace]
        objectives: [{kind: survive, phases: 18}]
        units:
          - {id: emory, name: Emory, class: bowman, at: [1030, 1750], facing: south, items: [hardened]}
          - {id: lisle, name: Lisle, class: sharpshooter, at: [1530, 1750], facing: south, items: [hardened]}
          - {id: gervase, name: Gervase, class: armsman, at: [1280, 1890], facing: south, items: [picked]}
          - {id: maren, name: Maren, class: halvlik, at: [920, 2090], facing: west, items: [hardened]}
          - {id: castellan, name: Castellan Roke, class: knight, at: [1280, 2200], facing: south, items: [picked]}
    triggers:
      - when: {zone: crag, side: blue}
        before_win: blue
        say:
          - {speaker: castellan, text: "Out of your bunks! And why is the lock-up smoking?"}
          - {speaker: ignis, text: "They took my pots, my flint and my belt. They left me a lamp. People never think of the lamp."}
        reinforcements:
          blue:
            - {id: ignis, name: Ignis, class: flammite, at: [1640, 2100], facing: west}
          red:
            - {id: drogo, name: Drogo, class: huscarl, at: [1160, 2100], facing: south, items: [picked]}
            - {id: perrin, name: Perrin, class: skirmisher, at: [1400, 2100], facing: south, items: [hardened]}

  warband_quarry:
    name: The Ash Quarry
    description: >-
      Those who could not fight were sent here to cut stone. Open both pens, and keep them open. The spoil heap lies
      between them, and the ledges look down on each.
    map: quarry
    phase_limit: 18
    camps:
      west_pen: {name: the west pen, at: [680, 2050], radius: 160, owner: red}
      east_pen: {name: the east pen, at: [1880, 2050], radius: 160, owner: red}
    sides:
      blue:
        name: The Ashwell Company
        command_points: 7
        orders: [rally, scout, forced_march, brace, second_wind, volley]
        objectives: [{kind: capture, camp: west_pen}, {kind: capture, camp: east_pen}]
        needs: all
        deployment: {at: [1280, 260], radius: 260}
        units:
          - {id: one, class: knight, at: [1225, 340], facing: north}
          - {id: two, class: skirmisher, at: [1335, 340], facing: north}
          - {id: three, class: bowman, at: [1115, 340], facing: north}
          - {id: four, class: armsman, at: [1445, 340], facing: north}
          - {id: five, class: slavus, at: [1170, 250], facing: north}
          - {id: six, class: gestir, at: [1280, 250], facing: north}
          - {id: seven, class: huscarl, at: [1390, 250], facing: north}
      red:
        name: The Overseers
        command_points: 7
        orders: [scout, rally, brace]
        objectives: [{kind: survive, phases: 18}]
        units:
          - {id: flint, name: Flint, class: bowman, at: [200, 1700], facing: southeast, crouched: true, items: [hardened]}
          - {id: marl, name: Marl, class: sharpshooter, at: [2400, 1780], facing: southwest, crouched: true, items: [hardened]}
          - {id: gault, name: Gault, class: samnian, at: [680, 1960], facing: south, items: [hardened]}
          - {id: scoria, name: Scoria, class: flammite, at: [1880, 1960], facing: south, items: [hardened]}
          - {id: tuff, name: Tuff, class: armsman, at: [1280, 1620], facing: south, items: [hardened]}
          - {id: chert, name: Chert, class: skirmisher, at: [800, 1500], facing: south, items: [seasoned]}
    triggers:
      - when: {capture: west_pen, side: blue}
        before_win: blue
        say:
          - {speaker: castor, text: "Somebody hand me that door. No, I mean it: it is the right size."}
        reinforcements:
          blue:
            - {id: castor, name: Castor, class: samnian, at: [620, 2180], facing: east}
      - when: {phase: 5}
        say:
          - {speaker: overseer, text: "If the pens are opened, the Margrave will have us cutting the stone. Get down there!"}
          - {speaker: pell, text: "I know that voice. I used to stitch up what he left."}
        reinforcements:
          red:
            - {id: overseer, name: Overseer Brack, class: huscarl, at: [1280, 2160], facing: south, items: [picked]}
            - {id: shale, name: Shale, class: dimochai, at: [1160, 2200], facing: south, items: [hardened]}
            - {id: grit, name: Grit, class: halvlik, at: [1400, 2200], facing: south, items: [seasoned]}

  warband_arena:
    name: The Ash Arena
    description: >-
      The last of the forty are under the stands, and the only way to them is across the sand. Beat the Margrave's
      champions in front of his whole city.
    map: arena
    phase_limit: 20
    sides:
      blue:
        name: The Ashwell Company
        command_points: 7
        orders: [rally, scout, forced_march, brace, second_wind, volley]
        objectives: [rout]
        deployment: {at: [1024, 220], radius: 170}
        units:
          - {id: one, class: knight, at: [984, 330], facing: north}
          - {id: two, class: skirmisher, at: [1064, 330], facing: north}
          - {id: three, class: bowman, at: [984, 250], facing: north}
          - {id: four, class: armsman, at: [1064, 250], facing: north}
          - {id: five, class: slavus, at: [984, 170], facing: north}
          - {id: six, class: gestir, at: [1064, 170], facing: north}
          - {id: seven, class: huscarl, at: [1024, 100], facing: north}
      red:
        name: The Margrave's Champions
        command_points: 7
        orders: [scout, rally, brace, second_wind]
        units:
          - {id: vesper, name: Vesper, class: dimochai, at: [1064, 1718], facing: south, items: [picked]}
          - {id: murus, name: Murus, class: samnian, at: [984, 1718], facing: south, items: [picked]}
          - {id: favilla, name: Favilla, class: flammite, at: [1064, 1798], facing: south, items: [picked]}
          - {id: hasta, name: Hasta, class: gestir, at: [984, 1798], facing: south, items: [picked]}
          - {id: sagitta, name: Sagitta, class: halvlik, at: [1064, 1878], facing: south, items: [picked]}
          - {id: lumen, name: Lumen, class: slavus, at: [984, 1878], facing: south, items: [picked]}
    triggers:
      - when: {phase: 1}
        say:
          - {speaker: vesper, text: "Sixty-one bouts, and they send me a village. I will try to make it last."}
          - {speaker: castor, text: "Sixty-two, Vesper. You never count ours."}
      - when: {death: vesper}
        before_win: blue
        say:
          - {speaker: osric, text: "Why are they cheering? Stop that! Guards, onto the sand. I will end this myself."}
          - {speaker: hesper, text: "There he is, at the north gate. Never mind the others now. Just him."}
        reinforcements:
          red:
            - {id: osric, name: Margrave Osric, class: knight, at: [1024, 1900], facing: south, leader: true, items: [picked, renowned]}
            - {id: talbot, name: Talbot, class: armsman, at: [984, 1798], facing: south, items: [picked]}
            - {id: rowan, name: Rowan, class: bowman, at: [1064, 1798], facing: south, items: [picked]}
        objectives:
          blue: [kill_leader]
