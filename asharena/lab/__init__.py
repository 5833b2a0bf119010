"""The designer's lab: batches of battles, their statistics, searches and reports.

Only the process that fights imports numba, and only the commands that need them import scipy, matplotlib or Dask.
"""
