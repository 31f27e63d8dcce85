"""Counts, breakdowns, means and trends as plain data, which every output draws from."""
