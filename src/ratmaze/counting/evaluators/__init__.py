"""What is worked out along a diagram: counts, heat, a fair draw and the longest route."""
