"""Every fact about a language. No other package names a language or a node kind."""
