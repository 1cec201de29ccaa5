# Gates a pull request on its benchmarks, and attaches a page that shows what changed.
name: Performance

on: pull_request

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install packages
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends autoconf automake ca-certificates esbuild \
            gcc git libc6-dev libcapstone-dev libdeflate-dev libdw-dev libprotobuf-c-dev make \
            pkg-config protobuf-c-compiler valgrind zlib1g-dev

      - name: Check out Arcgrind
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.ARCGRIND_REPOSITORY }}
          ref: ${{ vars.ARCGRIND_REF }}
          path: arcgrind

      - name: Install Arcgrind
        working-directory: arcgrind
        run: |
          autoreconf --install
          ./configure --prefix="$RUNNER_TEMP/arcgrind" --disable-register --disable-x86
          make -j"$(nproc)" install
          echo "$RUNNER_TEMP/arcgrind/bin" >>"$GITHUB_PATH"

      - name: Check out the base
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: old

      - name: Check out the pull request
        uses: actions/checkout@v4
        with:
          path: new

      # Put your own build and benchmark here.
      - name: Profile both
        run: |
          for side in old new; do
            make -C $side bench
            (cd $side && arcgrind run --repeatable --keep-source --bench='bench_*' \
              --revision="$(git rev-parse --short HEAD)" -o ../$side.out ./bench)
          done

      - name: Write the comparison
        run: arcgrind html -o comparison.html --base=old.out new.out

      - name: Attach the comparison
        uses: actions/upload-artifact@v4
        with:
          name: comparison
          path: comparison.html

      - name: Gate
        run: |
          arcgrind diff --by=label --fail-above=1% --format=markdown old.out new.out |
            tee --append "$GITHUB_STEP_SUMMARY"
