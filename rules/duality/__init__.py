"""Duality, by Phillip Fallon: a core, and Game Styles that are data plus the code of their special rules."""

from rules.core.game import AnyGame
from rules.duality.styles import storm_mecha, war_of_the_gods
from rules.duality.styles.justice_club.game import JusticeClub
from rules.duality.styles.justice_club_2.game import JusticeClubTwo

GAMES: tuple[AnyGame, ...] = (JusticeClub(), JusticeClubTwo(), *storm_mecha.GAMES, *war_of_the_gods.GAMES)
