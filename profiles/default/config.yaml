cores: all
scheduler: greedy
quiet: [all]
# litmake holds its own lock on each run, which a killed build does not leave behind.
nolock: true
rerun-incomplete: true
# Compare inputs by content whatever their size, so that an unchanged one reruns nothing.
max-checksum-file-size: 2000000000
