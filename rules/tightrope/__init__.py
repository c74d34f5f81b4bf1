"""Tightrope. A site offers the games of a folder once rules/registry.py lists them."""

from rules.tightrope.game import Tightrope

GAMES = (Tightrope(),)
