from rules.core.game import AnyGame

GAMES: tuple[AnyGame, ...] = ()
