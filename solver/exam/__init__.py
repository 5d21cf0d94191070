"""An exam for another scorer: hands that stand on both sides of every edge of the rules."""
