"""Changing a model's topics by hand.

An edit changes two things in a group: its members, which are this result's, and its centres, which draw later texts.
Only a split needs to look at the texts. All else is work on their numbers.
"""
