# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# The Debian packages that each job needs, and their installation.

install_build_packages() {
    install_packages autoconf automake esbuild gcc libc6-dev libcapstone-dev libdeflate-dev \
        libdw-dev libprotobuf-c-dev make pkg-config protobuf-c-compiler valgrind zlib1g-dev
}

# A test is skipped if the program that it drives is missing, so only the first line is essential.
install_test_packages() {
    install_packages g++ python3 || return
    install_packages chromium dbus-x11 gdb golang-go graphviz kcachegrind libboost-context-dev \
        libboost-fiber-dev libc6-dbg libmpich-dev luajit mpich perl procps python3-greenlet \
        qtbase5-dev sqlite3 xz-utils || echo "Some tests will be skipped." >&2
    install_packages libjemalloc2 libmimalloc-dev || echo "Other allocators will not be tested." >&2
    install_packages libbenchmark-dev || echo "Google Benchmark will not be tested." >&2
    command -v rustc >/dev/null || install_packages rustc || echo "Rust will not be tested." >&2
    command -v cargo >/dev/null || install_packages cargo || echo "Cargo will not be tested." >&2
    command -v node >/dev/null || install_packages nodejs || echo "node will not be tested." >&2
    install_packages git python3-yaml || echo "The recipes for Git will not be tested." >&2
    install_packages clang dwz libdebuginfod1 lld llvm ||
        echo "Some tests of debug information will be skipped." >&2
    if is_debian && [[ $(dpkg --print-architecture) == amd64 ]]; then
        install_packages gcc-multilib g++-multilib || echo "32-bit tests will be skipped." >&2
    fi
}

is_debian() {
    command -v apt-get >/dev/null
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        return 1
    fi
}

# Installs those of the packages that are missing, and never removes one to make room.
# On other systems it does nothing: there, configure names what is missing.
install_packages() {
    local package missing=()
    is_debian || return 0
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    # An unrelated archive that is out of reach must not stop the installation.
    as_root apt-get -qq update </dev/null >&2 || true
    if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
        --no-remove -o Acquire::Retries=3 "${missing[@]}" </dev/null >/dev/null; then
        echo "Cannot install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}
