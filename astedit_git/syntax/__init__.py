"""Parse trees and patterns. This is the only package that imports ast-grep-py."""
