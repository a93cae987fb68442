#!/usr/bin/env bash
# Writes an archive of the program that needs nothing but glibc and a Vulkan driver, and prints its path.
# `./dev package` builds the program first.
set -euo pipefail
shopt -s inherit_errexit nullglob

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/environment.sh
source "$root/tools/environment.sh"
use_build_environment

build=$root/build/dev
conda=$environments/build
debian=$environments/debian

# Loaded by name at run time, so ldd does not list them.
loaded_libraries=("$conda/lib/libvulkan.so.1" "$conda/lib/libtbbmalloc.so.2")
# These leave no library to trace their licences from: they are compiled into the program.
header_packages=(cli11 flatbuffers glm nlohmann_json tomlplusplus)

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# needed_libraries FILES...: what they link, directly or not, from the build environment. The rest is glibc.
needed_libraries() {
  ldd "$@" | sed -n 's/.* => \(.*\) (0x[0-9a-f]*)$/\1/p' | grep -F "$environments/" | sort -u
}

# install_binary FILE FOLDER RUNPATH. Unlike an RPATH or LD_LIBRARY_PATH, a RUNPATH is not handed down to the GPU's
# driver, which goes on finding the system's libraries.
install_binary() {
  local copy=$2/${1##*/}
  "$(cached CMAKE_STRIP)" --strip-unneeded -o "$copy" "$1"
  patchelf --set-rpath "$3" "$copy"
}

# install_conda_licences RECORD: the texts are not in the environment, but in the package manager's cache.
install_conda_licences() {
  local package
  package=$(sed -n 's/.*"extracted_package_dir": "\([^"]*\)".*/\1/p' "$1")
  [[ -d $package/info/licenses ]] ||
    die "the licence of $(basename "$1" .json) is not in the package cache; delete $conda to install it again"
  cp -rT "$package/info/licenses" "$stage/licenses/$(basename "$1" .json)"
}

name=sightline-$(cached CMAKE_PROJECT_VERSION)-linux-$(uname -m)
scratch=$(mktemp -d "$root/build/package.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
stage=$scratch/$name
mkdir -p "$stage"/{bin,lib,licenses}

install_binary "$build/bin/sightline" "$stage/bin" "\$ORIGIN/../lib"
needed=$(needed_libraries "$build/bin/sightline" "${loaded_libraries[@]}")
mapfile -t libraries <<<"$needed"
for library in "${libraries[@]}" "${loaded_libraries[@]}"; do
  install_binary "$library" "$stage/lib" "\$ORIGIN"
  case $library in
    "$debian"/*) ;;
    */libstdc++.* | */libgcc_s.*)
      install -D -m 644 -t "$stage/licenses/gcc" "$conda"/share/licenses/gcc-libs/* /usr/share/common-licenses/GPL-3
      ;;
    *) install_conda_licences "$(grep -lF "\"lib/$(basename "$(realpath "$library")")\"" "$conda"/conda-meta/*.json)" ;;
  esac
done
for package in "${header_packages[@]}"; do install_conda_licences "$conda/conda-meta/$package"-[0-9]*.json; done
for package in "${debian_packages[@]}"; do
  install -D -m 644 "$debian/usr/share/doc/$package/copyright" "$stage/licenses/$package/copyright"
done
cp -r "$root"/{LICENSE,*.md,docs} "$stage"

# The archive appears under its name only when it is whole.
tar --create --directory "$scratch" --owner 0 --group 0 --sort name --use-compress-program 'xz -2 --threads 0' \
  --file "$scratch/archive" "$name"
mv "$scratch/archive" "$root/build/$name.tar.xz"
echo "$root/build/$name.tar.xz"
