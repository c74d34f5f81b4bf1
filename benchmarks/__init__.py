"""Longbox beside its peers. `make bench` runs it all; see docs/speed.md."""
