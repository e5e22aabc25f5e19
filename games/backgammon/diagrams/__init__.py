"""Text boards that come with no ID. In here, the side that bears off at the bottom is White.

A paste may have lost its line breaks, so rows are found by their walls and widths, and not by line.
"""
