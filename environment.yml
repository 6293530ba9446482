name: litmake
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pandoc>=3.1
  - pip
  - pip:
      - --editable .
