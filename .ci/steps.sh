# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # .ci/run sets root, build and work
# The steps of .ci/run. Each starts in an empty directory and stops at its first failing command.

SKIPPED=77
NEWEST_VALGRIND=3.27.1
NEW_PYTHON_VERSION=3.13
: "${JOBS:=$(nproc)}"

skip() {
    echo "$1"
    exit $SKIPPED
}

# The source as a user gets it: nothing generated, nothing ignored.
copy_source() {
    mkdir "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from=- -c | tar -C "$1" -x
}

# usage: build_copy CONFIGURE-ARGUMENT...
build_copy() {
    copy_source source
    autoreconf --install source
    source/configure --quiet --enable-werror "$@"
    make --silent -j"$JOBS"
}

# usage: run_tests DIRECTORY [ARGUMENT-FOR-MAKE...]
run_tests() {
    make --no-print-directory -j"$JOBS" -C "$@" check || show_failed_tests "$1"
}

# usage: run_command_tests FILE CLASS
# Without make, whose logs in the build tree another step may be writing.
run_command_tests() {
    ARCGRIND=$build/cli/arcgrind PYTHONPATH=$root/tests/lib PYTHONUTF8=1 \
        /usr/bin/python3 -B "$root/cli/tests/$1" "$2" | tee results
    grep -q '^ok' results
    ! grep -q -e '^not ok' -e '# SKIP' results
}

# For builds that differ only in the compiler and its flags.
sample_tests() {
    (cd "$root/tests" && echo calls/{exceptions,longjmp}*.vgtest {signals,simulation}/s*.vgtest)
}

# Indented, so that the lines are not counted a second time.
show_failed_tests() {
    find "$1" -name test-suite.log -exec sed 's/^/  /' {} +
    return 1
}

# usage: assert_sqlite_profile ARCGRIND PROFILE
assert_sqlite_profile() {
    "$1" report --json "$2" | grep -c '"sqlite3_step"'
}

# The tests are found by a pattern, and a fault there would pass for success.
assert_every_vgtest_ran() {
    local test
    for test in "$root"/tests/*/*.vgtest; do
        test=${test#"$root"/}
        ls "$build/${test%.vgtest}.trs" >/dev/null
    done
}

step_packages() {
    install_build_packages
    install_test_packages
    install_packages build-essential bzip2 clang clang-format clang-tidy debhelper flake8 git \
        libclang-rt-dev mypy shellcheck
    command -v rustc || install_packages rustc
    command -v node || install_packages nodejs
    install_packages eslint firefox-esr node-typescript
    # Source packages and arm64 packages are found through these lists.
    as_root apt-get -qq update || true
}

step_check() {
    "$root/scripts/check" || show_failed_tests "$build"
    assert_every_vgtest_ran
    "$root/scripts/run" --callgrind-out-file=profile sqlite3 :memory: 'select 1'
    assert_sqlite_profile "$build/cli/arcgrind" profile
}

# `check` has run the same tests in Chromium.
step_firefox() {
    PAGE_BROWSER=firefox run_tests "$build/cli" \
        TESTS="tests/html_test.py tests/flame_page_test.py tests/page_use_test.py"
}

step_regtest() {
    make --no-print-directory -C "$build" regtest
}

# `check` has run the same tests with the program in copies.
step_reference() {
    DIRECT=no run_tests "$build/tests"
}

step_lint() {
    JOBS=$JOBS "$root/scripts/lint"
}

step_arm64() {
    JOBS=$JOBS "$root/scripts/check-arm64" "$PWD"
}

# Debian's Python is too old to name a script's functions, and it has no actionlint.
step_conda_tools() {
    command -v micromamba ||
        skip "micromamba is not installed, so Python $NEW_PYTHON_VERSION and actionlint were not run"
    micromamba create --quiet --yes --prefix "$PWD/tools" --override-channels \
        --channel conda-forge "python=$NEW_PYTHON_VERSION" actionlint
    tools/bin/actionlint "$root/docs/history/performance.yml"
    NEW_PYTHON=$PWD/tools/bin/python run_command_tests interpreters_test.py Python
}

# This is also the test of an installation from a clone.
step_workflow() {
    ((EUID == 0)) || skip "only root can install packages as the workflow does"
    WORKFLOW_INSTALLS=yes run_command_tests history_test.py Workflow
}

step_newest_valgrind() {
    command -v micromamba ||
        skip "micromamba is not installed, so Valgrind $NEWEST_VALGRIND was not tested"
    micromamba create --quiet --yes --prefix "$PWD/valgrind" --override-channels \
        --channel conda-forge "valgrind=$NEWEST_VALGRIND"
    build_copy PKG_CONFIG_PATH="$PWD/valgrind/lib/pkgconfig"
    run_tests tests
}

step_clang() {
    build_copy CC=clang CXX=clang++
    run_tests tests TESTS="$(sample_tests)"
}

step_distcheck() {
    copy_source source
    autoreconf --install source
    source/configure --quiet
    # The other steps run every test. Each directory's make picks its own from these.
    local sample="tests/report_test.py tests/manual_test.py scenarios/command_line.py"
    sample+=" unit/events_test $(sample_tests)"
    make --silent -j"$JOBS" distcheck DISTCHECK_CONFIGURE_FLAGS=--enable-werror \
        TEST_LOGS="\$(addsuffix .log,\$(basename \$(filter $sample,\$(TESTS))))"
}

as_nobody() {
    setpriv --reuid=nobody --regid=nogroup --clear-groups env -i PATH=/usr/bin:/bin HOME="$PWD" "$@"
}

# Installs the source in directory $1, deletes it, and profiles in both ways that a user can.
install_as_nobody() {
    local prefix=$PWD/$1-prefix
    chown -R nobody .
    as_nobody env -C "$1" ./configure --quiet --prefix="$prefix" --disable-x86
    as_nobody make --silent -j"$JOBS" -C "$1" install | tee install.log
    grep -q "export VALGRIND_LIB='$prefix/libexec/arcgrind'" install.log
    rm -rf "$1"
    as_nobody "$prefix/bin/arcgrind" run --callgrind-out-file="$1.run" sqlite3 :memory: 'select 1'
    assert_sqlite_profile "$prefix/bin/arcgrind" "$1.run"
    as_nobody VALGRIND_LIB="$prefix/libexec/arcgrind" valgrind --tool=arcgrind \
        --callgrind-out-file="$1.valgrind" sqlite3 :memory: 'select 1'
    assert_sqlite_profile "$prefix/bin/arcgrind" "$1.valgrind"
}

step_user_install() {
    ((EUID == 0)) || skip "only root can install as another user"
    git clone --quiet "file://$root" clone
    autoreconf --install clone
    mkdir dist tarball
    (cd dist && ../clone/configure --quiet && make --silent dist)
    tar -C tarball --strip-components=1 -xf dist/arcgrind-*.tar.gz
    rm -rf dist
    install_as_nobody tarball
}

# debian/rules turns on all of Debian's hardening flags.
step_debian_build() {
    copy_source source
    cd source || return
    DEB_BUILD_OPTIONS=nocheck dpkg-buildpackage --build=binary --no-sign --jobs="$JOBS"
    run_tests build-debian/tests TESTS="$(sample_tests)"
}

step_debian_install() {
    local package=("$work"/debian_build/arcgrind_*.deb)
    if compgen -G '/usr/libexec/valgrind/arcgrind-*' || is_installed arcgrind; then
        skip "Arcgrind is installed here already, and the package would replace it"
    fi
    trap 'as_root dpkg --purge arcgrind' EXIT
    as_root dpkg --install "${package[@]}"
    unset VALGRIND_LIB
    valgrind --tool=arcgrind --callgrind-out-file=plain sqlite3 :memory: 'select 1'
    assert_sqlite_profile /usr/bin/arcgrind plain
    /usr/bin/arcgrind run --callgrind-out-file=run sqlite3 :memory: 'select 1'
    assert_sqlite_profile /usr/bin/arcgrind run
}
