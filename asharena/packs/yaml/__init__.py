"""YAML files to nodes that remember their place, and values back to YAML. Knows nothing of the specs."""
