# A scenario or a trigger names one of each. A modifier with `only` reaches just the weapons or classes with that tag.
lights:
  day: {name: Day, description: Everyone sees as far as they ever do.}
  dusk:
    name: Twilight
    description: Sight is two thirds as long, except of those who stand in lamplight, burn, or have just fired.
    look: dusk
    modifiers: [{sight: 0.65}]
  night:
    name: Night
    description: Sight is a third as long, except of those who stand in lamplight, burn, or have just fired.
    look: night
    modifiers: [{sight: 0.35}]

weathers:
  clear: {name: Clear, description: The weather changes nothing.}
  rain:
    name: Rain
    description: Wet strings and damp powder. Bows hit a quarter less often, and guns two fifths less.
    look: rain
    modifiers:
      - {only: [bow], accuracy: 0.75}
      - {only: [powder], accuracy: 0.6}
  fog:
    name: Fog
    description: Sight is half as long, and no lamp helps.
    look: fog
    modifiers: [{sight: 0.5}]
  snow:
    name: Snow
    description: Heavy going, and a little less to see.
    look: snow
    modifiers: [{movement: 0.85, sight: 0.8}]
