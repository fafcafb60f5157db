# Sourced by the scripts: the packages that the project needs, and how they are installed.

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

# install_from_conda PREFIX ARGUMENTS...: for what Debian 12 lacks. Does nothing if PREFIX is there.
install_from_conda() {
    [[ ! -d $1/conda-meta ]] || return 0
    command -v micromamba >/dev/null || {
        echo "error: micromamba is not on the PATH, and is needed to install ${*:2}" >&2
        return 1
    }
    echo "Installing ${*:2} from conda-forge" >&2
    micromamba create --yes --quiet --channel conda-forge --prefix "$@" >&2 || {
        rm -rf "$1"
        return 1
    }
}
