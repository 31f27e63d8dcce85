"""Adapters for RAG frameworks and agents. Each needs the extra of its name."""
