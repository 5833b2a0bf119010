"""Turn schemes: who decides when, and what it costs. Each is a folder, which `turn.scheme` names."""
