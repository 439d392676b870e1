"""Halite IV."""
