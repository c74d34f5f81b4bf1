"""Forms made from the declarations of moves, and read back into them."""
