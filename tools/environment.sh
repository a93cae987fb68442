# shellcheck shell=bash
# Installs the tools and libraries under .env and puts them in the shell's environment. Sourced by ./dev.

: "${root:?the folder of the checkout}"
environments=$(realpath -m "$root/.env")

# Libraries that conda-forge lacks. They are unpacked, not installed, so no root rights are needed.
debian_packages=(librecast-dev librecast1 libstb-dev)

die() {
  echo "dev: $*" >&2
  exit 1
}

# install_conda_environment NAME FILE: creates .env/NAME from FILE unless it is up to date.
install_conda_environment() {
  local prefix=$environments/$1 file=$2 manager
  cmp -s "$file" "$prefix/installed.yml" && return
  manager=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "micromamba, mamba or conda is needed to install the compiler and libraries; put one of them on PATH"
  echo "dev: installing $prefix" >&2
  rm -rf "$prefix"
  "$manager" env create --yes --quiet --prefix "$prefix" --file "$file" >&2
  cp "$file" "$prefix/installed.yml"
}

install_debian_packages() {
  local prefix=$environments/debian package
  cmp -s <(echo "${debian_packages[*]}") "$prefix/installed.txt" && return
  command -v apt-get >/dev/null || die "apt-get is needed to download ${debian_packages[*]}"
  echo "dev: installing $prefix" >&2
  rm -rf "$prefix"
  mkdir -p "$prefix/apt/lists/partial"
  local apt=(apt-get -qq -o "Dir::State::Lists=$prefix/apt/lists" -o "Dir::Cache=$prefix/apt" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  (cd "$prefix/apt" && "${apt[@]}" download "${debian_packages[@]}" >&2)
  for package in "$prefix"/apt/*.deb; do dpkg -x "$package" "$prefix"; done
  rm -rf "$prefix/apt"
  echo "${debian_packages[*]}" >"$prefix/installed.txt"
}

use_build_environment() {
  install_conda_environment build "$root/environment.yml"
  install_debian_packages
  export SIGHTLINE_ENV=$environments
  export PATH=$environments/build/bin:$PATH
  export CCACHE_DIR=${CCACHE_DIR:-$environments/ccache} CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  # Added to the system's drivers, not put in their place: the program prefers a real GPU.
  export VK_ADD_DRIVER_FILES=$environments/build/share/vulkan/icd.d/lvp_icd.x86_64.json
  export VK_ADD_LAYER_PATH=$environments/build/share/vulkan/explicit_layer.d
}

use_lint_environment() {
  install_conda_environment lint "$root/tools/lint-environment.yml"
  export PATH=$environments/lint/bin:$PATH
}
