"""The kinds of diagram: what a state is, and which states follow it. `planner.py` picks one."""
