"""What content may say: pydantic models with bounds, units and descriptions. Never imports numba."""
