"""Results as a document, which is then written as text, as one HTML file, or as CSV."""
