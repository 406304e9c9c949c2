"""The games. Each folder is one, and none imports another."""
