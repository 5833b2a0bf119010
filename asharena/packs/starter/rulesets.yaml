# yaml-language-server: $schema=asharena.schema.json

rulesets:
  # Try it with `--ruleset jumpy`, or name it in a scenario.
  jumpy:
    extends: standard   # takes every key that is not set here
    name: Jumpy
    description: Two watchers fire at each test, and none waits for a second look.
    reaction:
      shooters: 2
      counts: {free: 1}
