"""What the computer player tells people: a hint for the turn, and the review of a game."""
