"""Steel on screen: the decision panel, the telling of an exchange, and its review."""
