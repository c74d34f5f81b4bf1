"""The Justice Club: Power / Karma, with Heroism."""
