"""How large a tree of topics may grow."""

LEVELS = 3
MOST_TOPICS = 40
BROAD_TEXTS = 10  # A smaller topic is read at a glance, and gets no sub-topics.
FEWEST_TEXTS = 3  # In a sub-topic, or in a topic that is freed from another.
