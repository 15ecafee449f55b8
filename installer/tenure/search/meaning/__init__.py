"""Search by meaning. It needs the `embed` extra, so its heavy imports come late."""
