items:
  padded: {name: Padded coat, kind: armour, armour: 1}
  leather: {name: Leather, kind: armour, armour: 3, load: 2%}
  mail: {name: Mail, kind: armour, armour: 5, load: 7%}
  plate: {name: Plate, kind: armour, armour: 7, load: 16%}

  # Cover of 50% or more keeps exposure from ever counting under `standard`.
  round_shield: {name: Round shield, kind: shield, model: round_shield, cover: 50%, load: 2%}
  kite_shield: {name: Kite shield, kind: shield, model: kite_shield, cover: 60%, load: 5%}
  tower_shield: {name: Tower shield, kind: shield, model: tower_shield, cover: 75%, load: 10%}

  spyglass: {name: Spyglass, description: Sees a fifth farther., modifiers: {sight: 1.2}}
  wolf_tooth: {name: Wolf's tooth, description: A point of speed., attributes: {speed: 1}}
