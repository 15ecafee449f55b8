# What `tenure init` was told. `tenure upgrade` renders the template with it.
ide: cursor
language: ru
allow: false
mcp: false
