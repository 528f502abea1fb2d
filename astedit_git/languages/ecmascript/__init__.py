"""JavaScript and TypeScript, whose three grammars share most of their kinds."""
