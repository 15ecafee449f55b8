"""Finding the vault; its formats; links, catalogue and counts; locks, journal and log."""
