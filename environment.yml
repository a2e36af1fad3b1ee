# The pinned tools. scripts/toolchain installs them.
name: ci-planner
channels: [conda-forge]
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - binaryen=121
  - nodejs=24
  - act=0.2.87
  - actionlint=1.7.12
