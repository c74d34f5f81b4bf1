"""Playground Break: Grade / Imagination, with Kid Power."""
