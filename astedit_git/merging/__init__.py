"""The merge strategy: gives each side of a merge the recorded rewrites that only the other has, then merges.

call        what git asks for
situation   the three trees, and the files that the sides changed       (files)
lineage     the rewrites of each side that count                        (rewrites, evidence, memory)
replaying   those rewrites, in order, on the versions that lack them    (owning)
step        one of them, on the base and one side                       (scopes, declining, pairs)
anew        a picked rewrite, made again from its rules
trees       the three trees, merged by git
account     what was replayed, ignored and left
"""
