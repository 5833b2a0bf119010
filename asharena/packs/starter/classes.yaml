# yaml-language-server: $schema=asharena.schema.json

classes:
  shepherd:
    name: Shepherd
    description: Keeps wolves and soldiers at a distance.
    model: slavus       # the figure drawn; `asharena show class` lists them
    health: 110
    weapon: staff_sling
    sidearm: knife      # a soldier may carry one ranged and one melee weapon
    armour: padded
    attributes: {perception: 2, speed: 2, dexterity: 1}   # the built-in classes have five points each
    sight: {fov: 140}   # keys of the ruleset that differ for this class
