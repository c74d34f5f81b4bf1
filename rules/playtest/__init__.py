"""Playing without a database: for tests, recorded games and bots."""
