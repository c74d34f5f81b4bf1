"""Paranoid-ya: Clearance / Treason, with Clones."""
