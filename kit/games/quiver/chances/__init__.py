"""The exact odds of a roll, and of a whole duel."""
