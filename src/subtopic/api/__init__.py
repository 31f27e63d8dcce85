"""`cluster()`, its `Result`, saving and loading: the only place that joins the engine, the readers and the writers."""
