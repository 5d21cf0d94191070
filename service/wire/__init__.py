"""What is read before any schema: strict JSON, the cells of a table, and the limits on both."""
