# The default stack, and the one in the installers. ./dev installs it for you.
# "# [linux]" marks what only Linux needs: macOS builds with Xcode's compiler, Windows with Visual Studio's.
name: protoglass
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qt6-main >=6.12,<6.13
  - libprotobuf >=7.35,<7.36
  - spdlog >=1.17,<2
  - cli11 >=2.5,<3
  - re2 >=2025.11,<2028
  - zstd >=1.5,<2
  - zlib >=1.3,<2
  - isa-l >=2.31,<3
  - cmake >=3.25,<5
  - ninja >=1.11,<2
  - ccache >=4.8,<5
  - gxx >=15,<16 # [linux]
  - libgl-devel >=1.7,<2 # [linux]
  - sysroot_linux-64 >=2.34,<2.35 # [linux]
