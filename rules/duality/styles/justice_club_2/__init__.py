"""The Justice Club: Issue #2, in which the table also writes the comic and the fans answer back."""
