"""What every other package shares: errors, limits, options, documents, and topics as plain data."""
