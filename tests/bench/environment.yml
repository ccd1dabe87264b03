# The benchmark's peers, beside the protoc and the libprotobuf of the default stack.
name: protoglass-bench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.12
  - protobuf >=7.35,<7.36
  - buf >=1.66,<2
  - google-crc32c >=1.5,<2
