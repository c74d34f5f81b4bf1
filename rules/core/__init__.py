"""The shapes that every game is written in."""
