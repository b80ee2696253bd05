"""Every write of the conversation."""
