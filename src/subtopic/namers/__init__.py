"""Naming topics with a language model."""
