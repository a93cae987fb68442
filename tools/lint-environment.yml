# The linters that ./dev installs into .env/lint. They are large, so building does not wait for them.
channels:
  - conda-forge
dependencies:
  - clang=22
  - clang-tools=22
  - shellcheck=0
