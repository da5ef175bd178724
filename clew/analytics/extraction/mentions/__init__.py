"""What one document mentions, and whom each mention means."""
