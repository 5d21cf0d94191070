"""Who owes what: after one deal, and over a game of Pool or Deals."""
