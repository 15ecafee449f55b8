"""What editors call on each prompt and tool use. Everything here is on the hook's path."""
