"""Turns a recipe and a repository into a plan.

request     what the user asked for, as a recipe and a selection
survey      its files, and which of their matches are new           (novelty)
listing     the files in scope, each with the rules that cover it   (targets)
scanner     what the rules make of each worktree file               (worker, cache)
reading     the index sides of the files that matter
sides       both sides of such a file, rewritten                    (rewriting, side_by_side)
planner     the plan                                                (snapshot, review)
saved       the plan in the store                                   (staleness)
"""
