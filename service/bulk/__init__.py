"""Audits a whole file of rulings: in order, on every core, in constant memory."""
