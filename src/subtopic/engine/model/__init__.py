"""Fitting topics, assigning texts to them, and explaining them."""
