"""Lets a rule speak of what names mean, not of how one file spells them.

vocabulary    what the names in a rule mean
fitting       its patterns, spelt as one file spells those meanings
spelling      its fix, spelt with that file's imports
importer      the imports that are then added and removed
leftovers     what still mentions the thing that the rule migrates
"""
