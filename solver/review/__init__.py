"""Looking back over records: how near each player came to a show, and what screening counts."""
