"""The fields of each request, as a marshmallow schema, and of each answer, as a typed dict.

`make reference` writes the schemas of openapi.yaml from them.
"""
