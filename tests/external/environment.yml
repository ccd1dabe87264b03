# The programs that must accept what Protoglass writes.
name: protoglass-external
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.12,<3.13
  - tensorflow-cpu >=2.19,<2.20
  - onnx >=1.20,<2
