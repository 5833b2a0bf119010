"""The painted world: land, soldiers, marks and effects. It shows what it is told and decides nothing."""
