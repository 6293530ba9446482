"""What a verdict, a comparison, a blueprint or a bibliography needs before it is laid out."""
