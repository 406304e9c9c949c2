"""Players that are programs: their policies, whole sessions of them, and their seats at a live table."""
