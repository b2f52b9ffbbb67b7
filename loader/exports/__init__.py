"""Reading MediaWiki's XML exports."""
