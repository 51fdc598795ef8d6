"""Arranges the table cards of all seats into melds.

`solver` is the entry point. `counts` converts the cards to counters, `generator` enumerates the candidate
melds (from `sets` and `runs`), `index` stores them as bitsets, `search` finds an exact cover in the order of
`ranking` (with its nodes in `state`), and `layout` converts that cover back to cards. `budget` limits the
work.
"""
