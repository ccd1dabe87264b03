# The linters. Their findings change between releases, so each is held to one.
name: protoglass-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-format >=22,<23
  - clang-tools >=22,<23
  - clang-22 >=22,<23
  - shellcheck >=0.10,<0.12
  - actionlint >=1.7,<1.8
  - python >=3.11,<3.12
  - ruff >=0.16,<0.17
  - mypy >=2.3,<2.4
