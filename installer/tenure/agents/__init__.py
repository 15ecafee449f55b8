"""One small module for each agent CLI, and what runs them."""
