# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
# apt with state of its own, for downloading what must not be installed. It needs no root.

# usage: private_apt_init DIRECTORY TYPE
# Reads the archive that the system takes Valgrind from. TYPE begins a line of sources.list.
private_apt_init() {
    private_apt_dir=$1
    mkdir -p "$private_apt_dir/lists/partial" "$private_apt_dir/cache"
    apt-cache madison valgrind | awk -v type="$2" '$NF == "Packages" {
        component = suite = $6
        sub(/\/[^\/]*$/, "", suite)
        sub(/.*\//, "", component)
        print type, $5, suite, component
        exit
    }' >"$private_apt_dir/sources.list"
    if [ ! -s "$private_apt_dir/sources.list" ]; then
        echo "apt knows no archive with Valgrind in it: run 'apt-get update' first" >&2
        return 1
    fi
    private_apt update
}

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$private_apt_dir/sources.list" \
        -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$private_apt_dir/lists" \
        -o Dir::State::Status=/dev/null -o Dir::Cache="$private_apt_dir/cache" \
        -o APT::Architectures="$(dpkg --print-architecture),arm64" \
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 "$@"
}
