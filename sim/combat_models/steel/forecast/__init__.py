"""Forecasts under Steel, where hits give wounds and blows are fought out in exchanges."""
