"""A platform's history, for `audit`, `fit` and `screen`: on every core, in constant memory."""
