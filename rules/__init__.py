"""The games: pure Python, with no Django, database, clock or global randomness."""
