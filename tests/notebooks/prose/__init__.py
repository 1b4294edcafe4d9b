"""Each number that a chapter's prose quotes is computed here, and looked up in the chapter."""
