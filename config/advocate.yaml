# When the devil's advocate objects to the studies behind a thesis.
old_after_years: 10
small_under: 100
# It reads the whole of a REVIEW when synthesis lengthened it by more than this.
added_percent: 20
