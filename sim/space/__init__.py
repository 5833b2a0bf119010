"""Terrain, solids, rays and navigation. Importing `layout` never imports numba; `space` does."""
