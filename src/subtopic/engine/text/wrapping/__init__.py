"""Telling a message from its wrapping: all that surrounds it and says nothing about its topic.

Some wrapping has a known shape (`markup`, `replies`, `datelines`). The rest shows itself by recurring across texts
that are otherwise unlike, so it is learnt from the collection (`learning`) and kept as plain data (`Wrapping`).
"""
