"""Documents in, topics out. Nothing here opens a user's file, a socket or a terminal."""
