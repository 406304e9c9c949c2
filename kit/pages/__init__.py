"""Whole pages: the home page, and the frame that makes a game's components a dashboard."""
