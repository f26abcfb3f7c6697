"""Which methods suit which problems.

A problem has one main method. Every other that takes the problem is a partner, with a share of its
own; or is known to be of no use there; or else is a reserve, which joins late with a small share.
`benchmarks/planner.py` measures the outcome against the best single method.

Methods go by name here, so that a solve imports only those that its plan comes to.
"""
