"""The methods of the public object, by subject.

Each method imports what it needs, so that a small question starts quickly.
"""
