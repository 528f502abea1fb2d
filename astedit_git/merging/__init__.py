"""The merge strategy: gives each side of a merge the recorded rewrites that only the other has, then merges.

call        what git asks for
strategy    the whole of it, in the steps below
situation   the three commits, and the files that the sides changed     (files)
lineage     the rewrites of each side that count                        (rewrites, evidence, memory)
anew        a picked rewrite, made again from its rules
replaying   those rewrites, in order, on the versions that lack them    (owning, imports)
step        one of them, on the base and one side                       (scopes, having, declining, pairs)
trees       the three trees, merged by git
account     what was replayed, ignored and left
"""
