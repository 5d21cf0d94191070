"""Mutation testing of solver/. The mutants are mutmut's, but its runner is not used.

That runner collects the tests anew for each mutant, which would take days here, and it leaves out
properties and cached functions, which hold much of the money.
"""
