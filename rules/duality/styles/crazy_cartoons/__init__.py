"""Crazy Cartoons: Zany / Mundane, with Ink."""
