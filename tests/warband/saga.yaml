# A designer's own campaign, with round numbers, so that rebalancing the game changes no test of the rules.
weapons:
  saga_bow: {name: Yew bow, damage: 100, accuracy: 1, magazine: 9, attack_rounds: 3, range: {effective: 900}}
  saga_dirk: {kind: melee, damage: 20}
  saga_maul: {kind: melee, damage: 40}
items:
  saga_ring: {attributes: {constitution: 1}}
  saga_torc: {attributes: {strength: 2}}
  saga_coat: {kind: armour, armour: 4}
  saga_board: {kind: shield, cover: 50%}
  saga_limp: {attributes: {speed: -2}}
skills:
  saga_shout: {share: 10%, effects: [{stamina: 10}]}
  saga_snipe: {target: enemy, share: 50%, effects: [{strike: {weapon: ranged}}]}
  saga_charm: {share: 20%, effects: [{heal: 10}]}
abilities:
  saga_archery: {weapons: [saga_bow], damage: 10%}
  saga_knives: {weapons: [saga_dirk]}
  saga_hide: {modifiers: {armour: 2}}
  saga_grit: {attributes: {constitution: 1}}
  saga_eye: {derived: best, sources: [saga_archery, saga_knives]}
  saga_nerve: {derived: mean, sources: [saga_archery, saga_knives]}
  saga_runes: {price: 70, seen_in: [saga_troll]}
  saga_songs: {price: 30}
classes:
  saga_ranger:
    weapon: saga_bow
    skills: [saga_shout, saga_snipe]
    training:
      abilities: [saga_archery, saga_knives, saga_hide, saga_grit, saga_eye, saga_nerve]
      required: {saga_knives: 2}
      affinity: saga_archery
      research: [saga_runes]
      growth: {strength: 0.5, dexterity: 0, constitution: 0, intelligence: 0, speed: 0, perception: 0.25}
      skills:
        saga_shout: {ability: saga_knives}
        saga_snipe: {ability: saga_archery, rank: 2, level: 2, price: 100}
        saga_charm: {ability: saga_runes, price: 10}
  saga_troll: {health: 1, skills: [saga_shout]}
maps:
  saga_green: {size: [1024, 1024]}
scenarios:
  saga_brawl:
    map: saga_green
    phase_limit: 8
    sides:
      blue:
        deployment: {at: [500, 240], radius: 200}
        units:
          - {id: left, class: saga_ranger, at: [450, 300]}
          - {id: right, class: saga_ranger, at: [550, 300]}
      red: {units: [{id: troll, class: saga_troll, at: [500, 700], facing: south}]}
  saga_ambush:
    extends: saga_brawl
    sides:
      red: {units: [{id: rival, class: saga_ranger, at: [500, 700], facing: south}]}
    triggers:
      - when: {phase: 1}
        say: [{speaker: ann, text: Ann here}, {speaker: cy, text: Cy here}, {speaker: bard, text: Bard here}]
        reinforcements: {blue: [{id: dot, class: saga_ranger, at: [200, 200]}]}
campaigns:
  saga:
    name: A Short Saga
    characters:
      ann: {name: Ann, class: saga_ranger, items: [saga_ring], cry: Ouch, epitaph: Ann is gone, epilogue: Ann went home}
      bo: {name: Bo, class: saga_ranger, traits: [loner], epilogue: Bo went to sea}
      cy: {name: Cy, class: saga_ranger}
      dot: {name: Dot, class: saga_troll}
      bard: {name: The Bard}
    company: [ann, bo, cy]
    wound: saga_limp
    stock: {saga_torc: 40, saga_ring: 10, saga_coat: 50, saga_dirk: 20, saga_maul: 20, saga_board: 20}
    levels: {experience: [100, 200, 200, 200, 200, 200, 200, 200, 200, 200]}
    recruits: {price: 90, names: [Eve, Flo], traits: [loner, poacher]}
    missions:
      start: {scenario: saga_brawl, par: 4, experience: 1000, credits: 500, next: [high, low]}
      high: {scenario: saga_ambush, joins: [dot], reveals: [saga_songs], spoils: [saga_coat], next: [end]}
      low: {scenario: saga_brawl, stock: {saga_limp: 5}, next: [end]}
      end:
        scenario: saga_brawl
        briefing:
          - {text: Always}
          - {speaker: ann, text: Ann lives}
          - {speaker: dot, text: Dot joined}
          - {speaker: bard, text: Ann died, lost: ann}
          - {text: The low road, after: low}
        debriefing: [{text: The end}]
