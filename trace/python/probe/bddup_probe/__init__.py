"""bddup's probe for behave and pytest-bdd. It needs only the standard library of Python 3.8.

It follows no values. Two scenarios gate by their facts: which functions serve their steps with which arguments, which
hooks and fixtures apply, and what any of these read of the scenario. Events only inform advice, or hold a gate back.
"""
