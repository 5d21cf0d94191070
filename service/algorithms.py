"""The names of the signature on a receipt. They stand apart from the keys, which load slowly."""

# Two names for one signature. RFC 9864 deprecates the first, but more libraries know it.
ALGORITHMS = ("EdDSA", "Ed25519")
USUAL_ALGORITHM = ALGORITHMS[0]
