# Sourced by ./run and .ci/run: the Debian packages that the project needs.

build_packages=(g++ cmake ninja-build libeigen3-dev libxsimd-dev libboost-dev catch2
    libbenchmark-dev nlohmann-json3-dev libcli11-dev libopenmpi-dev openmpi-bin libsvm-dev
    libnifti2-dev libniftiio-dev libmatio-dev libhdf5-dev zlib1g-dev)

# Installs those of its arguments that are missing. On other systems CMake names what it lacks.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing ${missing[*]}" >&2
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
