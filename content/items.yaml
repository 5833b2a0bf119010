items:
  padded: {name: Padded coat, kind: armour, armour: 1, steel: padded_cloth}
  leather: {name: Leather, kind: armour, armour: 3, load: 2%, steel: leather}
  mail: {name: Mail, kind: armour, armour: 5, load: 7%, steel: mail}
  plate: {name: Plate, kind: armour, armour: 7, load: 16%, steel: plate}

  # Cover of 50% or more keeps exposure from ever counting under `standard`.
  round_shield: {name: Round shield, kind: shield, model: round_shield, cover: 50%, load: 2%, steel: small_shield}
  kite_shield: {name: Kite shield, kind: shield, model: kite_shield, cover: 60%, load: 5%, steel: medium_shield}
  tower_shield: {name: Tower shield, kind: shield, model: tower_shield, cover: 75%, load: 10%, steel: large_shield}

  spyglass: {name: Spyglass, description: Sees a fifth farther., modifiers: {sight: 1.2}}
  wolf_tooth: {name: Wolf's tooth, description: A point of speed., attributes: {speed: 1}}
