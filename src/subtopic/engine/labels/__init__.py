"""Naming groups of texts: the candidates, their ranking and their spelling."""
