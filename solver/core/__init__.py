"""Cards, money and errors: what every other part is written in."""
