"""The check of rewrites against real compilers: `make oracle`, or `python -m tests.oracle.run`.

Each rule is run by the real command line on a sample of real code. The same substitution is then made on the
compiler's tree of each file, and compared with the compiler's tree of the tool's output. The check exits 1 if a file
is wrong, or if too many matches are held. It shares no code with the tool, and uses neither tree-sitter nor ast-grep.
"""

import argparse
import gc
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.oracle import corpus, report
from tests.oracle.languages import LANGUAGES, MissingToolError
from tests.oracle.rules import RULES
from tests.oracle.tally import check_rule
from tests.support import BIN


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.oracle.run", description=__doc__)
    parser.add_argument("--language", action="append", choices=LANGUAGES, help="only this language")
    parser.add_argument("--rule", action="append", help="only the rules of this name")
    parser.add_argument("--executable", default=BIN / "git-astedit", help="the git-astedit to run")
    parser.add_argument("--show", action="append", default=[], choices=("wrong", "held", "missed"), help="list these")
    parser.add_argument("--sites", type=int, default=300, help="how many sites to sample for each rule")
    parser.add_argument("--jobs", type=int, default=2, help="how many rules to run at once")
    options = parser.parse_args()
    executable = shutil.which(options.executable)
    if executable is None:
        parser.error(f"{options.executable} is not a program")
    options.executable = Path(executable).absolute()
    if not chosen_rules(options):
        parser.error("no rule has that name")
    return options


def chosen_rules(options):
    return [
        (LANGUAGES[name], rule)
        for name in options.language or LANGUAGES
        for rule in RULES[name]
        if options.rule is None or rule.name in options.rule
    ]


def prepare_worker():
    sys.setrecursionlimit(20_000)
    # Trees have no cycles, and looking through them for one takes much of the time.
    gc.disable()


def check_rules(options):
    """The tally of each rule. Its row is printed as soon as it is known."""
    tallies = []
    print(report.heading())
    with ProcessPoolExecutor(options.jobs, initializer=prepare_worker) as pool:
        jobs = [pool.submit(check_rule, *pair, options.executable, options.sites) for pair in chosen_rules(options)]
        for job in jobs:
            tallies.append(job.result())
            print(report.row(tallies[-1]), flush=True)
    return tallies


def main():
    options = parse_options()
    languages = options.language or list(LANGUAGES)
    try:
        for name in languages:
            LANGUAGES[name].parser_command()
    except MissingToolError as error:
        print(error, file=sys.stderr)
        return 2
    corpus.fetch()
    tallies = check_rules(options)
    print()
    for name in languages:
        print(report.row(report.total([tally for tally in tallies if tally.language == name], name)))
    summed = report.total(tallies)
    print(report.row(summed))
    for topic in options.show:
        print(f"\n{topic.capitalize()}:")
        for tally in tallies:
            for detail in tally.details[topic]:
                print(detail)
    passes, sentence = report.verdict(summed)
    print(f"\n{sentence}")
    return 0 if passes else 1


if __name__ == "__main__":
    sys.exit(main())
