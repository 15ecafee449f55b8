# What `tenure init` was told. `tenure upgrade` renders the template with it.
ide: claude
language: en
allow: true
mcp: false
