"""From bytes to typed values: strict JSON, fields, forms, limits, and the one shape of an error."""
