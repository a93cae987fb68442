#!/usr/bin/env bash
# lint.sh [--format | FILES]: checks the given files, or all of them. Run it through ./dev.
set -euo pipefail
cd "$(dirname "$0")/.."

sources() { git ls-files --cached --others --exclude-standard -- "$@"; }
code=('*.cpp' '*.hpp' '*.h' '*.glsl' '*.comp' '*.vert' '*.frag')

if [[ ${1:-} == --format ]]; then
  sources "${code[@]}" | xargs clang-format -i
  exit
fi
if (($#)); then files=$(sources "$@"); else files=$(sources); fi
matching() { grep -E "$1" <<<"$files" || true; }

matching '\.(cpp|hpp|h|glsl|comp|vert|frag)$' | xargs -r clang-format --dry-run --Werror
matching '(^dev|^\.ci/run|\.sh)$' | xargs -r shellcheck --external-sources

# clang-tidy must read the same standard library and system headers as the compiler.
toolchain=$SIGHTLINE_ENV/build
matching '\.cpp$' | xargs -r -n 1 -P "$(nproc)" clang-tidy -p build/dev --quiet \
  --extra-arg="--gcc-toolchain=$toolchain" \
  --extra-arg="--sysroot=$toolchain/x86_64-conda-linux-gnu/sysroot" \
  --extra-arg="-isystem$toolchain/include" \
  --extra-arg=-fno-caret-diagnostics
echo "lint: no findings"
