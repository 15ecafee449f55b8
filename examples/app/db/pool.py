OPTIONS = "statement_cache_size=0"
