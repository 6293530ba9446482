"""Outside services, behind one HTTP seam."""
