"""For each game: how a session runs, a few ways for bots to play it, and what is measured. All are the kit's own."""
