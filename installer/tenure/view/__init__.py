"""What the agent knows, for people: one screen, or one page to browse."""
