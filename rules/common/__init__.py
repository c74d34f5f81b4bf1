"""What every game has: seats, characters, Scenes, Issues, deadlines, orders, free dice, votes, corrections."""
