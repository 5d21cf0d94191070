"""Audits whole files of rulings, and fits rules to them: on every core, in constant memory."""
