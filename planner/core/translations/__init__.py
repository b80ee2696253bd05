"""The starter recipes in Spanish and in American English. They are written, and stored, in British English.

A language's files are read only when a household asks for it.
"""
