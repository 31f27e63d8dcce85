"""Where meaning comes from, and the space in which texts become points."""
