"""`slim`: a bloated instruction file becomes L0 and routed pages, with no model."""
