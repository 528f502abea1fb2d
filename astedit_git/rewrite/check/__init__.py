"""Decides whether a change keeps the code whole, and repairs it or holds it if it does not.

A change that breaks an invariant has a `Fault`. If no repair mends that, its match gets a `Hold`.
"""
