"""The marshmallow schemas that load each request and dump each answer.

`make reference` writes the schemas of openapi.yaml from them.
"""
