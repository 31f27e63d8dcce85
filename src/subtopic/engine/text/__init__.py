"""From raw texts to one immutable corpus of integer arrays."""
