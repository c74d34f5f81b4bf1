"""Battle Electric Storm Mecha!: Pilot / Angst and Speed / Firepower, with Luck."""

from rules.core.game import AnyGame
from rules.duality.styles.storm_mecha.game import StormMecha

GAMES: tuple[AnyGame, ...] = (StormMecha(),)
