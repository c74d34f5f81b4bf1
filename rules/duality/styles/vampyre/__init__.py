"""Vampyre: The Subterfuge. Generation / Humanity, with Blood."""
