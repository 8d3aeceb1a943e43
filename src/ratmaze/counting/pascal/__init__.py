"""Shortcuts for routes that only approach the goal, such as right and down. They need no diagram."""
