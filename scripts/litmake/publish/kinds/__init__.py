"""What each kind of deliverable puts between the opening and the close that all share."""
