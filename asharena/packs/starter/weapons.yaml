# yaml-language-server: $schema=asharena.schema.json
# The line above lets an editor with YAML support complete and check this file. Any file may hold any section.
# Times are in seconds. Distances are in units: a soldier is 32 wide and 72 tall.

weapons:
  # `asharena show weapon staff_sling --content FOLDER` gives every key, and its odds and damage by range.
  staff_sling:
    name: Staff sling
    description: A sling on a pole. Slow to swing, but it throws a heavy stone a long way.
    model: sling        # the shape drawn in the hand
    damage: 26          # of one hit, before armour
    pierce: 3           # armour that it ignores
    accuracy: 70%       # against a soldier in full view, out to the effective range
    range: {min: 64, effective: 650, max: 1200}
    magazine: 4         # rounds between reloads
    attack_rounds: 2    # rounds in an attack
    burst: 1            # rounds in a reaction
    rate: 0.8           # rounds a second
    reload: 2.5
    aim_time: 0.5       # how long it must watch a mover before it can react

  # To change a built-in weapon, repeat its id with only the keys that differ:
  # musket: {reload: 5}
