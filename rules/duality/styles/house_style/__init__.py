"""House styles: a Game Style that a Narrator makes, with no code."""
