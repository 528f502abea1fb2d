"""Rewords the tool's advice for an agent, which has arguments in place of commands and flags."""

import re

_IN_PLACE_OF = {
    r"--allow ([a-z-]+)": r'allow: ["\1"]',
    r"with --only": "with only",
    r"--given and --import are": "given and imports are",
    r"add -p; a rule file has them": "use ops or pat; YAML rules have them",
    r"use -p PATTERN .*": "give ops, pat, rules or pack",
    r"leave out -l": "leave out language",
    r"use -l": "give language",
    r",? or add --no-formatter": "",
    r"; 'git astedit init' .*": "",
    r"run 'git astedit preview' again": "call ast_edit again for a fresh preview",
    r"run 'git astedit show' to see its files": "call ast_edit with its previewId to see its files",
    r"run 'git astedit rules'": "call ast_grep with the same rules; each match names its rule",
    r"run 'git astedit list'.*": "give the previewId of an earlier result",
    r", or name another plan from 'git astedit list'": "",
    r"run 'git astedit recover'": "call resolve again",
}
_REWORDINGS = [(re.compile(pattern), words) for pattern, words in _IN_PLACE_OF.items()]


def for_an_agent(advice: str) -> str:
    for pattern, words in _REWORDINGS:
        advice = pattern.sub(words, advice)
    return advice
