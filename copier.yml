# `tenure init` and `tenure upgrade` answer these, render into a temporary folder, and merge the result in.
_subdirectory: template
_exclude: ["__pycache__", ".DS_Store"]
_envops:
  undefined: jinja2.StrictUndefined
  keep_trailing_newline: true
  trim_blocks: true

ide: {type: str, choices: [claude, cursor, both], default: both}
language: {type: str, default: en}
language_name: {type: str, default: English}
allow: {type: bool, default: false, help: Let the agent run Tenure's everyday commands without a dialog}
mcp: {type: bool, default: false, help: Register the MCP server}

# Where the vault lies. Each of these is empty or ends in a slash.
home: {type: str, default: ""}
wiki: {type: str, default: wiki/}
raw: {type: str, default: raw/}
sibling: {type: str, default: "", help: "The vault's name, if it is not the first"}

editors: {type: yaml, when: false, default: "{{ ['claude', 'cursor'] if ide == 'both' else [ide] }}"}
skills: {type: yaml, when: false, default: [save-raw, ingest-cli, context-cli, wiki-query, revoke, promote-core]}
